"""What the runs and their saved stats say about the sources and the schedule."""

from collections import defaultdict
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, case, func, select

from jobcrawl.domain.fields.deadline import DeadlineState
from jobcrawl.domain.sources.runs import RunState
from jobcrawl.domain.sources.symptoms import Tally
from jobcrawl.store.crawl import queue
from jobcrawl.store.tables.runs import attempt_stats, attempts, runs
from jobcrawl.store.tables.sources import sources

_TALLIES_KEPT = 90
_name = attempt_stats.c.name

Tallies = dict[int, dict[str, list[Tally]]]
"""By source id, then by what was counted; newest first."""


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
    latest = func.max(func.greatest(runs.c.started_at, runs.c.finished_at))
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
