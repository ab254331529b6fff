"""Adding sources: one box that finds them, and a form for each platform."""

from collections import Counter
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Form, Query, Response
from starlette.datastructures import FormData

from jobcrawl import platforms as crawl_platforms
from jobcrawl.app.accounts import view
from jobcrawl.app.following import wording
from jobcrawl.app.following.forms import TypedSource
from jobcrawl.app.following.service import (
    detection,
    employers,
    follows,
    platforms,
    sources,
    unfollowing,
)
from jobcrawl.app.following.service.employers import Finding, Route
from jobcrawl.app.following.service.follows import Status
from jobcrawl.app.i18n import _, ngettext
from jobcrawl.app.web import forms
from jobcrawl.app.web.current import wake_schedule
from jobcrawl.app.web.errors import about
from jobcrawl.app.web.inputs import Id, Line, Name, Strict
from jobcrawl.app.web.rendering import page, redirect
from jobcrawl.base_spiders.boards import AggregatorSpider, NoSearchAt
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.names.employer_kinds import EmployerKind
from jobcrawl.domain.names.near_misses import NearMissError
from jobcrawl.domain.text import mend_schemes
from jobcrawl.store import database

router = forms.router("/sources")


class _Chosen(Strict):
    text: Line = ""
    """What was looked up."""
    lists: list[EmployerKind] = []
    """Those that were shown with nothing looked up."""
    names: list[Name] = []
    on_board: list[Name] = []
    """Names to take as they were typed, whatever the directory holds."""


class _Unfollowed(Strict):
    kind: EmployerKind
    source_ids: list[Id] = []
    remove: bool = False


@router.get("/find")
def find_form() -> Response:
    return _findings("", employers.Found())


@router.post("/find")
@forms.refused_on(find_form)
def find(text: Annotated[Line, Form()] = "") -> Response:
    """A POST, because it may send a request to the site."""
    text = mend_schemes(text)
    with about("text"):
        try:
            found = employers.find(text)
        except NoSearchAt as error:
            return _findings(text, employers.Found(), no_search=error, http_status=422)
    return _findings(text, found)


@router.get("/lists")
def show_lists(kind: Annotated[list[EmployerKind] | None, Query()] = None) -> Response:
    """How much of each list is followed, and where."""
    with view.reading() as db:
        found = employers.look_up(db, dict.fromkeys(kind or employers.LISTS))
    return _findings("", employers.Found(employers=found))


def _findings(text: str, found: employers.Found, **refusal: Any) -> Response:
    with view.reading() as db:
        wanted = (*found.sources, *(source for each in found.employers for source in each.sources))
        stored = employers.stored_sources(db, wanted)
        begun = [
            each.kind for each in found.employers if each.kind and follows.added_with(db, each.kind)
        ]
    active = {wanted for wanted, source in stored.items() if source and source.is_active()}
    return page(
        "following/find",
        text=text,
        found=found,
        stored=stored,
        active=active,
        begun=begun,
        options=detection.options,
        dropped=wording.dropped_filters(found.sources[0].dropped_filters if found.sources else ()),
        fallback=crawl_platforms.FALLBACK_BOARD,
        **refusal,
    )


def _choices_again() -> Response:
    typed = forms.filled("/sources/follow").typed or FormData()
    text, lists = str(typed.get("text", "")), map(str, typed.getlist("lists"))
    with view.reading() as db, suppress(InputError):
        found = employers.look_up(db, [text] if text else lists)
        return _findings(text, employers.Found(employers=found))
    return find_form()


@router.post("/follow")
@forms.refused_on(_choices_again)
def follow(chosen: Annotated[_Chosen, Form()]) -> Response:
    if not (chosen.names or chosen.on_board):
        raise InputError(_("Tick at least one employer."))
    with database.writing() as db:
        findings = employers.look_up(db, chosen.names) if chosen.names else []
        findings += [
            Finding(name, name, Route.NOT_LISTED, employers.on_board(name))
            for name in chosen.on_board
        ]
        records = [each for each in follows.follow(db, findings) if each["source_id"]]
        shown = employers.look_up(db, [chosen.text]) if chosen.text else []
        # One tap settles one near miss. The others must not vanish with the page.
        asked = (*findings, *shown) if any(each.near for each in (*findings, *shown)) else ()
        if unsettled := [each for each in asked if _is_unsettled(each, chosen)]:
            findings = [*(each for each in findings if each.is_settled), *unsettled]
    if unsettled:
        wake_schedule()
        text = ", ".join(each.typed for each in findings)
        return _findings(text, employers.Found(employers=findings))
    kinds = [each.kind for each in findings if each.kind]
    lists = f"/sources/lists?{urlencode({'kind': kinds}, doseq=True)}" if kinds else None
    ids = {each["source_id"] for each in records}
    added = sum(each["status"] == Status.ADDED for each in records)
    resumed = sum(each["resumed"] for each in records)
    said = wording.outcome(added=added, resumed=resumed, followed=len(ids) - added - resumed)
    return _show_added(ids, said, lists)


def _is_unsettled(found: Finding, chosen: _Chosen) -> bool:
    is_answered = found.typed in chosen.on_board or any(
        e.name in chosen.names for e in found.others
    )
    return not (found.is_settled or is_answered)


@router.get("/unfollow")
def ask_to_unfollow(kind: EmployerKind) -> Response:
    with view.reading() as db:
        return page("following/unfollow", kind=kind, found=unfollowing.sources_of(db, kind))


def _ask_to_unfollow_again() -> Response:
    with suppress(ValueError):
        return ask_to_unfollow(EmployerKind(str(forms.filled("/sources/unfollow").value("kind"))))
    return show_lists()


@router.post("/unfollow")
@forms.refused_on(_ask_to_unfollow_again)
def unfollow(chosen: Annotated[_Unfollowed, Form()]) -> Response:
    if not chosen.source_ids:
        raise InputError(_("Tick at least one employer."))
    with database.writing() as db:
        count = len(unfollowing.unfollow(db, chosen.source_ids, remove=chosen.remove))
    if chosen.remove:
        said = ngettext("Removed %(num)d source.", "Removed %(num)d sources.", count)
    else:
        said = ngettext("Paused %(num)d source.", "Paused %(num)d sources.", count)
    return redirect("/sources", said)


@router.get("/new")
def source_form(platform: Name, keyword: Name = "") -> Response:
    return _source_form(platform, typed={"keyword": keyword})


def _source_form(name: str, **values: Any) -> Response:
    platform, categories = crawl_platforms.get(name), platforms.categories(name)
    uses = Counter(each["label"].casefold() for each in categories)
    # What the box is filled with: the label, unless two categories have it.
    choices = {
        each["label" if uses[each["label"].casefold()] == 1 else "code"]: each["label"]
        for each in categories
    }
    example = issubclass(platform, AggregatorSpider) and platforms.example_category(platform)
    return page("following/form", platform=platform, categories=choices, example=example, **values)


def _source_form_again() -> Response:
    with suppress(InputError):
        return source_form(str(forms.filled("/sources").value("platform")))
    return page("following/form", platform=None)


@router.post("")
@forms.refused_on(_source_form_again)
def add_source(given: Annotated[TypedSource, Form()]) -> Response:
    wanted = given.resolve_all()
    try:
        with database.writing() as db:
            outcomes = [sources.register(db, each, as_typed=given.as_typed) for each in wanted]
    except NearMissError as error:
        platform = wanted[0].platform.name
        typed = given.model_dump(exclude_defaults=True)
        if given.url:  # A suggestion takes the place of the name in it.
            typed = {"platform": platform, **detection.options(wanted[0])}
        return _source_form(platform, misses=error.misses, typed=typed, http_status=422)
    old = [source for source, is_new in outcomes if not is_new]
    paused = sum(not source.is_active() for source in old)
    said = wording.outcome(
        added=len(outcomes) - len(old), paused=paused, followed=len(old) - paused
    )
    return _show_added({source.id for source, _is_new in outcomes}, said)


def _show_added(source_ids: set[int], said: str, address: str | None = None) -> Response:
    wake_schedule()
    own = f"/sources/{min(source_ids)}" if len(source_ids) == 1 else "/sources"
    return redirect(address or own, said)
