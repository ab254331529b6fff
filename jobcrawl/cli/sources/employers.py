"""`jobcrawl employers`."""

from typing import Annotated

import typer

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson
from jobcrawl.services import following
from jobcrawl.store import database

app = new_app()

_COLUMNS = ("name", "english", "short_names", "group", "via", "platform")


@app.command()
def employers(
    text: Annotated[str, typer.Argument(help="A name, a part of one, or a group.")] = "",
    as_json: AsJson = False,
) -> None:
    """Search the directory of employers, and show where each would be followed."""
    with database.reading() as db:
        records = following.search(db, text)
    empty = "The directory has no such employer. `jobcrawl follow NAME` looks on a job board."
    output.print_listing(records, _COLUMNS, as_json=as_json, empty=empty)
