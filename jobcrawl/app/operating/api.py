"""Runs, /healthz, and /metrics for Prometheus."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.accounts import view
from jobcrawl.app.operating.service import status
from jobcrawl.app.web.inputs import OfSource, Page, PathId
from jobcrawl.domain.sources.runs import WAITING, RunState
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import database
from jobcrawl.store.database import Record

router = APIRouter(tags=["history"])

monitoring = APIRouter()

_OF_A_SOURCE: dict[str, tuple[str, Callable[[JobSource], float]]] = {
    "healthy": (
        "1 if its last judged day was normal, and the schedule has not stalled.",
        lambda s: s.health.label == "healthy",
    ),
    "broken": ("1 while it is broken.", lambda s: s.health.broken),
    "open_postings": ("Its open postings.", lambda s: s.open_postings),
    "last_success_timestamp_seconds": (
        "When its last successful collection began; 0 if there was none.",
        lambda s: s.last_success_at.timestamp() if s.last_success_at else 0,
    ),
}
# Each is a sum of the crawl stats that match. A group in the pattern becomes a label.
_OF_A_PLATFORM = {
    "requests": ("Requests sent", re.compile("downloader/request_count")),
    "replies": ("Replies", re.compile("downloader/response_status_count/(?P<status>.+)")),
    "policy_refusals": ("Requests and replies refused", re.compile("policy/refused/(?P<cause>.+)")),
    "rows": ("Rows listed", re.compile("list/rows")),
    "attempts": ("Attempts ended", re.compile("coverage/(?P<coverage>.+)")),
    "crawl_duration_seconds": ("Time spent crawling", re.compile("elapsed_time_seconds")),
}


@router.get("/runs")
def list_runs(wanted: Annotated[OfSource, Query()]) -> Page:
    """As `jobcrawl runs --json`."""
    with view.reading(as_operator=True) as db:
        query = wanted.narrow(status.runs_query(db, wanted.source_id))
        return wanted.of_records(status.with_stats(db, query))


@router.get("/runs/{run_id}")
def show_run(run_id: PathId) -> Record:
    """A run with its attempts and their crawl stats."""
    with view.reading(as_operator=True) as db:
        return status.run_detail(db, run_id)


@monitoring.api_route("/healthz", methods=["GET", "HEAD"])
def health() -> dict[str, str]:
    with database.reading() as db:
        stall = status.stall(db, config.now())
    if stall:
        raise HTTPException(503, f"the schedule has stalled: {stall.what} for too long")
    return {"status": "ok"}


@monitoring.get("/metrics")
def metrics() -> Response:
    acting.require_owner()
    return Response(generate_latest(_Figures()), media_type=CONTENT_TYPE_PLAIN_0_0_4)


class _Figures(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        with database.reading() as db:
            active = status.active_sources(db)
            unfinished = (*WAITING, RunState.RUNNING, RunState.STAGED)
            depths = {state: status.count_runs(db, state) for state in unfinished}
            totals = status.stat_totals(db, config.today())
            is_stalled = status.stall(db, config.now()) is not None

        gauge = _gauge("schedule_stalled", "1 while the schedule has stalled.")
        gauge.add_metric([], is_stalled)
        yield gauge

        for name, (meaning, read) in _OF_A_SOURCE.items():
            gauge = _gauge(f"source_{name}", meaning, "source_id", "platform", "label")
            for source in active:
                # Only a schedule that runs judges days, so without one the last verdict is stale.
                value = 0 if is_stalled and name == "healthy" else read(source)
                gauge.add_metric([str(source.id), source.platform, source.label], value)
            yield gauge

        gauge = _gauge("queue_depth", "Runs that are not finished.", "state")
        for state, depth in depths.items():
            gauge.add_metric([state], depth)
        yield gauge

        for name, (meaning, stat) in _OF_A_PLATFORM.items():
            gauge = _gauge(name, f"{meaning} in today's runs.", "platform", *stat.groupindex)
            for platform, counted, total in totals:
                if found := stat.fullmatch(counted):
                    gauge.add_metric([platform, *found.groups()], total)
            yield gauge


def _gauge(name: str, meaning: str, *labels: str) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"jobcrawl_{name}", meaning, labels=labels)
