"""What has happened: events and runs."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from jobcrawl.domain.postings.events import EventType
from jobcrawl.store import database
from jobcrawl.store.reading import activity, reports
from jobcrawl.web.api.paging import Cursor, Page
from jobcrawl.web.inputs import Id, PathId

router = APIRouter(tags=["history"])


class OfSource(Cursor):
    source_id: Id | None = None


class EventFilters(OfSource):
    type: list[EventType] = Field(default_factory=list)
    since: date | None = None
    until: date | None = None
    job_id: Id | None = None


@router.get("/events")
def list_events(wanted: Annotated[EventFilters, Query()]) -> Page:
    """As `jobcrawl events --json`. Poll with the last `id` as `after`: none is ever skipped."""
    with database.reading() as db:
        filters = wanted.model_dump(include={"source_id", "since", "until", "job_id"})
        return wanted.of_query(db, reports.events_query(db, types=wanted.type, **filters))


@router.get("/runs")
def list_runs(wanted: Annotated[OfSource, Query()]) -> Page:
    """As `jobcrawl runs --json`."""
    with database.reading() as db:
        query = wanted.narrow(reports.runs_query(db, wanted.source_id))
        return wanted.of_records(reports.runs_with_stats(db, query))


@router.get("/runs/{run_id}")
def show_run(run_id: PathId) -> reports.Record:
    """A run with its attempts and their crawl stats."""
    with database.reading() as db:
        return activity.run_detail(db, run_id)
