"""`jobcrawl events`."""

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson, SourceFilter
from jobcrawl.store import database
from jobcrawl.store.reading import reports

app = new_app()

_COLUMNS = ("id", "run_date", "type", "source_id", "posting_id", "baseline", "fields", "reason")


@app.command()
def events(source_id: SourceFilter = None, as_json: AsJson = False) -> None:
    """List what happened, oldest first."""
    with database.reading() as db:
        records = reports.stream(db, reports.events_query(db, source_id))
        output.print_listing(records, _COLUMNS, as_json=as_json, empty="Nothing has happened yet.")
