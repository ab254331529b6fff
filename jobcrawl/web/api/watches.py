"""Watches. What one matches is at /api/postings?watch_id=ID."""

from fastapi import APIRouter

from jobcrawl.domain.alerts.watch import Watch
from jobcrawl.domain.search.criteria import Criteria
from jobcrawl.services import watches as service
from jobcrawl.store import database
from jobcrawl.store.reading.reports import Record
from jobcrawl.web.api.paging import Page, Paging
from jobcrawl.web.api.sources import AsTyped
from jobcrawl.web.inputs import PathId, Term, WatchFields

router = APIRouter(prefix="/watches", tags=["watches"])


class TypedWatch(WatchFields):
    as_typed: AsTyped = False

    def save(self, watch_id: int | None = None) -> Watch:
        """Add a watch, or change in that one the fields that were given."""
        if watch_id is None:
            return service.add(self.name, Criteria(**self.criteria()), as_typed=self.as_typed)
        name = self.name if "name" in self.model_fields_set else None
        return service.edit(watch_id, name=name, as_typed=self.as_typed, **self.criteria())


class WatchChanges(TypedWatch):
    name: Term = ""


@router.get("")
def list_watches(cursor: Paging) -> Page:
    """As `jobcrawl watch list --json`."""
    with database.reading() as db:
        return cursor.of_records(service.records(db))


@router.post("", status_code=201)
def add_watch(given: TypedWatch) -> Record:
    """What it matches now is sent to no channel."""
    return show_watch(given.save().id)


@router.get("/{watch_id}")
def show_watch(watch_id: PathId) -> Record:
    with database.reading() as db:
        return service.record(db, service.get(db, watch_id))


@router.patch("/{watch_id}")
def edit_watch(watch_id: PathId, given: WatchChanges) -> Record:
    """Replace the fields that are given, and keep the rest."""
    return show_watch(given.save(watch_id).id)


@router.delete("/{watch_id}", status_code=204)
def remove_watch(watch_id: PathId) -> None:
    with database.writing() as db:
        service.remove(db, service.get(db, watch_id))
