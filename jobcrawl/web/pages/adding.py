"""Adding sources: one box that finds them, and a form for each platform."""

from collections import Counter
from contextlib import suppress
from typing import Annotated

from fastapi import Form, Response

from jobcrawl.domain.errors import InputError
from jobcrawl.i18n import _, ngettext
from jobcrawl.registry import platforms
from jobcrawl.services import detection, finding, following
from jobcrawl.services import platforms as platform_service
from jobcrawl.services import sources as service
from jobcrawl.services.following import Finding, Route
from jobcrawl.store import database
from jobcrawl.web import forms
from jobcrawl.web.errors import about
from jobcrawl.web.inputs import Line, Name, NewSource, Strict
from jobcrawl.web.pages.sources import collect_here
from jobcrawl.web.rendering import page, redirect

router = forms.router("/sources")


class _Chosen(Strict):
    text: Line = ""
    """What was looked up."""
    names: list[Name] = []  # noqa: RUF012 (pydantic copies it)
    on_board: list[Name] = []  # noqa: RUF012
    """Names to take as they were typed, whatever the directory holds."""


@router.get("/find")
def find_form() -> Response:
    return _findings("", finding.Found())


@router.post("/find")
@forms.refused_on(find_form)
def find(text: Annotated[Line, Form()] = "") -> Response:
    """A POST, because it may send a request to the site."""
    with about("text"):
        found = finding.find(text)
    return _findings(text, found)


def _findings(text: str, found: finding.Found) -> Response:
    with database.reading() as db:
        wanted = (*found.sources, *(each.source for each in found.employers if each.source))
        stored = {each: following.stored_source(db, each) for each in wanted}
    return page("sources/find", text=text, found=found, stored=stored, options=detection.options)


def _choices_again() -> Response:
    text = str(forms.filled("/sources/follow").value("text"))
    with database.reading() as db, suppress(InputError):
        return _findings(text, finding.Found(employers=following.look_up(db, [text])))
    return find_form()


@router.post("/follow")
@forms.refused_on(_choices_again)
def follow(chosen: Annotated[_Chosen, Form()]) -> Response:
    if not (chosen.names or chosen.on_board):
        raise InputError(_("Tick at least one employer."))
    with database.writing() as db:
        findings = following.look_up(db, chosen.names) if chosen.names else []
        findings += [
            Finding(name, name, Route.NOT_LISTED, following.on_board(name))
            for name in chosen.on_board
        ]
        added = [each for each in following.follow(db, findings) if each["source_id"]]
    return _added({each["source_id"]: each["platform"] for each in added})


@router.get("/new")
def source_form(platform: Name) -> Response:
    categories = platform_service.categories(platform)
    uses = Counter(each["label"].casefold() for each in categories)
    # What the box is filled with: the label, unless two categories have it.
    choices = {
        each["label" if uses[each["label"].casefold()] == 1 else "code"]: each["label"]
        for each in categories
    }
    return page("sources/form", platform=platforms.get(platform), categories=choices)


def _source_form_again() -> Response:
    with suppress(InputError):
        return source_form(str(forms.filled("/sources").value("platform")))
    return page("sources/form", platform=None)


@router.post("")
@forms.refused_on(_source_form_again)
def add_source(given: Annotated[NewSource, Form()]) -> Response:
    wanted = given.resolve_all()
    with database.writing() as db:
        added = [service.register(db, each)[0] for each in wanted]
    return _added({source.id: source.platform for source in added})


def _added(platform_by_id: dict[int, str]) -> Response:
    """One that was there already reads the same, since that may be a double click."""
    collect_here(set(platform_by_id.values()))
    count = len(platform_by_id)
    address = f"/sources/{min(platform_by_id)}" if count == 1 else "/sources"
    return redirect(address, ngettext("Added %(num)d source.", "Added %(num)d sources.", count))
