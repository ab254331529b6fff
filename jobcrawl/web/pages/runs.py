"""The daily collections."""

from datetime import date

from fastapi import APIRouter, Response

from jobcrawl.store import database, sources
from jobcrawl.store.reading import activity
from jobcrawl.web.inputs import Id, PathId
from jobcrawl.web.rendering import page

router = APIRouter(prefix="/runs")

_DAYS_OF_ALL = 3
_DAYS_OF_ONE = 30


@router.get("")
def list_runs(source_id: Id | None = None, before: date = date.max) -> Response:
    days = _DAYS_OF_ONE if source_id else _DAYS_OF_ALL
    with database.reading() as db:
        source = source_id and sources.get(db, source_id)
        runs, has_earlier = activity.runs_before(db, before, days, source_id)
    earlier = {"before": runs[0]["run_date"]} if has_earlier else {}
    if earlier and source_id:
        earlier["source_id"] = source_id
    return page("sources/runs", runs=runs, source=source, earlier=earlier)


@router.get("/{run_id}")
def show_run(run_id: PathId) -> Response:
    with database.reading() as db:
        return page("sources/run", run=activity.run_detail(db, run_id))
