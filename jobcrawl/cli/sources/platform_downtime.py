"""`jobcrawl platform downtime`."""

from typing import Annotated

import typer

from jobcrawl import config
from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson
from jobcrawl.services import platforms as service
from jobcrawl.store import database, platforms

app = new_app(help="Declare when a platform is down. Its runs wait, and lose no attempt.")

_COLUMNS = ("id", "platform", "starts_at", "ends_at", "weekly", "reason")


@app.command()
def add(
    name: Annotated[str, typer.Argument(metavar="PLATFORM")],
    start: Annotated[
        str, typer.Option("--from", help="'2026-03-02 14:00', or 'sun 02:00' for every week.")
    ],
    until: Annotated[str, typer.Option(help="The same, or a time alone. A day alone is included.")],
    weekly: Annotated[bool, typer.Option("--weekly", help="Repeat it every week.")] = False,
    reason: str = "",
) -> None:
    """Declare a downtime, one-off or weekly. Times are in JOBCRAWL_TIMEZONE."""
    with database.writing() as db:
        number, when = service.add_downtime(db, name, start, until, weekly=weekly, reason=reason)
    span = f"{output.cell(when.starts_at)} to {output.cell(when.ends_at)}"
    print(f"Declared downtime {number}: {span}{', and every week after' if when.weekly else ''}.")


@app.command("list")
def list_downtimes(as_json: AsJson = False) -> None:
    """List the downtimes in force or to come, a weekly one by its next occurrence."""
    with database.reading() as db:
        records = platforms.list_downtimes(db, config.now())
    output.print_listing(records, _COLUMNS, as_json=as_json, empty="No downtime is declared.")


@app.command()
def remove(downtime_id: Annotated[int, typer.Argument(metavar="ID")]) -> None:
    """Withdraw a downtime. Runs that were waiting for its end are due at once."""
    with database.writing() as db:
        service.remove_downtime(db, downtime_id)
    print(f"Removed downtime {downtime_id}.")
