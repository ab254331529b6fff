"""`jobcrawl db`."""

from pathlib import Path
from typing import Annotated

import typer

from jobcrawl import config
from jobcrawl.cli import new_app
from jobcrawl.store import address, database, schema
from jobcrawl.store.admin import backup, restore, shell
from jobcrawl.store.local import LocalServer

app = new_app()

BackupFile = Annotated[Path, typer.Argument(metavar="FILE")]


@app.command()
def upgrade() -> None:
    """Copy an older database to the home's backups, and migrate it. Other commands do so too."""
    with database.reading() as db:
        print(f"The database is at schema {schema.current_revision(db)}.")


@app.command()
def url() -> None:
    """Print the database's URL, without its password. Starts the local server if need be."""
    database.connect().close()
    print(address.url_without_password())


@app.command("shell")
def open_shell(
    command: Annotated[
        str | None, typer.Option("--command", "-c", metavar="SQL", help="Run this, and leave.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow changes.")] = False,
) -> None:
    """Open psql on the database, read-only. Its views are named report_*."""
    if shell.run(command, may_write=write):
        raise typer.Exit(2)


@app.command()
def stop() -> None:
    """Stop the local PostgreSQL server. The next command starts it again."""
    stopped = LocalServer(config.home()).stop()
    print("Stopped the local database." if stopped else "No local database is running.")


@app.command("backup")
def back_up(file: BackupFile) -> None:
    """Write the whole database and your own employers to a file.

    It replaces an earlier backup of this home, and no other file.
    """
    backup.back_up(file)
    print(f"Backed up to {file}")


@app.command("restore")
def load(file: BackupFile) -> None:
    """Load a backup into a new home or an empty database."""
    set_aside = restore.restore(file)
    print(f"Restored {file}")
    for name, path in set_aside.items():
        print(f"This home's {name} differs from the backup's, and was kept. The backup's is {path}")
