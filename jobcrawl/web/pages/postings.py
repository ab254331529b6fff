"""One posting."""

from collections.abc import Iterator

from fastapi import APIRouter, Response

from jobcrawl.domain.alerts.digest import Change
from jobcrawl.services.duplicates import WHY_LINKED
from jobcrawl.store import database, sources
from jobcrawl.store.reading import reports
from jobcrawl.store.reading.reports import Record
from jobcrawl.web import rendering, words
from jobcrawl.web.inputs import PathId

router = APIRouter(prefix="/postings")

_SHOWN_BY = {"deadline": words.exact_deadline, "pay": words.pay}


@router.get("/{posting_id}")
def show_posting(posting_id: PathId) -> Response:
    with database.reading() as db:
        posting = reports.posting_detail(db, posting_id)
        source = sources.get(db, posting["source_id"])
    history = list(_newest_first(posting))
    return rendering.page(
        "posting", posting=posting, source=source, history=history, why_linked=WHY_LINKED
    )


def _newest_first(posting: Record) -> Iterator[tuple[Record, list[Change]]]:
    """What an event changed a field to is what the next event found there."""
    after = posting
    for event in reversed(posting["history"]):
        before = event["before"]
        yield event, [_change(name, before, after) for name in event["fields"]]
        after = before or after


def _change(name: str, before: Record | None, after: Record) -> Change:
    if before is None or not (name in before or name in _SHOWN_BY):
        return Change(name, None, None)
    show = _SHOWN_BY.get(name, lambda values: values[name])
    return Change(name, show(before) or "none", show(after) or "none")
