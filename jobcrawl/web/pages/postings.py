"""The list of jobs, and one posting."""

from collections.abc import Iterator
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response

from jobcrawl.domain.alerts.digest import Change
from jobcrawl.domain.fields.arrangement import Arrangement
from jobcrawl.services.duplicates import WHY_LINKED
from jobcrawl.store import database, sources, watches
from jobcrawl.store.reading import reports, search
from jobcrawl.store.reading.reports import Record
from jobcrawl.web import rendering, words
from jobcrawl.web.inputs import Id, PathId, PostingFilters

router = APIRouter(prefix="/postings")

_PAGE = 50
_DEADLINES = {
    search.Due.TODAY: "today",
    search.Due.THREE_DAYS: "within 3 days",
    search.Due.WEEK: "within a week",
    search.Due.MONTH: "within 30 days",
    search.Due.OPEN_ENDED: "always open",
}
_SHOWN_BY = {"deadline": words.exact_deadline, "pay": words.pay}


class _Listing(PostingFilters):
    before: Id | None = None

    def link(self, **changes: object) -> str:
        return f"/postings?{urlencode(self.given() | changes)}"

    def given(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude_defaults=True, exclude={"before"})


@router.get("")
def list_jobs(wanted: Annotated[_Listing, Query()]) -> Response:
    with database.reading() as db:
        jobs = search.newest_jobs(db, wanted.query(db), _PAGE + 1, wanted.before)
        return rendering.page(
            "postings",
            wanted=wanted,
            jobs=jobs[:_PAGE],
            has_more=len(jobs) > _PAGE,
            source=wanted.source_id and sources.get(db, wanted.source_id),
            watches={watch.id: watch.name for watch in watches.load(db)},
            arrangements=list(Arrangement),
            deadlines=_DEADLINES,
        )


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
