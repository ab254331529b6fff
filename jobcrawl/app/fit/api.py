"""The profile. Jobs in its order are at /api/postings?sort=fit."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from jobcrawl.app.fit import service
from jobcrawl.app.web.inputs import Body, Strict, Term, Terms
from jobcrawl.store import database
from jobcrawl.store.database import Record

router = APIRouter(prefix="/profile", tags=["profile"])


class ProfileChanges(Strict):
    resume: Annotated[Body | None, Field(description="Its text, which is not stored.")] = None
    roles: Terms = []
    career: Annotated[float | Term | None, Field(description="Years in those roles.")] = None
    skills: Terms = []
    education: Term | None = None
    places: Terms = []
    words: Terms = []


@router.get("")
def show_profile() -> Record:
    """As `jobcrawl profile show --json`."""
    with database.reading() as db:
        return service.record(service.profile(db))


@router.put("")
def set_profile(given: ProfileChanges) -> Record:
    """As `jobcrawl profile set`: read a résumé, or replace the fields that are given."""
    typed = given.model_dump(exclude={"resume"}, exclude_unset=True)
    with database.writing() as db:
        return service.record(service.save(db, typed, given.resume))


@router.delete("", status_code=204)
def clear_profile() -> None:
    with database.writing() as db:
        service.clear(db)
