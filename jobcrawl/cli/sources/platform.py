"""`jobcrawl platform`."""

from typing import Annotated

import typer

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson
from jobcrawl.cli.sources import platform_check, platform_downtime
from jobcrawl.services import platforms as service
from jobcrawl.store import database, platforms

app = new_app()
app.add_typer(platform_check.app)
app.add_typer(platform_downtime.app, name="downtime")

PlatformName = Annotated[str, typer.Argument(metavar="PLATFORM")]

_COLUMNS = ("name", "source_type", "evidence", "min_delay", "max_pages", "needs_detail", "permit")


@app.command("list")
def list_platforms(as_json: AsJson = False) -> None:
    """List the platforms with their capabilities, policies and notices."""
    with database.reading() as db:
        records = service.describe_all(platforms.load_permits(db))
    output.print_listing(records, _COLUMNS, as_json=as_json, empty="No platforms.")
    if not as_json:
        print("\nNo spider has been checked against its live site.")
        for record in records:
            if record["notice"]:
                print(f"{record['name']}: {record['notice']}")


@app.command()
def categories(name: PlatformName, as_json: AsJson = False) -> None:
    """List a job board's category codes."""
    empty = f"{name} has no categories: it is added by a company's slug or URL."
    output.print_listing(service.categories(name), ("code", "label"), as_json=as_json, empty=empty)


@app.command()
def permit(
    name: PlatformName,
    reason: Annotated[str, typer.Option(help="Who gave the permission, and when.")],
) -> None:
    """Record a site's permission. It lifts robots.txt for the whitelisted paths, nothing else."""
    with database.writing() as db:
        service.permit(db, name, reason)
    print(f"Recorded a permit for {name}.")


@app.command()
def revoke(name: PlatformName) -> None:
    """Remove a permit."""
    with database.writing() as db:
        had_one = service.revoke(db, name)
    print(f"Revoked the permit for {name}." if had_one else f"{name} has no permit.")
