"""Sources, their runs, and the buttons that manage them."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.registry import platforms
from jobcrawl.scheduling import on_demand
from jobcrawl.services import sources as service
from jobcrawl.services import status
from jobcrawl.store import database, sources
from jobcrawl.store.admin import removal
from jobcrawl.store.reading import activity, reports
from jobcrawl.store.tables.runs import RUN_COUNTS
from jobcrawl.web.inputs import Name, PathId
from jobcrawl.web.rendering import page, redirect

router = APIRouter()

_DAYS = 30
_ACTIONS: dict[str, Callable[[Connection, int], object]] = {
    "disable": service.disable,
    "enable": service.enable,
    "collect": service.collect,
    "accept": service.accept,
}
_OUTCOMES = {
    "add": "Added.",
    "add-nothing": "This source was there already.",
    "disable": "Disabled. Its postings are kept.",
    "enable": "Enabled.",
    "rename": "Renamed.",
    "collect": "Asked for a new collection.",
    "collect-nothing": "Today's run is under way or has succeeded.",
    "accept": "Accepted: misses count from the next run.",
    "accept-nothing": "Nothing is held.",
}


@router.get("/sources")
def list_sources() -> Response:
    days = _last_days()
    with database.reading() as db:
        records = [reports.source_record(source) for source in sources.find(db)]
        runs = activity.runs_since(db, days[0])
        findings = status.findings(db, config.now())
        under_way = activity.under_way(db, config.now())
    troubled = {each["source_id"] for each in findings}
    records.sort(key=lambda each: (each["id"] not in troubled, each["status"] == "disabled"))
    return page(
        "sources",
        sources=records,
        days=days,
        runs=runs,
        findings=findings,
        under_way=under_way,
        platforms=platforms.every(),
    )


@router.get("/sources/{source_id}")
def show_source(source_id: PathId, did: Name = "") -> Response:
    days = _last_days()
    with database.reading() as db:
        platform = sources.get_crawled(db, source_id).platform
        found = status.findings(db, config.now())
        return page(
            "source",
            source=reports.source_detail(db, source_id),
            days=days,
            runs=activity.runs_since(db, days[0], source_id)[source_id],
            findings=[each for each in found if each["source_id"] == source_id],
            notices=[p.capabilities.notice for p in platforms.every() if p.name == platform],
            progress=activity.under_way(db, config.now()).get(source_id),
            outcome=_OUTCOMES.get(did),
        )


@router.post("/sources/{source_id}/rename")
def rename(source_id: PathId, label: Annotated[Name, Form()]) -> Response:
    with database.writing() as db:
        service.edit(db, source_id, label=label)
    return report(source_id, "rename", had_effect=True)


@router.get("/sources/{source_id}/remove")
def ask_to_remove(source_id: PathId) -> Response:
    with database.reading() as db:
        source, counts = sources.get_crawled(db, source_id), removal.preview(db, source_id)
    return page("source_remove", source=source, counts=counts)


@router.post("/sources/{source_id}/remove")
def remove(source_id: PathId) -> Response:
    # A second click finds it gone, as was asked.
    with database.writing() as db, suppress(NotFoundError):
        service.remove(db, source_id)
    return redirect("/sources")


@router.post("/sources/{source_id}/{action}")
def act(
    request: Request, source_id: PathId, action: Literal["disable", "enable", "collect", "accept"]
) -> Response:
    with database.writing() as db:
        outcome = _ACTIONS[action](db, source_id)
        platform = sources.get(db, source_id).platform
    if action in ("enable", "collect"):
        collect_here(request, {platform})
    return report(source_id, action, had_effect=bool(outcome))


@router.get("/runs/{run_id}")
def show_run(run_id: PathId) -> Response:
    with database.reading() as db:
        return page("run", run=activity.run_detail(db, run_id), counts=RUN_COUNTS)


def collect_here(request: Request, platform_names: set[str]) -> None:
    if request.app.state.collects:
        on_demand.collect_soon(platform_names)


def report(source_id: int, action: str, *, had_effect: bool) -> Response:
    return redirect(f"/sources/{source_id}?did={action}{'' if had_effect else '-nothing'}")


def _last_days() -> list[date]:
    today = config.today()
    return [today - timedelta(days=back) for back in reversed(range(_DAYS))]
