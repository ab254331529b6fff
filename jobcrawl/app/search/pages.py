"""The list of jobs with its search, and the pages of watches."""

from collections.abc import Mapping
from contextlib import suppress
from math import ceil
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Form, Query, Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field, model_validator

from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.accounts import view
from jobcrawl.app.fit import service as fit
from jobcrawl.app.i18n import _
from jobcrawl.app.search import listing, wording
from jobcrawl.app.search.forms import PostingFilters, WatchFields
from jobcrawl.app.search.rules.criteria import Criteria, Order, Search
from jobcrawl.app.search.rules.filters import FACETS, FILTERS
from jobcrawl.app.search.service import searching, watching
from jobcrawl.app.web import current, forms
from jobcrawl.app.web.inputs import PathId, Term
from jobcrawl.app.web.rendering import page, redirect
from jobcrawl.domain.errors import InputError, NotFoundError
from jobcrawl.domain.names.near_misses import NearMissError
from jobcrawl.store import database

router = forms.router()

_PAGE, _PREVIEWED = 50, 10
_BLANK = {"id": None, "name": "", **Criteria()}


class _Listing(PostingFilters):
    sort: Order = Order.NEWEST
    page: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    counts: bool = False


class _WatchForm(WatchFields):
    name: Term = ""
    preview: bool = False

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, given: dict[str, Any]) -> dict[str, Any]:
        """The form holds the whole watch. A list has a value on each line, or commas."""
        whole = {"name": ""} | given
        for each in FILTERS:
            typed = given.get(each.name) or each.default
            whole[each.name] = "\n".join(map(str, typed)).splitlines() if each.is_list else typed
        return whole


@router.get("/postings")
def list_jobs(wanted: Annotated[_Listing, Query()]) -> Response:
    with view.reading() as db:
        watches = {watch.id: watch.name for watch in watching.every(db)}
        form: dict[str, Any] = {"fields": listing.form_fields(), "statuses": listing.statuses()}
        form |= {"wanted": wanted, "watches": watches}
        try:
            asked = wanted.search(db)
        except RequestValidationError as error:
            return _refused(wanted, error, form)
        if wanted.sort is Order.FIT and not fit.profile(db):
            return redirect("/profile?" + urlencode({"back": current.here()}))
        rows = range((wanted.page - 1) * _PAGE, wanted.page * _PAGE)
        results = searching.browse(db, asked, rows, wanted.sort)
        last_page = ceil(results.rows / _PAGE)
        if wanted.page > max(last_page, 1):
            return redirect(wanted.link(page=max(last_page, 1)))
        # The counts by role and skill may be fetched after the page.
        is_counted_late = bool(results.total) and not searching.is_quick(db, asked)
        is_counted = wanted.counts or not is_counted_late
        at_most = results.total if results.is_cut_short else None
        counts = searching.count_facets(db, asked, at_most) if is_counted and results.total else {}
        return _page(
            "list",
            **form,
            problems=(),
            search=asked,
            results=results,
            reading=wording.read_as(asked.criteria),
            warnings=searching.warnings(db, asked.criteria),
            is_counted=is_counted,
            is_counted_late=is_counted_late,
            in_force=list(listing.in_force(wanted, searching.source_names(db), watches)),
            facets=[
                (each, list(listing.options(wanted, each, counts.get(each.name, {}))))
                for each in FACETS
            ],
            pages=list(listing.page_numbers(wanted.page, last_page)),
            last_page=last_page,
        )


def _refused(wanted: _Listing, error: RequestValidationError, form: dict[str, Any]) -> Response:
    """The search as it was typed, ready to be put right."""
    return _page(
        "list",
        **form,
        **dict.fromkeys(("results", "reading", "warnings", "in_force", "facets"), ()),
        search=Search(wanted.as_given()),
        problems=forms.messages_of(error).values(),
        is_counted=True,
        http_status=422,
    )


def _form_alone(watch_id: int | None = None) -> Response:
    return _form(_BLANK | {"id": watch_id})


@router.get("/watches")
def list_watches() -> Response:
    with view.reading() as db:
        feeds = accounts.Feeds(db, str(current.request().base_url))
        records = [
            watching.record(db, each) | {"added_at": each.added_at} for each in watching.every(db)
        ]
    return _page("watches", watches=records, blank=_BLANK, feeds=feeds, source_names={})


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
    with view.reading() as db:
        watch = watching.get(db, watch_id)
    return _previewed(watch.id, watch.name, watch.criteria)


@router.get("/watches/{watch_id}/remove")
def ask_to_remove(watch_id: PathId) -> Response:
    with view.reading() as db:
        return _page("watch_remove", watch=watching.get(db, watch_id))


@router.post("/watches/{watch_id}/remove")
def remove_watch(watch_id: PathId) -> Response:
    with database.writing() as db, suppress(NotFoundError):
        watching.remove(db, watch_id)
    return redirect("/watches", _("Removed."))


def _submitted(given: _WatchForm, watch_id: int | None) -> Response:
    criteria = Criteria(**given.changes()).cleaned()
    if given.preview:
        return _previewed(watch_id, given.name, criteria)
    try:
        watch = given.save(watch_id)
    except NearMissError as error:
        typed = {"name": given.name, **criteria}
        return _form({"id": watch_id, **typed}, misses=error.misses, typed=typed, http_status=422)
    except InputError as error:
        if watch_id or error.cause.code != "watch_exists":
            raise
        with view.reading() as db:
            watch = watching.get(db, given.name)
        if watch.criteria != criteria:  # A double click finds the very watch that it asks for.
            raise
    return redirect("/watches", _("Saved the watch “%(name)s”.", name=watch.name))


def _previewed(watch_id: int | None, name: str, criteria: Criteria) -> Response:
    preview = None
    with view.reading() as db, suppress(NotFoundError):  # Its source may have been removed.
        preview = {
            "results": searching.find(db, Search(criteria), range(_PREVIEWED)),
            "removals": searching.removals(db, criteria),
            "warnings": searching.warnings(db, criteria),
        }
    return _form({"id": watch_id, "name": name, **criteria}, preview=preview)


def _form(watch: Mapping[str, Any], preview: object = None, **values: Any) -> Response:
    with view.reading() as db:
        names = searching.source_names(db)
    return _page("watch", watch=watch, preview=preview, source_names=names, **values)


def _page(template: str, **values: Any) -> Response:
    return page(f"search/{template}", filters=FILTERS, choices=wording.choices, **values)
