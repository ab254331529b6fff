"""Postings, and what has happened to them."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from jobcrawl.app.accounts import view
from jobcrawl.app.postings.service import by_hand, stored
from jobcrawl.app.search.forms import PostingFilters
from jobcrawl.app.search.rules.criteria import Order
from jobcrawl.app.search.service import searching
from jobcrawl.app.web.inputs import Body, Cursor, Id, Line, OfSource, Page, PathId, Strict
from jobcrawl.domain.postings.posting import EventType
from jobcrawl.store import database
from jobcrawl.store.database import Record

router = APIRouter(tags=["postings"])


class PostingList(PostingFilters, Cursor):
    folded: Annotated[bool, Field(description="One posting for each job.")] = False
    sort: Annotated[
        Order | None,
        Field(description="As `jobcrawl jobs --json`. `after` is then a position."),
    ] = None


class ManualPosting(Strict):
    title: Line
    company: Line | None = None
    url: Line | None = None
    location: Line | None = None
    deadline: Annotated[Line | None, Field(examples=["2027-03-31", "D-7", "상시채용"])] = None
    body: Body | None = None


class ManualChanges(Strict):
    """A key that is left out or null stays as it is. An empty one is taken away."""

    title: Line | None = None
    company: Line | None = None
    url: Line | None = None
    location: Line | None = None
    deadline: Line | None = None
    body: Body | None = None


@router.get("/postings")
def list_postings(wanted: Annotated[PostingList, Query()]) -> Page:
    """As `jobcrawl postings --json`."""
    with view.reading() as db:
        if wanted.sort:
            rows = range(wanted.after, wanted.after + wanted.limit + 1)
            jobs = searching.some_records(db, wanted.search(db), wanted.sort, rows)
            return Page(items=jobs[: wanted.limit], next=rows[-1] if jobs[wanted.limit :] else None)
        found = searching.postings_query(db, wanted.search(db), one_a_job=wanted.folded)
        return wanted.of_query(db, found)


@router.get("/postings/{posting_id}")
def show_posting(posting_id: PathId) -> Record:
    """As `jobcrawl posting show --json`. `body` is the site's own, and is not sanitised."""
    with view.reading() as db:
        return stored.detail(db, posting_id)


@router.post("/postings", status_code=201, responses={200: {"description": "It was there already"}})
def add_posting(given: ManualPosting, response: Response) -> Record:
    """Add a posting by hand. Adding it again sets its deadline or body."""
    with database.writing() as db:
        posting, is_new = by_hand.add(db, **given.model_dump())
        assert posting.id is not None
        response.status_code = 201 if is_new else 200
        return stored.detail(db, posting.id)


@router.post("/postings/{posting_id}/close")
def close_posting(posting_id: PathId) -> Record:
    """Close a posting that was added by hand."""
    with database.writing() as db:
        by_hand.close(db, posting_id)
        return stored.detail(db, posting_id)


@router.post("/postings/{posting_id}/reopen")
def reopen_posting(posting_id: PathId) -> Record:
    with database.writing() as db:
        by_hand.reopen(db, posting_id)
        return stored.detail(db, posting_id)


@router.patch("/postings/{posting_id}")
def edit_posting(posting_id: PathId, given: ManualChanges) -> Record:
    """Correct a posting that was added by hand."""
    with database.writing() as db:
        by_hand.edit(db, posting_id, **given.model_dump())
        return stored.detail(db, posting_id)


@router.delete("/postings/{posting_id}", status_code=204)
def remove_posting(posting_id: PathId) -> None:
    """One that was added by hand. Its job's marks go too, unless the job has another posting."""
    with database.writing() as db:
        by_hand.delete(db, posting_id)


class EventFilters(OfSource):
    type: list[EventType] = Field(default_factory=list)
    since: date | None = None
    until: date | None = None
    job_id: Id | None = None


@router.get("/events")
def list_events(wanted: Annotated[EventFilters, Query()]) -> Page:
    """As `jobcrawl events --json`. Poll with the last `id` as `after`: none is ever skipped."""
    with view.reading() as db:
        filters = wanted.model_dump(include={"source_id", "since", "until", "job_id"})
        return wanted.of_query(db, stored.events_query(db, types=wanted.type, **filters))
