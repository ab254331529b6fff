"""`jobcrawl postings`, `posting`, `events` and `alias`."""

from typing import Annotated

import typer

from jobcrawl.app import terminal
from jobcrawl.app.accounts import view
from jobcrawl.app.postings.service import by_hand, stored
from jobcrawl.app.terminal import (
    AsJson,
    Shown,
    Since,
    SourceFilter,
    StatusFilter,
    Until,
    new_app,
    new_group,
)
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.postings.posting import ClosedReason, EventType
from jobcrawl.store import database
from jobcrawl.store.database import Record

_COLUMNS = ("id", "company", "title", "location", "deadline", "status")

_EVENT_KEYS = ("id", "run_date", "type", "source_id", "posting_id", "baseline", "fields", "reason")

app = new_app()
posting_app = new_group(app, "posting")

PostingId = Annotated[int, typer.Argument(metavar="ID", help="From `jobcrawl postings`.")]

alias_app = new_group(app, "alias")


@app.command()
def postings(
    status: StatusFilter = Shown.OPEN, source_id: SourceFilter = None, as_json: AsJson = False
) -> None:
    """List postings, one row for each that is stored."""
    with view.reading() as db:
        records = stored.stream(db, stored.postings_query(db, status, source_id))
        if not as_json:
            records = (
                each
                | {"deadline": terminal.deadline_cell(each), "status": terminal.status_cell(each)}
                for each in records
            )
        empty = "No postings. `jobcrawl run` collects them."
        terminal.print_listing(records, _COLUMNS, as_json=as_json, empty=empty)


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
    with view.reading() as db:
        query = stored.events_query(
            db, source_id, types=types or (), since=since, until=until, job_id=job_id
        )
        is_filtered = types or since or until or job_id
        empty = "No event matches." if is_filtered else "Nothing has happened yet."
        terminal.print_listing(stored.stream(db, query), _EVENT_KEYS, as_json=as_json, empty=empty)


@posting_app.command()
def show(posting_id: PostingId, as_json: AsJson = False) -> None:
    """Show a posting with its body, tags, copies and history."""
    with view.reading() as db:
        record = stored.detail(db, posting_id)
    if as_json:
        print(terminal.to_json(record))
        return
    history, text = record.pop("history"), record.pop("body_text")
    copies, machine_text = record.pop("copies"), record.pop("machine_text")
    if record["link_reason"]:
        record["link_reason"] = stored.WHY_LINKED[record["link_reason"]]
    terminal.print_fields(record | {"deadline_at": terminal.deadline_cell(record), "body": None})
    print(f"\n{text or '(no body)'}\n")
    if machine_text:
        print(f"Machine-read from its pictures or attachments:\n{machine_text}\n")
    if copies:
        rows = [
            each | {"copy": each["id"], "why": stored.WHY_LINKED[each["link_reason"]]}
            for each in copies
        ]
        shown = ("copy", "platform", "company", "title", "status", "why", "url")
        terminal.print_listing(rows, shown, as_json=False, empty="")
        print()
    rows = [event | {"before": _old_values(event)} for event in history]
    columns = ("run_date", "type", "reason", "fields", "before")
    terminal.print_listing(rows, columns, as_json=False, empty="No events.")


@posting_app.command()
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
        posting, is_new = by_hand.add(
            db,
            title=title,
            company=company,
            url=url,
            location=location,
            deadline=deadline,
            body=body,
        )
        assert posting.id is not None
        record = stored.detail(db, posting.id)
    if as_json:
        print(terminal.to_json(record))
        return
    print(f"{'Added' if is_new else 'Already there:'} posting {posting.id}, {record['title']}")
    _print_deadline_and_copies(record)


@posting_app.command()
def edit(
    posting_id: PostingId,
    title: Annotated[str | None, typer.Option()] = None,
    company: Annotated[str | None, typer.Option()] = None,
    url: Annotated[str | None, typer.Option()] = None,
    location: Annotated[str | None, typer.Option()] = None,
    deadline: Annotated[str | None, typer.Option(help="As for `posting add`.")] = None,
    body: Annotated[str | None, typer.Option(help="Plain text.")] = None,
    as_json: AsJson = False,
) -> None:
    """Correct a posting that you added by hand. An empty value takes a field away."""
    given = {"title": title, "company": company, "url": url, "location": location}
    given |= {"deadline": deadline, "body": body}
    if set(given.values()) == {None}:
        raise InputError("give something to change, such as --title or --deadline")
    with database.writing() as db:
        by_hand.edit(db, posting_id, **given)
        record = stored.detail(db, posting_id)
    if as_json:
        print(terminal.to_json(record))
        return
    print(f"Edited posting {posting_id}, {record['title']}")
    _print_deadline_and_copies(record)


def _print_deadline_and_copies(record: Record) -> None:
    if due := terminal.deadline_cell(record):
        due += f" ({at:%A})" if (at := record["deadline_at"]) else ""
        has_passed = record["closed_reason"] == ClosedReason.DEADLINE_PASSED
        print(f"Deadline: {due}" + (", which has passed: it is closed" if has_passed else ""))
    for copy in record["copies"]:
        print(f"The same job as posting {copy['id']} on {copy['platform']}")


@posting_app.command()
def close(posting_id: PostingId) -> None:
    """Close a posting that you added by hand."""
    with database.writing() as db:
        closed = by_hand.close(db, posting_id)
    print(f"Closed posting {posting_id}" if closed else f"Posting {posting_id} is closed already")


@posting_app.command()
def reopen(posting_id: PostingId) -> None:
    """Open a posting again that you closed by hand."""
    with database.writing() as db:
        by_hand.reopen(db, posting_id)
    print(f"Posting {posting_id} is open")


@posting_app.command("remove")
def remove_posting(
    posting_id: PostingId,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
) -> None:
    """Delete a posting that you added by hand, with your stage, dates and notes on it."""
    with view.reading() as db:
        title = by_hand.as_typed(db, posting_id)["title"]
    if not (yes or terminal.agrees_to_delete(f"{title}, with your stage, dates and notes on it")):
        return
    with database.writing() as db:
        by_hand.delete(db, posting_id)
    print(f"Removed posting {posting_id}, {title}")


@posting_app.command()
def link(
    one_id: Annotated[int, typer.Argument(metavar="A")],
    other_id: Annotated[int, typer.Argument(metavar="B")],
) -> None:
    """Say that two postings are one job. That holds until you unlink them."""
    with database.writing() as db:
        stored.link(db, one_id, other_id)
    print(f"Postings {one_id} and {other_id} are one job")


@posting_app.command()
def unlink(
    one_id: Annotated[int, typer.Argument(metavar="A")],
    other_id: Annotated[int | None, typer.Argument(metavar="B")] = None,
) -> None:
    """Keep A apart from B, or from all its copies. That holds until you link them."""
    with database.writing() as db:
        others = stored.unlink(db, one_id, other_id)
    outcome = f"is kept apart from {terminal.cell(others)}" if others else "has no copies"
    print(f"Posting {one_id} {outcome}")


def _old_values(event: Record) -> list[object]:
    if not event["before"]:
        return []
    before = event["before"] | {"deadline": terminal.deadline_cell(event["before"])}
    return [before[name] for name in event["fields"] if before.get(name)]


@alias_app.command("add")
def add_alias(names: Annotated[list[str], typer.Argument(metavar="NAME NAME...")]) -> None:
    """Declare that two or more names are one company, and link its postings."""
    with database.writing() as db:
        known_as = stored.add_alias(db, [name for name in names if name != "="])
    print(f"One company: {' = '.join(known_as)}")


@alias_app.command("list")
def list_aliases(as_json: AsJson = False) -> None:
    """List the companies that have several names."""
    with view.reading() as db:
        companies = stored.alias_names(db)
    records = [{"names": names if as_json else " = ".join(names)} for names in companies]
    empty = "No aliases. Declare one with `jobcrawl alias add NAME NAME`."
    terminal.print_listing(records, ("names",), as_json=as_json, empty=empty)


@alias_app.command()
def remove(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Take a name from its company, and undo the links that rested on it."""
    with database.writing() as db:
        stored.remove_alias(db, name)
    print(f"Removed the alias {name!r}")
