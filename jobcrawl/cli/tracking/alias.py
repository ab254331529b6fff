"""`jobcrawl alias`."""

from typing import Annotated

import typer

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson
from jobcrawl.services import duplicates
from jobcrawl.store import aliases, database

app = new_app()


@app.command()
def add(names: Annotated[list[str], typer.Argument(metavar="NAME NAME...")]) -> None:
    """Declare that two or more names are one company, and link its postings."""
    with database.writing() as db:
        known_as = duplicates.add_alias(db, [name for name in names if name != "="])
    print(f"One company: {' = '.join(known_as)}")


@app.command("list")
def list_aliases(as_json: AsJson = False) -> None:
    """List the companies that have several names."""
    with database.reading() as db:
        companies = aliases.names(db)
    records = [{"names": names if as_json else " = ".join(names)} for names in companies]
    empty = "No aliases. Declare one with `jobcrawl alias add NAME NAME`."
    output.print_listing(records, ("names",), as_json=as_json, empty=empty)


@app.command()
def remove(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Take a name from its company, and undo the links that rested on it."""
    with database.writing() as db:
        duplicates.remove_alias(db, name)
    print(f"Removed the alias {name!r}")
