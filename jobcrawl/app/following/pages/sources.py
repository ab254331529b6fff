"""Sources, the buttons that manage them, and their runs."""

from contextlib import suppress
from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import Form, Response
from sqlalchemy import Connection

from jobcrawl import config, platforms
from jobcrawl.app import acting
from jobcrawl.app.accounts import view
from jobcrawl.app.following.service import followers, holds, moves, sources, status
from jobcrawl.app.following.service import platforms as platform_service
from jobcrawl.app.following.service.status import overview
from jobcrawl.app.following.wording import describe_silence
from jobcrawl.app.i18n import _
from jobcrawl.app.search.service import searching
from jobcrawl.app.web import forms
from jobcrawl.app.web.current import wake_schedule
from jobcrawl.app.web.errors import about
from jobcrawl.app.web.inputs import Back, Id, Line, Name, PathId
from jobcrawl.app.web.rendering import page, redirect
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.store import database

router = forms.router()

_DAYS = 30
_Action = Literal["disable", "enable", "collect", "accept", "stay"]


_DAYS_OF_ALL = 3
_DAYS_OF_ONE = 30


@router.get("/sources")
def list_sources() -> Response:
    days = _last_days()
    with view.reading() as db:
        standing, runs = overview(db), status.runs_since(db, days[0])
    return page(
        "following/list",
        overview=standing,
        silence=describe_silence(standing.sources),
        days=days,
        runs=runs,
        platforms=platforms.every(),
    )


@router.post("/sources/collect")
def collect_all(back: Back = "") -> Response:
    with database.writing() as db:
        sources.collect_all(db)
    wake_schedule()
    return redirect(back or "/sources", _("Collection requested."))


@router.get("/sources/{source_id}")
def show_source(source_id: PathId) -> Response:
    days = _last_days()
    with database.reading() as db, sources.view_of(db, source_id):
        source, standing = sources.get(db, source_id), overview(db)
        name, every = source.platform, standing.sources
        record = next(each for each in every if each["id"] == source_id)
        return page(
            "following/one",
            source=record,
            silence=describe_silence([record]),
            others=every,
            is_followed=followers.is_followed(db, source_id),
            move=standing.waiting_move(source_id),
            platform=next((each for each in platforms.every() if each.name == name), None),
            jobs=searching.count_at_source(db, source_id),
            left_on_board=searching.left_on_board(db, source_id),
            days=days,
            runs=status.runs_since(db, days[0], source_id)[source_id],
            log=sources.log(db, source_id),
            vanished=holds.vanished(db, source),
            changed=holds.changed(db, source),
        )


@router.post("/sources/{source_id}/rename")
@forms.refused_on(show_source)
def rename(source_id: PathId, label: Annotated[Name, Form()]) -> Response:
    with database.writing() as db:
        followers.managed(db, source_id)
        with about("label"):
            sources.edit(db, source_id, label=label)
    return redirect(f"/sources/{source_id}", _("Renamed."))


@router.get("/sources/{source_id}/remove")
def ask_to_remove(source_id: PathId) -> Response:
    with view.reading() as db:
        source, counts = sources.get(db, source_id), sources.preview_removal(db, source_id)
    return page("following/remove", source=source, counts=counts)


@router.post("/sources/{source_id}/remove")
def remove(source_id: PathId) -> Response:
    # A second click finds it gone, as was asked.
    with database.writing() as db, suppress(NotFoundError):
        sources.remove(db, source_id)
    return redirect("/sources", _("Removed."))


@router.get("/sources/{source_id}/permit")
def ask_for_permit(source_id: PathId) -> Response:
    acting.require_owner()
    with view.reading(as_operator=True) as db:
        source = sources.get(db, source_id)
    return page("following/permit", source=source, platform=platforms.get(source.platform))


@router.post("/sources/{source_id}/permit")
@forms.refused_on(ask_for_permit)
def permit(source_id: PathId, reason: Annotated[Line, Form()]) -> Response:
    with database.writing() as db:
        platform = followers.managed(db, source_id).platform
        with about("reason"):
            platform_service.permit(db, platform, reason)
    wake_schedule()
    return redirect(f"/sources/{source_id}", _("Collection requested."))


@router.post("/sources/{source_id}/allow")
def allow_host(source_id: PathId, host: Annotated[Name, Form()], back: Back = "") -> Response:
    with database.writing() as db:
        sources.edit(db, source_id, hosts=[host])
    wake_schedule()
    return redirect(back or f"/sources/{source_id}", _("Collection requested."))


@router.post("/sources/{source_id}/move")
@forms.refused_on(show_source)
def move(
    source_id: PathId, address: Annotated[Line, Form()], slug: Annotated[Line, Form()] = ""
) -> Response:
    acting.require_owner()
    with view.reading(as_operator=True) as db:
        sources.get(db, source_id)
    with about("address"):
        wanted = moves.address(address.strip(), slug)
        with database.writing() as db:
            outcome, old, new = moves.move(db, source_id, wanted)
    wake_schedule()
    if outcome is moves.Outcome.HELD:
        return redirect(f"/sources/{old.id}")
    said = {
        moves.Outcome.MOVED: _("Moved. Your saved jobs and notes have come along."),
        moves.Outcome.WAITING: _("The jobs move here as soon as this address has been read."),
        moves.Outcome.CALLED_OFF: _("The move is called off."),
        moves.Outcome.ALREADY_THERE: _("It is followed at that address already."),
    }
    return redirect(f"/sources/{new.id}", said[outcome])


@router.post("/sources/{source_id}/{action}")
def act(source_id: PathId, action: _Action, back: Back = "") -> Response:
    with database.writing() as db:
        outcome = _do(db, source_id, action)
    wake_schedule()
    return redirect(back or f"/sources/{source_id}", outcome)


def _do(db: Connection, source_id: int, action: _Action) -> str:
    """Says how things stand afterwards, which is as true of a second click."""
    match action:
        case "disable":
            sources.disable(db, source_id)
            return _("Paused. Its jobs are kept.")
        case "enable":
            sources.enable(db, source_id)
            return _("Resumed.")
        case "accept":
            sources.accept(db, source_id)
            if sources.get(db, source_id).changes.suspect_fields:
                return _("The next collection takes the changes.")
            return _("The jobs that vanished are now closed.")
        case "stay":
            if moves.call_off(db, source_id):
                return _("The move is called off.")
            return _("Its jobs are followed at the new address.")
        case "collect":
            if sources.collect(db, source_id):
                return _("Collection requested.")
            return _("Today's collection is under way or done.")


def _last_days() -> list[date]:
    today = config.today()
    return [today - timedelta(days=back) for back in reversed(range(_DAYS))]


@router.get("/runs")
def list_runs(source_id: Id | None = None, before: date = date.max) -> Response:
    days = _DAYS_OF_ONE if source_id else _DAYS_OF_ALL
    with view.reading(as_operator=True) as db:
        source = source_id and sources.get(db, source_id)
        runs, has_earlier = status.runs_before(db, before, days, source_id)
    earlier = {"before": runs[0]["run_date"]} if has_earlier else {}
    if earlier and source_id:
        earlier["source_id"] = source_id
    return page("following/runs", runs=runs, source=source, earlier=earlier)


@router.get("/runs/{run_id}")
def show_run(run_id: PathId) -> Response:
    with view.reading(as_operator=True) as db:
        return page("following/run", run=status.run_detail(db, run_id))
