"""A job's page."""

from collections.abc import Iterator

from fastapi import APIRouter, Response
from sqlalchemy import Connection

from jobcrawl.domain.alerts.digest import Change
from jobcrawl.domain.marks.marks import Stage
from jobcrawl.services import applications
from jobcrawl.store import database, sources
from jobcrawl.store.reading import backgrounds, reports
from jobcrawl.store.reading.reports import Record
from jobcrawl.web import rendering, words
from jobcrawl.web.inputs import PathId

router = APIRouter()

_SHOWN_BY = {"deadline": words.exact_deadline, "pay": words.pay}


@router.get("/jobs/{job_id}")
def show_job(job_id: PathId) -> Response:
    with database.reading() as db:
        job = applications.show(db, job_id)
        return _job_page(db, job, reports.posting_detail(db, job["id"]))


@router.get("/postings/{posting_id}")
def show_posting(posting_id: PathId) -> Response:
    with database.reading() as db:
        posting = reports.posting_detail(db, posting_id)
        return _job_page(db, applications.show(db, posting["job_id"]), posting)


def _job_page(db: Connection, job: Record, posting: Record) -> Response:
    """The text is that posting's. Its deadline, its marks and where to apply are the job's."""
    return rendering.page(
        "jobs/one",
        job=backgrounds.attached(db, [job])[0],
        posting=posting,
        source=sources.get(db, posting["source_id"]),
        site_url=next((each["url"] for each in job["postings"] if each["url"]), None),
        stages=list(Stage),
        history=list(_newest_first(posting)),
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
