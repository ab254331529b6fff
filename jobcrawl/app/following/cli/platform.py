"""`jobcrawl platform`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from jobcrawl import config
from jobcrawl.app import terminal
from jobcrawl.app.following.service import platforms
from jobcrawl.app.terminal import AsJson, new_app, new_group
from jobcrawl.store import database

app = new_app()
platform_app = new_group(app, "platform")

PlatformName = Annotated[str, typer.Argument(metavar="PLATFORM")]

_COLUMNS = ("name", "source_type", "evidence", "min_delay", "max_pages", "needs_detail", "permit")


_FIELD_COLUMNS = ("field", "status", "postings", "example")

downtime_app = new_group(
    platform_app, "downtime", "Declare when a platform is down. Its runs wait, and lose no attempt."
)

_DOWNTIME_COLUMNS = ("id", "platform", "starts_at", "ends_at", "weekly", "reason")


@platform_app.command("list")
def list_platforms(as_json: AsJson = False) -> None:
    """List the platforms with their capabilities, policies and notices."""
    with database.reading() as db:
        records = platforms.describe_all(db)
    terminal.print_listing(records, _COLUMNS, as_json=as_json, empty="No platforms.")
    if not as_json:
        print("\nNo spider has been checked against its live site.")
        for record in records:
            if record["notice"]:
                print(f"{record['name']}: {record['notice']}")


@platform_app.command()
def categories(name: PlatformName, as_json: AsJson = False) -> None:
    """List a job board's category codes."""
    empty = f"{name} has no categories: it is added by a company's slug or URL."
    terminal.print_listing(
        platforms.categories(name), ("code", "label"), as_json=as_json, empty=empty
    )


@platform_app.command()
def permit(
    name: PlatformName,
    reason: Annotated[str, typer.Option(help="Who gave the permission, and when.")],
) -> None:
    """Record a site's permission. It lifts robots.txt for the whitelisted paths, nothing else."""
    with database.writing() as db:
        platforms.permit(db, name, reason)
    print(f"Recorded a permit for {name}.")


@platform_app.command()
def revoke(name: PlatformName) -> None:
    """Remove a permit."""
    with database.writing() as db:
        had_one = platforms.revoke(db, name)
    print(f"Revoked the permit for {name}." if had_one else f"{name} has no permit.")


@platform_app.command()
def check(
    target: Annotated[str, typer.Argument(metavar="PLATFORM|URL")],
    slug: Annotated[str, typer.Option(help="The company's board.")] = "",
    category: Annotated[str, typer.Option(help="The job board's category.")] = "",
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the replies as a cassette.")
    ] = None,
    replay: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Read a cassette instead of the site.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Read one list page and one detail, and report which fields were read. Nothing is stored."""
    from jobcrawl.app.following.service import checks  # The other commands need no crawler.

    report = checks.check(target, slug=slug, category=category, record=record, replay=replay)
    if as_json:
        print(terminal.to_json(report))
    else:
        _print(report)
    if record:
        terminal.note(f"Recorded to {record}, without keys and cookies.")
    raise typer.Exit(0 if report["ok"] else 1)


def _print(report: dict[str, Any]) -> None:
    counts = ", ".join(f"{name} {report[name]}" for name in ("requests", "postings", "details"))
    verdict = "ok" if report["ok"] else "failed"
    print(f"{report['platform']} ({report['source']}): {verdict}; {counts}")
    for error in report["errors"]:
        print(f"error: {error}")
    if report["fields"]:
        rows = [each | {"status": each["status"].replace("_", " ")} for each in report["fields"]]
        terminal.print_table(
            _FIELD_COLUMNS, [[terminal.cell(row[key]) for key in _FIELD_COLUMNS] for row in rows]
        )
    elif report["ok"]:
        print("The list is empty, so no field was checked. Try another --slug or --category.")
    for text in report["unparsed_deadlines"]:
        print(f"deadline not understood: {text}")


@downtime_app.command()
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
        number, when = platforms.add_downtime(db, name, start, until, weekly=weekly, reason=reason)
    span = f"{terminal.cell(when.starts_at)} to {terminal.cell(when.ends_at)}"
    print(f"Declared downtime {number}: {span}{', and every week after' if when.weekly else ''}.")


@downtime_app.command("list")
def list_downtimes(as_json: AsJson = False) -> None:
    """List the downtimes in force or to come, a weekly one by its next occurrence."""
    with database.reading() as db:
        records = platforms.downtimes(db, config.now())
    terminal.print_listing(
        records, _DOWNTIME_COLUMNS, as_json=as_json, empty="No downtime is declared."
    )


@downtime_app.command()
def remove(downtime_id: Annotated[int, typer.Argument(metavar="ID")]) -> None:
    """Withdraw a downtime. Runs that were waiting for its end are due at once."""
    with database.writing() as db:
        platforms.remove_downtime(db, downtime_id)
    print(f"Removed downtime {downtime_id}.")
