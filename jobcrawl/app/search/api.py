"""Watches. What one matches is at /api/postings?watch_id=ID."""

from fastapi import APIRouter

from jobcrawl.app.search import service
from jobcrawl.app.search.forms import TypedWatch
from jobcrawl.app.web.inputs import Page, Paging, PathId, Term
from jobcrawl.store import database
from jobcrawl.store.reports import Record

router = APIRouter(prefix="/watches", tags=["watches"])


class WatchChanges(TypedWatch):
    name: Term = ""


@router.get("")
def list_watches(cursor: Paging) -> Page:
    """As `jobcrawl watch list --json`."""
    with database.reading() as db:
        return cursor.of_records(service.watch_records(db))


@router.post("", status_code=201)
def add_watch(given: TypedWatch) -> Record:
    """What it matches now is sent to no channel."""
    return show_watch(given.save().id)


@router.get("/{watch_id}")
def show_watch(watch_id: PathId) -> Record:
    with database.reading() as db:
        return service.watch_record(db, service.get_watch(db, watch_id))


@router.patch("/{watch_id}")
def edit_watch(watch_id: PathId, given: WatchChanges) -> Record:
    """Replace the fields that are given, and keep the rest."""
    return show_watch(given.save(watch_id).id)


@router.delete("/{watch_id}", status_code=204)
def remove_watch(watch_id: PathId) -> None:
    with database.writing() as db:
        service.remove_watch(db, service.get_watch(db, watch_id))
