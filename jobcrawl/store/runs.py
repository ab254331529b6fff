"""What the runs and their saved stats say about the sources and the schedule."""

from collections import defaultdict
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Integer, case, func, select

from jobcrawl.domain.errors import NotFoundError
from jobcrawl.domain.facts.deadline import DeadlineState
from jobcrawl.domain.sources.health import Tally
from jobcrawl.domain.sources.runs import RunState
from jobcrawl.domain.sources.state import LatestRun
from jobcrawl.store import reports
from jobcrawl.store.crawl import queue
from jobcrawl.store.database import Record
from jobcrawl.store.tables.base import has_id
from jobcrawl.store.tables.runs import attempt_stats, attempts, runs
from jobcrawl.store.tables.sources import sources

_TALLIES_KEPT = 90
_name = attempt_stats.c.name

Tallies = dict[int, dict[str, list[Tally]]]
"""By source id, then by what was counted; newest first."""


def run_detail(db: Connection, run_id: int) -> Record:
    found = reports.runs_with_stats(db, reports.runs_query(db).where(has_id(runs, run_id)))
    if not found:
        raise NotFoundError(f"there is no run {run_id}; see `jobcrawl runs`")
    return found[0]


def runs_since(
    db: Connection, first_day: date, source_id: int | None = None
) -> dict[int, dict[date, Record]]:
    """By source, then by day. A source with no run has an empty entry."""
    found: dict[int, dict[date, Record]] = defaultdict(dict)
    query = reports.runs_query(db, source_id).where(runs.c.run_date >= first_day)
    for run in reports.stream(db, query):
        found[run["source_id"]][run["run_date"]] = run
    return found


def runs_before(
    db: Connection, end: date, days: int, source_id: int | None = None
) -> tuple[list[Record], bool]:
    """Those of the last days that have any, oldest first, and whether there are earlier ones."""
    query = reports.runs_query(db, source_id).where(runs.c.run_date < end)
    dates = query.with_only_columns(runs.c.run_date).distinct().order_by(None)
    latest = db.scalars(dates.order_by(runs.c.run_date.desc()).limit(days + 1)).all()
    shown = query.where(runs.c.run_date.in_(latest[:days]))
    return list(reports.stream(db, shown)), len(latest) > days


def latest_runs(db: Connection, today: date) -> dict[int, LatestRun]:
    """By source: today's run, or one of an earlier day that is still being read."""
    is_current = (runs.c.run_date == today) | (runs.c.state == RunState.RUNNING)
    query = select(*runs.c["source_id", "state", "not_before"]).where(is_current)
    return {source_id: LatestRun(*run) for source_id, *run in db.execute(query.order_by(runs.c.id))}


def under_way(db: Connection, now: datetime) -> dict[int, Record]:
    """By source: the runs that are due, being read or being saved, and how far each has come."""

    def counted(name: str) -> Any:
        latest = (attempts.c.run_id == runs.c.id) & (attempts.c.number == runs.c.attempts)
        value = (
            select(attempt_stats.c.value)
            .join_from(attempt_stats, attempts)
            .where(latest, attempt_stats.c.name == name)
        )
        return func.coalesce(value.scalar_subquery(), 0).cast(Integer)

    query = select(
        *runs.c["source_id", "state"],
        counted("list/rows").label("rows"),
        counted("details/fetched").label("details"),
    ).where(queue.is_due(now) | runs.c.state.in_((RunState.RUNNING, RunState.STAGED)))
    return {run["source_id"]: run for run in reports.stream(db, query)}


def count_runs(db: Connection, state: str) -> int:
    return db.execute(select(func.count()).where(runs.c.state == state)).scalar_one()


def progress(db: Connection, day: date) -> list[tuple[str, int, int]]:
    """Each platform, how many of its runs that day have been crawled, and how many it has."""
    crawled = func.count().filter(
        runs.c.state.not_in((RunState.QUEUED, RunState.RUNNING)),
        (runs.c.state != RunState.STAGED) | ~queue.is_listed_first,
    )
    query = (
        select(sources.c.platform, crawled, func.count())
        .join_from(runs, sources)
        .where(runs.c.run_date == day)
        .group_by(sources.c.platform)
        .order_by(sources.c.platform)
    )
    return [(platform, done, total) for platform, done, total in db.execute(query)]


def stat_totals(db: Connection, day: date) -> list[tuple[str, str, float]]:
    """Platform, name and sum of each stat of that day's attempts."""
    query = (
        select(sources.c.platform, attempt_stats.c.name, func.sum(attempt_stats.c.value))
        .select_from(attempt_stats.join(attempts).join(runs).join(sources))
        .where(runs.c.run_date == day)
        .group_by(sources.c.platform, attempt_stats.c.name)
    )
    return [(platform, name, total) for platform, name, total in db.execute(query)]


def field_tallies(db: Connection) -> Tallies:
    has_deadline = (DeadlineState.DATED, DeadlineState.OPEN_ENDED)
    return _tallies(
        db,
        case((_name.startswith("deadlines/"), "deadline"), else_=func.split_part(_name, "/", 3)),
        read=_name.startswith("fields/read/") | _name.in_(f"deadlines/{s}" for s in has_deadline),
        missing=_name.startswith("fields/missing/")
        | (_name == f"deadlines/{DeadlineState.UNPARSED}"),
    )


def detail_tallies(db: Connection) -> dict[int, list[Tally]]:
    tallies = _tallies(
        db,
        func.split_part(_name, "/", 1),
        read=_name == "details/fetched",
        missing=_name == "details/failed",
    )
    return {source_id: each["details"] for source_id, each in tallies.items()}


def set_aside_sources(db: Connection) -> set[int]:
    """Those whose latest judged run was set aside."""
    latest = (runs.c.source_id == sources.c.id) & (runs.c.run_date == sources.c.last_run_date)
    query = select(sources.c.id).where(latest, runs.c.state == RunState.SET_ASIDE)
    return set(db.scalars(query))


def last_activity(db: Connection) -> datetime | None:
    """When a run last began or ended; failing that, when the first was queued."""
    # A run that no crawl came for ends at midnight, which is no sign of life.
    was_left = (runs.c.state == RunState.EXPIRED) & runs.c.put_off_from.is_(None)
    latest = func.max(func.greatest(runs.c.started_at, case((~was_left, runs.c.finished_at))))
    moment: datetime | None = db.scalar(select(func.coalesce(latest, func.min(runs.c.not_before))))
    return moment


def due_since(db: Connection, now: datetime) -> datetime | None:
    """Since when a run has been due on a platform that nothing is crawling."""
    busy = select(sources.c.platform).join_from(runs, sources).correlate(None)
    busy = busy.where(runs.c.state == RunState.RUNNING)
    return _earliest(db, runs.c.not_before, queue.is_due(now) & sources.c.platform.not_in(busy))


def running_since(db: Connection) -> datetime | None:
    return _earliest(db, runs.c.started_at, runs.c.state == RunState.RUNNING)


def staged_since(db: Connection) -> datetime | None:
    return _earliest(db, runs.c.finished_at, runs.c.state == RunState.STAGED)


def _earliest(
    db: Connection, column: ColumnElement[datetime], condition: ColumnElement[bool]
) -> datetime | None:
    return db.scalar(select(func.min(column)).select_from(runs.join(sources)).where(condition))


def _tallies(
    db: Connection,
    subject: ColumnElement[str],
    *,
    read: ColumnElement[bool],
    missing: ColumnElement[bool],
) -> Tallies:
    counted = (
        select(runs.c.source_id, subject.label("subject"), runs.c.run_date)
        .add_columns(attempt_stats.c.value, read.label("is_read"))
        .select_from(attempt_stats.join(attempts).join(runs))
        .where(read | missing, runs.c.state == RunState.SUCCEEDED)
        .where(attempts.c.number == runs.c.attempts)
        .subquery()
    )
    series = counted.c["source_id", "subject"]
    total = func.sum(counted.c.value)
    age = func.row_number().over(partition_by=series, order_by=counted.c.run_date.desc())
    by_run = (
        select(*series, counted.c.run_date, age.label("age"))
        .add_columns(total.filter(counted.c.is_read).label("read"))
        .add_columns(total.filter(~counted.c.is_read).label("missing"))
        .group_by(*series, counted.c.run_date)
        .subquery()
    )
    tallies: Tallies = defaultdict(lambda: defaultdict(list))
    for row in db.execute(select(by_run).where(by_run.c.age <= _TALLIES_KEPT).order_by("age")):
        tally = Tally(row.run_date, int(row.read or 0), int(row.missing or 0))
        tallies[row.source_id][row.subject].append(tally)
    return tallies
