"""Watches: the list, with the addresses of their feeds, and the form that previews one."""

from contextlib import suppress
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import Form, Query, Response
from pydantic import model_validator

from jobcrawl.domain.errors import NotFoundError
from jobcrawl.domain.names.near_misses import NearMissError
from jobcrawl.domain.search.criteria import LISTS, Criteria, Fault, FieldError
from jobcrawl.i18n import _
from jobcrawl.services import explanations, search
from jobcrawl.services import watches as service
from jobcrawl.store import database, sources
from jobcrawl.web import feeds, forms
from jobcrawl.web.api.watches import TypedWatch
from jobcrawl.web.inputs import PathId, PostingFilters, Term
from jobcrawl.web.rendering import page, redirect

router = forms.router("/watches")

_BLANK = {"id": None, "name": "", **asdict(Criteria())}


class _WatchForm(TypedWatch):
    name: Term = ""
    preview: bool = False

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, given: dict[str, Any]) -> dict[str, Any]:
        """The form holds the whole watch. A list's values are parted by lines or by commas."""
        lists = {
            name: [line for text in given.get(name, ()) for line in str(text).splitlines()]
            for name in LISTS
        }
        optional = ("career", "source_id", "deadline", "max_age")
        singles = {name: given.get(name) or None for name in optional}
        return {"name": "", "pools": True} | given | lists | singles


def _form_alone(watch_id: int | None = None) -> Response:
    return _page("watches/one", watch=_BLANK | {"id": watch_id}, preview=None)


@router.get("")
def list_watches() -> Response:
    with database.reading() as db:
        records = service.records(db)
    return _page("watches/list", watches=records, blank=_BLANK, feed=feeds.address)


@router.get("/new")
def watch_a_search(wanted: Annotated[PostingFilters, Query()]) -> Response:
    return _previewed(None, wanted.q or "", wanted.criteria())


@router.post("")
@forms.refused_on(_form_alone)
def add_watch(given: Annotated[_WatchForm, Form()]) -> Response:
    return _submitted(given, None)


@router.post("/{watch_id}")
@forms.refused_on(_form_alone)
def edit_watch(watch_id: PathId, given: Annotated[_WatchForm, Form()]) -> Response:
    return _submitted(given, watch_id)


@router.get("/{watch_id}")
def show_watch(watch_id: PathId) -> Response:
    with database.reading() as db:
        watch = service.get(db, watch_id)
    return _previewed(watch.id, watch.name, watch.criteria)


@router.get("/{watch_id}/remove")
def ask_to_remove(watch_id: PathId) -> Response:
    with database.reading() as db:
        return page("watches/remove", watch=service.get(db, watch_id))


@router.post("/{watch_id}/remove")
def remove_watch(watch_id: PathId) -> Response:
    with database.writing() as db, suppress(NotFoundError):
        service.remove(db, service.get(db, watch_id))
    return redirect("/watches", _("Removed."))


def _submitted(given: _WatchForm, watch_id: int | None) -> Response:
    if given.preview:
        return _previewed(watch_id, given.name, Criteria(**given.criteria()).cleaned())
    try:
        watch = given.save(watch_id)
    except NearMissError as error:
        typed = {"name": given.name, **asdict(Criteria(**given.criteria()).cleaned())}
        refusal = {"misses": error.misses, "typed": typed, "preview": None}
        reply = _page("watches/one", watch={"id": watch_id, **typed}, **refusal)
        reply.status_code = 422
        return reply
    except FieldError as error:
        if watch_id or error.fault != Fault.TAKEN:
            raise
        with database.reading() as db:
            watch = service.get(db, given.name)
        # A double click finds the very watch that it asks for.
        if asdict(watch.criteria) != asdict(Criteria(**given.criteria()).cleaned()):
            raise
    return redirect("/watches", _("Saved the watch “%(name)s”.", name=watch.name))


def _previewed(watch_id: int | None, name: str, criteria: Criteria) -> Response:
    with search.reading() as db:
        is_idle = criteria.source_id not in (None, *(each.id for each in sources.find(db)))
        preview = None if is_idle else search.preview(db, criteria)
    return _page(
        "watches/one", watch={"id": watch_id, "name": name, **asdict(criteria)}, preview=preview
    )


def _page(template: str, **values: object) -> Response:
    with database.reading() as db:
        names = {str(source.id): source.name for source in sources.find(db)}
    return page(template, source_names=names, choices=explanations.choices(), **values)
