"""`jobcrawl db` and `jobcrawl archive`."""

from pathlib import Path
from typing import Annotated

import typer

from jobcrawl.app import terminal
from jobcrawl.app.operating.service import backups, maintenance
from jobcrawl.app.terminal import new_app, new_group

app = new_app()
db_app = new_group(app, "db")

BackupFile = Annotated[Path, typer.Argument(metavar="FILE")]


@db_app.command()
def upgrade() -> None:
    """Copy an older database to the home's backups, and migrate it. Other commands do so too."""
    print(f"The database is at schema {maintenance.upgrade()}.")


@db_app.command()
def url() -> None:
    """Print the database's URL, without its password. Starts the local server if need be."""
    print(maintenance.url())


@db_app.command("shell")
def open_shell(
    command: Annotated[
        str | None, typer.Option("--command", "-c", metavar="SQL", help="Run this, and leave.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow changes.")] = False,
) -> None:
    """Open psql on the database, read-only. Its views are named report_*."""
    if maintenance.open_shell(command, may_write=write):
        raise typer.Exit(2)


@db_app.command()
def stop() -> None:
    """Stop the local PostgreSQL server. The next command starts it again."""
    stopped = maintenance.stop_local_server()
    print("Stopped the local database." if stopped else "No local database is running.")


@db_app.command("backup")
def back_up(file: BackupFile) -> None:
    """Write the whole database, your own employers and the public address to a file.

    It replaces an earlier backup of this home, and no other file.
    """
    backups.back_up(file)
    print(f"Backed up to {file}")


@db_app.command("restore")
def load(file: BackupFile) -> None:
    """Load a backup into a new home or an empty database."""
    set_aside = backups.restore(file)
    print(f"Restored {file}")
    for name, path in set_aside.items():
        print(f"This home's {name} differs from the backup's, and was kept. The backup's is {path}")


@app.command()
def archive(
    before: Annotated[int, typer.Option(metavar="YEAR", help="The first year to keep in place.")],
) -> None:
    """Move old runs, stats, revisions and long-closed postings to the archive schema."""
    moved = maintenance.archive(before)
    records = [{"table": table, "rows_moved": count} for table, count in sorted(moved.items())]
    empty = f"Nothing from before {before} is old enough to archive."
    terminal.print_listing(records, ("table", "rows_moved"), as_json=False, empty=empty)
