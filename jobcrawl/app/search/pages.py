"""The list of jobs with its search, and the pages of watches."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from math import ceil
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlencode

from fastapi import Form, Query, Response
from pydantic import Field, model_validator

from jobcrawl.app.exports import api as exports_api
from jobcrawl.app.i18n import _
from jobcrawl.app.search import service, wording
from jobcrawl.app.search.forms import PostingFilters, TypedWatch
from jobcrawl.app.search.queries import watches
from jobcrawl.app.search.queries.jobs import Order
from jobcrawl.app.search.rules.criteria import LISTS, Criteria, Fault, FieldError
from jobcrawl.app.web import forms, rendering
from jobcrawl.app.web.inputs import PathId, Term
from jobcrawl.app.web.rendering import page, redirect
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.domain.names.near_misses import NearMissError
from jobcrawl.store import database, sources

_PAGE = 50
_LAST_PAGE = 1_000_000
_VALUES_A_FACET = 20

router = forms.router()

_BLANK = {"id": None, "name": "", **asdict(Criteria())}


class _Listing(PostingFilters):
    sort: Order = Order.NEWEST
    page: Annotated[int, Field(ge=1, le=_LAST_PAGE)] = 1

    def given(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True, exclude={"page"})

    def link(self, path: str = "/postings", **changes: object) -> str:
        return f"{path}?{urlencode(self.given() | changes, doseq=True)}"


class _Option(NamedTuple):
    """One value of a facet. Its link chooses it or, if it is chosen, lets it go."""

    name: str
    jobs: int
    is_chosen: bool
    link: str


@router.get("/postings")
def list_jobs(wanted: Annotated[_Listing, Query()]) -> Response:
    with service.reading() as db:
        asked = wanted.search(db)
        rows = range((wanted.page - 1) * _PAGE, wanted.page * _PAGE)
        results = service.find(db, asked, rows, wanted.sort)
        last_page = ceil(results.total / _PAGE)
        if wanted.page > max(last_page, 1):
            return rendering.redirect(wanted.link(page=max(last_page, 1)))
        chosen = {
            "role": asked.criteria.roles,
            "level": asked.criteria.levels,
            "skill": asked.criteria.skills,
        }
        return rendering.page(
            "search/list",
            wanted=wanted,
            search=asked,
            results=results,
            reading=wording.read_as(asked.criteria),
            warnings=wording.warnings(db, asked.criteria),
            facets={
                name: list(_options(wanted, name, counts, list(chosen[name])))
                for name, counts in results.facets.items()
            },
            pages=list(_page_numbers(wanted.page, last_page)),
            last_page=last_page,
            source=wanted.source_id and sources.get(db, wanted.source_id),
            watches={watch.id: watch.name for watch in watches.load(db)},
            choices=wording.choices(),
        )


def _options(
    wanted: _Listing, facet: str, counts: dict[str, int], chosen: list[str]
) -> Iterator[_Option]:
    for value in dict.fromkeys([*chosen, *list(counts)[:_VALUES_A_FACET]]):
        others = [each for each in chosen if each != value]
        # Skills add up. A second role or level would widen the list, and belie its count.
        narrowed = [*others, value] if facet == "skill" else [value]
        link = wanted.link("/postings", **{facet: others if value in chosen else narrowed})
        name = wording.name_of(facet, value)
        yield _Option(name, counts.get(value, 0), value in chosen, link)


def _page_numbers(current: int, last: int) -> Iterator[int | None]:
    """The ends and the neighbours, with None for each gap."""
    previous = 0
    for number in sorted({1, last, *range(current - 2, current + 3)}):
        if 1 <= number <= last:
            yield from [None, number] if number > previous + 1 else [number]
            previous = number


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
    return _watch_page("search/watch", watch=_BLANK | {"id": watch_id}, preview=None)


@router.get("/watches")
def list_watches() -> Response:
    with database.reading() as db:
        records = service.watch_records(db)
    return _watch_page("search/watches", watches=records, blank=_BLANK, feed=exports_api.address)


@router.get("/watches/new")
def watch_a_search(wanted: Annotated[PostingFilters, Query()]) -> Response:
    return _previewed(None, wanted.q or "", wanted.criteria())


@router.post("/watches")
@forms.refused_on(_form_alone)
def add_watch(given: Annotated[_WatchForm, Form()]) -> Response:
    return _submitted(given, None)


@router.post("/watches/{watch_id}")
@forms.refused_on(_form_alone)
def edit_watch(watch_id: PathId, given: Annotated[_WatchForm, Form()]) -> Response:
    return _submitted(given, watch_id)


@router.get("/watches/{watch_id}")
def show_watch(watch_id: PathId) -> Response:
    with database.reading() as db:
        watch = service.get_watch(db, watch_id)
    return _previewed(watch.id, watch.name, watch.criteria)


@router.get("/watches/{watch_id}/remove")
def ask_to_remove(watch_id: PathId) -> Response:
    with database.reading() as db:
        return page("search/watch_remove", watch=service.get_watch(db, watch_id))


@router.post("/watches/{watch_id}/remove")
def remove_watch(watch_id: PathId) -> Response:
    with database.writing() as db, suppress(NotFoundError):
        service.remove_watch(db, service.get_watch(db, watch_id))
    return redirect("/watches", _("Removed."))


def _submitted(given: _WatchForm, watch_id: int | None) -> Response:
    if given.preview:
        return _previewed(watch_id, given.name, Criteria(**given.criteria()).cleaned())
    try:
        watch = given.save(watch_id)
    except NearMissError as error:
        typed = {"name": given.name, **asdict(Criteria(**given.criteria()).cleaned())}
        refusal = {"misses": error.misses, "typed": typed, "preview": None}
        reply = _watch_page("search/watch", watch={"id": watch_id, **typed}, **refusal)
        reply.status_code = 422
        return reply
    except FieldError as error:
        if watch_id or error.fault != Fault.TAKEN:
            raise
        with database.reading() as db:
            watch = service.get_watch(db, given.name)
        # A double click finds the very watch that it asks for.
        if asdict(watch.criteria) != asdict(Criteria(**given.criteria()).cleaned()):
            raise
    return redirect("/watches", _("Saved the watch “%(name)s”.", name=watch.name))


def _previewed(watch_id: int | None, name: str, criteria: Criteria) -> Response:
    with service.reading() as db:
        is_idle = criteria.source_id not in (None, *(each.id for each in sources.find(db)))
        preview = None if is_idle else service.preview(db, criteria)
    return _watch_page(
        "search/watch", watch={"id": watch_id, "name": name, **asdict(criteria)}, preview=preview
    )


def _watch_page(template: str, **values: object) -> Response:
    with database.reading() as db:
        names = {str(source.id): source.name for source in sources.find(db)}
    return page(template, source_names=names, choices=wording.choices(), **values)
