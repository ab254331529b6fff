"""Watches. What one matches is at /api/postings?watch_id=ID."""

from fastapi import APIRouter

from jobcrawl.app.accounts import view
from jobcrawl.app.search.forms import WatchFields
from jobcrawl.app.search.service import watching
from jobcrawl.app.web.inputs import Page, Paging, PathId, Term
from jobcrawl.store import database
from jobcrawl.store.database import Record

router = APIRouter(prefix="/watches", tags=["watches"])


class WatchChanges(WatchFields):
    name: Term = ""


@router.get("")
def list_watches(cursor: Paging) -> Page:
    """As `jobcrawl watch list --json`."""
    with view.reading() as db:
        return cursor.of_records(watching.records(db))


@router.post("", status_code=201)
def add_watch(given: WatchFields) -> Record:
    """What it matches now is sent to no channel."""
    return show_watch(given.save().id)


@router.get("/{watch_id}")
def show_watch(watch_id: PathId) -> Record:
    with view.reading() as db:
        return watching.record(db, watching.get(db, watch_id))


@router.patch("/{watch_id}")
def edit_watch(watch_id: PathId, given: WatchChanges) -> Record:
    """Replace the fields that are given, and keep the rest."""
    return show_watch(given.save(watch_id).id)


@router.delete("/{watch_id}", status_code=204)
def remove_watch(watch_id: PathId) -> None:
    with database.writing() as db:
        watching.remove(db, watch_id)
