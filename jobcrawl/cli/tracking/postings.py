"""`jobcrawl postings`."""

from enum import StrEnum
from typing import Annotated

import typer

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson, SourceFilter
from jobcrawl.store import database
from jobcrawl.store.reading import reports

app = new_app()


class Shown(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    ALL = "all"


StatusFilter = Annotated[Shown, typer.Option("--status", case_sensitive=False)]

_COLUMNS = ("id", "company", "title", "location", "deadline", "status")


@app.command()
def postings(
    status: StatusFilter = Shown.OPEN, source_id: SourceFilter = None, as_json: AsJson = False
) -> None:
    """List postings, one row for each that is stored."""
    with database.reading() as db:
        records = reports.stream(db, reports.postings_query(db, status, source_id))
        if not as_json:
            records = (each | {"deadline": output.deadline_cell(each)} for each in records)
        empty = "No postings. `jobcrawl run` collects them."
        output.print_listing(records, _COLUMNS, as_json=as_json, empty=empty)
