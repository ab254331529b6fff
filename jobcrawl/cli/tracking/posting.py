"""`jobcrawl posting`."""

from typing import Annotated

import typer

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson
from jobcrawl.services import duplicates, manual
from jobcrawl.store import database
from jobcrawl.store.reading import reports

app = new_app()

PostingId = Annotated[int, typer.Argument(metavar="ID", help="From `jobcrawl postings`.")]


@app.command()
def show(posting_id: PostingId, as_json: AsJson = False) -> None:
    """Show a posting with its body, tags, copies and history."""
    with database.reading() as db:
        record = reports.posting_detail(db, posting_id)
    if as_json:
        print(output.to_json(record))
        return
    history, text = record.pop("history"), record.pop("body_text")
    copies = record.pop("copies")
    if record["link_reason"]:
        record["link_reason"] = duplicates.WHY_LINKED[record["link_reason"]]
    output.print_fields(record | {"deadline_at": output.deadline_cell(record), "body": None})
    print(f"\n{text or '(no body)'}\n")
    if copies:
        rows = [
            each | {"copy": each["id"], "why": duplicates.WHY_LINKED[each["link_reason"]]}
            for each in copies
        ]
        shown = ("copy", "platform", "company", "title", "status", "why", "url")
        output.print_listing(rows, shown, as_json=False, empty="")
        print()
    rows = [event | {"before": _old_values(event)} for event in history]
    columns = ("run_date", "type", "reason", "fields", "before")
    output.print_listing(rows, columns, as_json=False, empty="No events.")


@app.command()
def add(
    title: Annotated[str, typer.Option()],
    company: Annotated[str | None, typer.Option(help="Needed to find its copies.")] = None,
    url: Annotated[str | None, typer.Option()] = None,
    location: Annotated[str | None, typer.Option()] = None,
    deadline: Annotated[
        str | None, typer.Option(help="Such as 2027-03-31, '3월 31일 18시', D-7 or 상시채용.")
    ] = None,
    body: Annotated[str | None, typer.Option(help="Plain text.")] = None,
    as_json: AsJson = False,
) -> None:
    """Add a posting by hand. Adding it again sets its deadline or body."""
    with database.writing() as db:
        posting, is_new = manual.add(
            db,
            title=title,
            company=company,
            url=url,
            location=location,
            deadline=deadline,
            body=body,
        )
        assert posting.id is not None
        record = reports.posting_detail(db, posting.id)
    if as_json:
        print(output.to_json(record))
        return
    print(f"{'Added' if is_new else 'Already there:'} posting {posting.id}, {record['title']}")
    if due := output.deadline_cell(record):
        due += f" ({at:%A})" if (at := record["deadline_at"]) else ""
        print(
            f"Deadline: {due}" + ("" if posting.is_open() else ", which has passed: it is closed")
        )
    for copy in record["copies"]:
        print(f"The same job as posting {copy['id']} on {copy['platform']}")


@app.command()
def close(posting_id: PostingId) -> None:
    """Close a posting that you added by hand."""
    with database.writing() as db:
        closed = manual.close(db, posting_id)
    print(f"Closed posting {posting_id}" if closed else f"Posting {posting_id} is closed already")


@app.command()
def link(
    one_id: Annotated[int, typer.Argument(metavar="A")],
    other_id: Annotated[int, typer.Argument(metavar="B")],
) -> None:
    """Say that two postings are one job. That holds until you unlink them."""
    with database.writing() as db:
        duplicates.link(db, one_id, other_id)
    print(f"Postings {one_id} and {other_id} are one job")


@app.command()
def unlink(
    one_id: Annotated[int, typer.Argument(metavar="A")],
    other_id: Annotated[int | None, typer.Argument(metavar="B")] = None,
) -> None:
    """Keep A apart from B, or from all its copies. That holds until you link them."""
    with database.writing() as db:
        others = duplicates.unlink(db, one_id, other_id)
    outcome = f"is kept apart from {output.cell(others)}" if others else "has no copies"
    print(f"Posting {one_id} {outcome}")


def _old_values(event: reports.Record) -> list[object]:
    if not event["before"]:
        return []
    before = event["before"] | {"deadline": output.deadline_cell(event["before"])}
    return [before[name] for name in event["fields"] if before.get(name)]
