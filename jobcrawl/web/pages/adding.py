"""Adding sources: one box that finds them, and a form for each platform."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from jobcrawl.domain.errors import InputError, JobcrawlError, SetupError
from jobcrawl.registry import platforms
from jobcrawl.services import detection, finding, following
from jobcrawl.services import platforms as platform_service
from jobcrawl.services import sources as service
from jobcrawl.services.following import Finding, Route
from jobcrawl.store import database
from jobcrawl.web.inputs import Line, Name, NewSource, Strict
from jobcrawl.web.pages.sources import collect_here, report
from jobcrawl.web.rendering import page, redirect

router = APIRouter(prefix="/sources")


class _Chosen(Strict):
    names: list[Name] = []  # noqa: RUF012 (pydantic copies it)
    on_board: list[Name] = []  # noqa: RUF012
    """Names to take as they were typed, whatever the directory holds."""


@router.get("/find")
def find_form() -> Response:
    return page("find", text="", found=finding.Found(), problem=None)


@router.post("/find")
def find(text: Annotated[Line, Form()] = "") -> Response:
    """A POST, because it may send a request to the site."""
    try:
        found = finding.find(text)
    except SetupError:
        raise
    except JobcrawlError as error:
        refused = page("find", text=text, found=finding.Found(), problem=str(error))
        refused.status_code = 422
        return refused
    with database.reading() as db:
        wanted = (*found.sources, *(each.source for each in found.employers if each.source))
        stored = {each: following.stored_source(db, each) for each in wanted}
    return page(
        "find", text=text, found=found, problem=None, stored=stored, options=detection.options
    )


@router.post("/follow")
def follow(request: Request, chosen: Annotated[_Chosen, Form()]) -> Response:
    if not (chosen.names or chosen.on_board):
        raise InputError("tick at least one employer")
    with database.writing() as db:
        findings = following.look_up(db, chosen.names) if chosen.names else []
        findings += [
            Finding(name, name, Route.NOT_LISTED, following.on_board(name))
            for name in chosen.on_board
        ]
        added = [each for each in following.follow(db, findings) if each["source_id"]]
    collect_here(request, {each["platform"] for each in added})
    if len(added) == 1:
        return report(added[0]["source_id"], "add", had_effect=True)
    return redirect("/sources")


@router.get("/new")
def source_form(platform: Name) -> Response:
    categories = platform_service.categories(platform)
    uses = Counter(each["label"].casefold() for each in categories)
    # What the box is filled with: the label, unless two categories have it.
    choices = {
        each["label" if uses[each["label"].casefold()] == 1 else "code"]: each["label"]
        for each in categories
    }
    return page("source_form", platform=platforms.get(platform), categories=choices)


@router.post("")
def add_source(request: Request, given: Annotated[NewSource, Form()]) -> Response:
    wanted = given.resolve()
    with database.writing() as db:
        source, is_new = service.register(db, wanted)
    collect_here(request, {source.platform})
    return report(source.id, "add", had_effect=is_new)
