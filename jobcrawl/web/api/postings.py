"""Postings, collected and manual."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from jobcrawl.services import manual, search
from jobcrawl.store import database, jobs
from jobcrawl.store.reading import reports
from jobcrawl.store.reading.reports import Record
from jobcrawl.web.api.paging import Cursor, Page
from jobcrawl.web.errors import about
from jobcrawl.web.inputs import Body, Line, PathId, PostingFilters, Strict

router = APIRouter(prefix="/postings", tags=["postings"])


class PostingList(PostingFilters, Cursor):
    folded: Annotated[bool, Field(description="One posting for each job.")] = False


class ManualPosting(Strict):
    title: Line
    company: Line | None = None
    url: Line | None = None
    location: Line | None = None
    deadline: Annotated[Line | None, Field(examples=["2027-03-31", "D-7", "상시채용"])] = None
    body: Body | None = None


@router.get("")
def list_postings(wanted: Annotated[PostingList, Query()]) -> Page:
    """As `jobcrawl postings --json`."""
    with search.reading() as db:
        found = wanted.query(db)
        return wanted.of_query(db, jobs.one_a_job(found) if wanted.folded else found)


@router.get("/{posting_id}")
def show_posting(posting_id: PathId) -> Record:
    """As `jobcrawl posting show --json`. `body` is the site's own, and is not sanitised."""
    with database.reading() as db:
        return reports.posting_detail(db, posting_id)


@router.post("", status_code=201, responses={200: {"description": "It was there already"}})
def add_posting(given: ManualPosting, response: Response) -> Record:
    """Add a posting by hand. Adding it again sets its deadline or body."""
    with database.writing() as db:
        with about("title", "deadline", "url"):
            posting, is_new = manual.add(db, **given.model_dump())
        assert posting.id is not None
        response.status_code = 201 if is_new else 200
        return reports.posting_detail(db, posting.id)


@router.post("/{posting_id}/close")
def close_posting(posting_id: PathId) -> Record:
    """Close a posting that was added by hand."""
    with database.writing() as db:
        manual.close(db, posting_id)
        return reports.posting_detail(db, posting_id)
