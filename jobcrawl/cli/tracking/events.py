"""`jobcrawl events`."""

from typing import Annotated

import typer

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson, Since, SourceFilter, Until
from jobcrawl.domain.postings.events import EventType
from jobcrawl.store import database
from jobcrawl.store.reading import reports

app = new_app()

_COLUMNS = ("id", "run_date", "type", "source_id", "posting_id", "baseline", "fields", "reason")


@app.command()
def events(
    source_id: SourceFilter = None,
    types: Annotated[
        list[EventType] | None, typer.Option("--type", case_sensitive=False, help="Repeatable.")
    ] = None,
    since: Since = None,
    until: Until = None,
    job_id: Annotated[int | None, typer.Option("--job", metavar="JOB_ID")] = None,
    as_json: AsJson = False,
) -> None:
    """List what happened, oldest first."""
    with database.reading() as db:
        query = reports.events_query(
            db, source_id, types=types or (), since=since, until=until, job_id=job_id
        )
        is_filtered = types or since or until or job_id
        empty = "No event matches." if is_filtered else "Nothing has happened yet."
        output.print_listing(reports.stream(db, query), _COLUMNS, as_json=as_json, empty=empty)
