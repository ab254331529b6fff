"""Sources, and the buttons that manage them."""

from contextlib import suppress
from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import Form, Response
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.i18n import _
from jobcrawl.registry import platforms
from jobcrawl.services import platforms as platform_service
from jobcrawl.services import sources as service
from jobcrawl.store import database, sources
from jobcrawl.store.admin import removal
from jobcrawl.store.crawl import queue
from jobcrawl.store.reading import activity
from jobcrawl.web import forms, visit
from jobcrawl.web.errors import about
from jobcrawl.web.inputs import Back, Line, Name, PathId
from jobcrawl.web.pages.overview import overview
from jobcrawl.web.rendering import page, redirect

router = forms.router("/sources")

_DAYS = 30
_Action = Literal["disable", "enable", "collect", "accept"]


@router.get("")
def list_sources() -> Response:
    days = _last_days()
    with database.reading() as db:
        standing, runs = overview(db), activity.runs_since(db, days[0])
    return page(
        "sources/list", overview=standing, days=days, runs=runs, platforms=platforms.every()
    )


@router.post("/collect")
def collect_all(back: Back = "") -> Response:
    with database.writing() as db:
        queue.enqueue_day(db, config.now())
    wake_schedule()
    return redirect(back or "/sources", _("Collection requested."))


@router.get("/{source_id}")
def show_source(source_id: PathId) -> Response:
    days = _last_days()
    with database.reading() as db:
        name = sources.get_crawled(db, source_id).platform
        return page(
            "sources/one",
            source=next(each for each in overview(db).sources if each["id"] == source_id),
            platform=next((each for each in platforms.every() if each.name == name), None),
            days=days,
            runs=activity.runs_since(db, days[0], source_id)[source_id],
            log=sources.history(db, source_id),
        )


@router.post("/{source_id}/rename")
@forms.refused_on(show_source)
def rename(source_id: PathId, label: Annotated[Name, Form()]) -> Response:
    with database.writing() as db:
        sources.get_crawled(db, source_id)
        with about("label"):
            service.edit(db, source_id, label=label)
    return redirect(f"/sources/{source_id}", _("Renamed."))


@router.get("/{source_id}/remove")
def ask_to_remove(source_id: PathId) -> Response:
    with database.reading() as db:
        source, counts = sources.get_crawled(db, source_id), removal.preview(db, source_id)
    return page("sources/remove", source=source, counts=counts)


@router.post("/{source_id}/remove")
def remove(source_id: PathId) -> Response:
    # A second click finds it gone, as was asked.
    with database.writing() as db, suppress(NotFoundError):
        service.remove(db, source_id)
    return redirect("/sources", _("Removed."))


@router.get("/{source_id}/permit")
def ask_for_permit(source_id: PathId) -> Response:
    with database.reading() as db:
        source = sources.get_crawled(db, source_id)
    return page("sources/permit", source=source, platform=platforms.get(source.platform))


@router.post("/{source_id}/permit")
@forms.refused_on(ask_for_permit)
def permit(source_id: PathId, reason: Annotated[Line, Form()]) -> Response:
    with database.writing() as db:
        platform = sources.get_crawled(db, source_id).platform
        with about("reason"):
            platform_service.permit(db, platform, reason)
    wake_schedule()
    return redirect(f"/sources/{source_id}", _("Collection requested."))


@router.post("/{source_id}/allow")
def allow_host(source_id: PathId, host: Annotated[Name, Form()], back: Back = "") -> Response:
    with database.writing() as db:
        service.edit(db, source_id, hosts=[host])
    wake_schedule()
    return redirect(back or f"/sources/{source_id}", _("Collection requested."))


@router.post("/{source_id}/{action}")
def act(source_id: PathId, action: _Action, back: Back = "") -> Response:
    with database.writing() as db:
        outcome = _do(db, source_id, action)
    wake_schedule()
    return redirect(back or f"/sources/{source_id}", outcome)


def _do(db: Connection, source_id: int, action: _Action) -> str:
    """Says how things stand afterwards, which is as true of a second click."""
    match action:
        case "disable":
            service.disable(db, source_id)
            return _("Paused. Its jobs are kept.")
        case "enable":
            service.enable(db, source_id)
            return _("Resumed.")
        case "accept":
            service.accept(db, source_id)
            return _("The jobs that vanished are now closed.")
        case "collect":
            if service.collect(db, source_id):
                return _("Collection requested.")
            return _("Today's collection is under way or done.")


def wake_schedule() -> None:
    visit.request().app.state.asked.set()


def _last_days() -> list[date]:
    today = config.today()
    return [today - timedelta(days=back) for back in reversed(range(_DAYS))]
