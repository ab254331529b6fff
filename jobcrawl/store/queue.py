"""Putting runs on the queue, and taking off those whose day has gone. Callers are the writer."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, select, update
from sqlalchemy.dialects.postgresql import insert

from jobcrawl.domain.coverage import Coverage
from jobcrawl.domain.failures import FailureKind
from jobcrawl.domain.runs import (
    ATTEMPTS_A_RUN,
    COLLECTING_OR_COLLECTED,
    WAITING,
    RunState,
    priority_of,
)
from jobcrawl.domain.source import JobSource
from jobcrawl.store import health, sources
from jobcrawl.store.tables.runs import runs
from jobcrawl.store.tables.sources import sources as sources_table


def enqueue_day(db: Connection, now: datetime, platform: str | None = None) -> None:
    """Expire earlier days, then give each due source its run. Doing it twice is harmless."""
    expire(db, now)
    enqueue(
        db, [each for each in sources.of_platform(db, platform) if each.is_due(now.date())], now
    )


def enqueue(db: Connection, due: Iterable[JobSource], now: datetime) -> None:
    queued = set(db.scalars(select(runs.c.source_id).where(runs.c.run_date == now.date())))
    rows = [_new_run(source, now) for source in due if source.id not in queued]
    if rows:
        db.execute(insert(runs), rows)


def enqueue_afresh(db: Connection, source: JobSource, now: datetime) -> bool:
    """Unpark a source and give today's run a full set of attempts, unless it has succeeded."""
    source.parked_on = None
    sources.save(db, source)
    run = _new_run(source, now)
    statement = insert(runs).values(run)
    renewed = statement.on_conflict_do_update(
        index_elements=["source_id", "run_date"],
        set_={**run, "integrate_failures": 0},
        where=runs.c.state.not_in(COLLECTING_OR_COLLECTED),
    )
    return db.scalar(renewed.returning(runs.c.id)) is not None


def cancel(db: Connection, source_id: int) -> None:
    waiting = (runs.c.source_id == source_id) & runs.c.state.in_(WAITING)
    db.execute(update(runs).where(waiting).values(state=RunState.CANCELLED))


def expire(db: Connection, now: datetime) -> None:
    overdue = runs.c.state.in_(WAITING) & (runs.c.run_date < now.date())
    expired = db.execute(
        update(runs)
        .where(overdue)
        .values(state=RunState.EXPIRED, coverage=Coverage.FAILED, finished_at=now)
        .returning(runs.c.run_date, runs.c.source_id, runs.c.error, runs.c.attempts)
    )
    for run in sorted(expired, key=lambda run: run.run_date):
        source = sources.get(db, run.source_id)
        if source.last_run_date and source.last_run_date > run.run_date:
            continue  # A later day has been judged already.
        if not run.attempts:
            cause = run.error or "the run was never started"
            source.record_failure(run.run_date, FailureKind.TRANSIENT, cause)
        health.close_day(db, source, run.run_date, now, normal=False)


def is_due(now: datetime) -> ColumnElement[bool]:
    return runs.c.state.in_(WAITING) & (runs.c.run_date == now.date()) & (runs.c.not_before <= now)


def platforms_with_work(db: Connection, now: datetime) -> list[str]:
    """Those with a run that is due, or one left running by a crawl that may have died."""
    query = (
        select(sources_table.c.platform)
        .join_from(runs, sources_table)
        .where(is_due(now) | (runs.c.state == RunState.RUNNING))
        .distinct()
    )
    return sorted(db.scalars(query))


def _new_run(source: JobSource, now: datetime) -> dict[str, object]:
    return {
        "source_id": source.id,
        "run_date": now.date(),
        "state": RunState.QUEUED,
        "priority": priority_of(source),
        "not_before": now,
        "attempts_left": ATTEMPTS_A_RUN,
    }
