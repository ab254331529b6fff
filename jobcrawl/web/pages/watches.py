"""Watches: the list, with the addresses of their feeds, and the form that previews one."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import Form, Query, Request, Response
from pydantic import model_validator

from jobcrawl.domain.search.criteria import LISTS, Criteria
from jobcrawl.i18n import _
from jobcrawl.services import explanations, search
from jobcrawl.services import watches as service
from jobcrawl.store import database, sources
from jobcrawl.web import feeds, forms
from jobcrawl.web.inputs import PathId, PostingFilters, Term, WatchFields
from jobcrawl.web.rendering import page, redirect

router = forms.router("/watches")

_BLANK = {"id": None, "name": "", **asdict(Criteria())}


class _WatchForm(WatchFields):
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
    return _page("watch", watch=_BLANK | {"id": watch_id}, preview=None)


@router.get("")
def list_watches(request: Request) -> Response:
    with database.reading() as db:
        records = service.records(db)
    return _page("watches", watches=records, blank=_BLANK, key=feeds.key_query(request))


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


@router.post("/{watch_id}/remove")
def remove_watch(watch_id: PathId) -> Response:
    with database.writing() as db:
        service.remove(db, service.get(db, watch_id))
    return redirect("/watches")


def _submitted(given: _WatchForm, watch_id: int | None) -> Response:
    if given.preview:
        return _previewed(watch_id, given.name, Criteria(**given.criteria()).cleaned())
    return redirect("/watches", _("Saved the watch “%(name)s”.", name=given.save(watch_id).name))


def _previewed(watch_id: int | None, name: str, criteria: Criteria) -> Response:
    with search.reading() as db:
        preview = search.preview(db, criteria)
    return _page("watch", watch={"id": watch_id, "name": name, **asdict(criteria)}, preview=preview)


def _page(template: str, **values: object) -> Response:
    with database.reading() as db:
        names = {str(source.id): source.name for source in sources.find(db)}
    return page(template, source_names=names, choices=explanations.choices(), **values)
