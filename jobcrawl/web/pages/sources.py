"""Sources, their runs, and the buttons that manage them."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.registry import platforms
from jobcrawl.services import platforms as platform_service
from jobcrawl.services import sources as service
from jobcrawl.services import status
from jobcrawl.store import database, sources
from jobcrawl.store.reading import activity, reports
from jobcrawl.store.tables.runs import RUN_COUNTS
from jobcrawl.web.inputs import Name, NewSource, PathId
from jobcrawl.web.rendering import page, redirect

router = APIRouter()

_DAYS = 30
_ACTIONS: dict[str, Callable[[Connection, int], object]] = {
    "disable": service.disable,
    "enable": service.enable,
    "collect": service.collect,
    "accept": service.accept,
}
_WHO_COLLECTS = "`jobcrawl up` collects it shortly; so does `jobcrawl run`."
_OUTCOMES = {
    "add": f"Added, and queued for today. {_WHO_COLLECTS}",
    "add-nothing": "This source was there already.",
    "disable": "Disabled. Its postings are kept.",
    "enable": "Enabled.",
    "collect": f"Queued. {_WHO_COLLECTS}",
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
    troubled = {each["source_id"] for each in findings}
    records.sort(key=lambda each: (each["id"] not in troubled, each["status"] == "disabled"))
    return page(
        "sources",
        sources=records,
        days=days,
        runs=runs,
        findings=findings,
        platforms=platforms.every(),
    )


@router.get("/sources/new")
def source_form(platform: Name) -> Response:
    categories = platform_service.categories(platform)
    return page("source_form", platform=platforms.get(platform), categories=categories)


@router.post("/sources")
def add_source(given: Annotated[NewSource, Form()]) -> Response:
    wanted = given.resolve()
    with database.writing() as db:
        source, is_new = service.register(db, wanted)
    return _report(source.id, "add", had_effect=is_new)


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
            outcome=_OUTCOMES.get(did),
        )


@router.post("/sources/{source_id}/{action}")
def act(source_id: PathId, action: Literal["disable", "enable", "collect", "accept"]) -> Response:
    with database.writing() as db:
        outcome = _ACTIONS[action](db, source_id)
    return _report(source_id, action, had_effect=bool(outcome))


@router.get("/runs/{run_id}")
def show_run(run_id: PathId) -> Response:
    with database.reading() as db:
        return page("run", run=activity.run_detail(db, run_id), counts=RUN_COUNTS)


def _report(source_id: int, action: str, *, had_effect: bool) -> Response:
    return redirect(f"/sources/{source_id}?did={action}{'' if had_effect else '-nothing'}")


def _last_days() -> list[date]:
    today = config.today()
    return [today - timedelta(days=back) for back in reversed(range(_DAYS))]
