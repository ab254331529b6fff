"""`jobcrawl runs`."""

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson, SourceFilter
from jobcrawl.store import database, reports

app = new_app()

_COLUMNS = (
    "id",
    "run_date",
    "source_id",
    "label",
    "state",
    "coverage",
    "attempts",
    "seen",
    "error",
)


@app.command()
def runs(source_id: SourceFilter = None, as_json: AsJson = False) -> None:
    """List runs, oldest first. The JSON holds each attempt with its crawl stats."""
    with database.reading() as db:
        query = reports.runs_query(db, source_id)
        records = reports.runs_with_stats(db, query) if as_json else reports.stream(db, query)
        output.print_listing(records, _COLUMNS, as_json=as_json, empty="No runs yet.")
