"""`jobcrawl runs`."""

from typing import Annotated

import typer

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson, SourceFilter
from jobcrawl.store import database
from jobcrawl.store.reading import reports
from jobcrawl.store.tables.runs import runs as table

app = new_app()

_COLUMNS = (
    *("id", "run_date", "source_id", "name", "state", "coverage", "attempts", "seen"),
    *("discovered", "changed", "closed", "error"),
)
_EMPTY = "No runs yet."


@app.command()
def runs(
    source_id: SourceFilter = None,
    last: Annotated[
        int | None, typer.Option(min=1, max=10**9, metavar="N", help="The latest N only.")
    ] = None,
    stats: Annotated[bool, typer.Option("--stats", help="Each attempt's crawl stats.")] = False,
    as_json: AsJson = False,
) -> None:
    """List runs, oldest first. The JSON always holds each attempt with its crawl stats."""
    with database.reading() as db:
        query = reports.runs_query(db, source_id)
        if last:
            newest = query.order_by(None).order_by(table.c.run_date.desc(), table.c.id.desc())
            ids = newest.with_only_columns(table.c.id).limit(last).correlate(None)
            query = query.where(table.c.id.in_(ids))
        if as_json:
            output.print_listing(reports.runs_with_stats(db, query), (), as_json=True, empty="")
        elif stats:
            print("\n\n".join(map(_with_stats, reports.runs_with_stats(db, query))) or _EMPTY)
        else:
            output.print_listing(reports.stream(db, query), _COLUMNS, as_json=False, empty=_EMPTY)


def _with_stats(run: reports.Record) -> str:
    source = f"{run['name']} ({run['platform']}, source {run['source_id']})"
    lines = [f"{run['run_date']} {source}: {run['state']}"]
    errors = [attempt["error"] for attempt in run["attempt_log"]]
    if run["error"] and run["error"] not in errors:
        lines.append(f"  {run['error']}")
    for attempt in run["attempt_log"]:
        outcome = ": ".join(filter(None, (attempt["coverage"] or "running", attempt["error"])))
        began = output.cell(attempt["started_at"])
        lines.append(f"  attempt {attempt['number']}, {began}, {outcome}")
        width = max(map(len, attempt["stats"]), default=0)
        lines += [f"    {name:<{width}}  {value}" for name, value in attempt["stats"].items()]
    return "\n".join(lines)
