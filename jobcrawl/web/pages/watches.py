"""Watches, with the addresses of their feeds."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from pydantic import model_validator

from jobcrawl.domain.fields.arrangement import Arrangement
from jobcrawl.services import watches as service
from jobcrawl.store import database
from jobcrawl.web import feeds
from jobcrawl.web.inputs import PathId, WatchFields
from jobcrawl.web.rendering import page, redirect

router = APIRouter(prefix="/watches")


class _WatchForm(WatchFields):
    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, given: dict[str, Any]) -> dict[str, Any]:
        """The form holds the whole watch, and its lists as one value a line."""
        lists = {
            name: [line for text in given.get(name, ()) for line in str(text).splitlines()]
            for name in ("include", "exclude", "companies", "places", "arrangements")
        }
        return given | lists | {"career": given.get("career") or None}


@router.get("")
def list_watches(request: Request) -> Response:
    with database.reading() as db:
        records = service.records(db)
    key = feeds.key_query(request)
    return page("watches", watches=records, arrangements=list(Arrangement), key=key)


@router.post("")
def add_watch(given: Annotated[_WatchForm, Form()]) -> Response:
    with database.writing() as db:
        given.save(db)
    return redirect("/watches")


@router.post("/{watch_id}")
def edit_watch(watch_id: PathId, given: Annotated[_WatchForm, Form()]) -> Response:
    with database.writing() as db:
        given.save(db, service.get(db, watch_id))
    return redirect("/watches")


@router.post("/{watch_id}/remove")
def remove_watch(watch_id: PathId) -> Response:
    with database.writing() as db:
        service.remove(db, service.get(db, watch_id))
    return redirect("/watches")
