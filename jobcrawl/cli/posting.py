"""`jobcrawl posting`."""

from typing import Annotated

import typer

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson
from jobcrawl.store import database, reports

app = new_app()

PostingId = Annotated[int, typer.Argument(metavar="ID", help="From `jobcrawl postings`.")]


@app.callback()
def _group() -> None:
    pass


@app.command()
def show(posting_id: PostingId, as_json: AsJson = False) -> None:
    """Show a posting with its body, tags and history."""
    with database.reading() as db:
        record = reports.posting_detail(db, posting_id)
    if as_json:
        print(output.to_json(record))
        return
    history, text = record.pop("history"), record.pop("body_text")
    output.print_fields(record | {"deadline_at": output.deadline_cell(record), "body": None})
    print(f"\n{text or '(no body)'}\n")
    rows = [event | {"before": _old_values(event)} for event in history]
    columns = ("run_date", "type", "reason", "fields", "before")
    output.print_listing(rows, columns, as_json=False, empty="No events.")


def _old_values(event: reports.Record) -> list[object]:
    if not event["before"]:
        return []
    before = event["before"] | {"deadline": output.deadline_cell(event["before"])}
    return [before[name] for name in event["fields"] if before.get(name)]
