"""An attempt at a run, from its claim to its end.

A caller must be the writer to fail one, and may otherwise be one of several.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import Connection, Row, case, delete, func, select, true, update
from sqlalchemy.dialects.postgresql import insert

from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.crawl.failures import CollectionError, FailureKind, HostPaused
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.sources.runs import (
    OFFLINE_PAUSE,
    WAITING,
    AttemptResult,
    Priority,
    RunState,
    next_attempt_at,
    seems_offline,
)
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import evidence, sources
from jobcrawl.store.crawl import known, queue, staging
from jobcrawl.store.tables.base import as_table
from jobcrawl.store.tables.runs import attempt_stats, attempts, runs
from jobcrawl.store.tables.sources import sources as sources_table

Run = Row[*tuple[Any, ...]]


@dataclass(frozen=True)
class Attempt:
    id: int
    run_id: int
    source_id: int
    run_date: date


def due(
    db: Connection, platform: str, source_id: int | None, now: datetime
) -> Iterator[tuple[Run, JobSource]]:
    """The platform's due runs, in their turn. The first is nearly always the one that is taken."""
    queue.wait_out_downtime(db, now, platform)
    query = (
        select(*runs.c["id", "source_id", "run_date", "attempts", "attempts_left", "error"])
        .join(sources_table)
        .where(queue.is_due(now), sources_table.c.platform == platform)
        .order_by(runs.c.priority, runs.c.id)
    )
    query = query.where(runs.c.source_id == source_id) if source_id else query
    if first := db.execute(query.limit(1)).first():
        yield first, sources.get(db, first.source_id)
        by_id = {source.id: source for source in sources.of_platform(db, platform)}
        yield from ((run, by_id[run.source_id]) for run in db.execute(query.offset(1)).all())


def begin(db: Connection, run: Run, now: datetime) -> Attempt:
    """Only the holder of the platform's lock may."""
    number = run.attempts + 1
    _update_run(
        db,
        run.id,
        state=RunState.RUNNING,
        attempts=number,
        attempts_left=run.attempts_left - 1,
        started_at=now,
        put_off_from=None,
    )
    begun = insert(attempts).values(run_id=run.id, number=number, started_at=now)
    attempt_id = db.execute(begun.returning(attempts.c.id)).scalar_one()
    return Attempt(attempt_id, run.id, run.source_id, run.run_date)


def is_wanted(db: Connection, attempt: Attempt) -> bool:
    """False, with its staged rows cleared, where the user has removed its source meanwhile."""
    if db.scalar(select(runs.c.id).where(runs.c.id == attempt.run_id)):
        return True
    staging.clear(db, attempt.run_id)
    return False


def finish(
    db: Connection,
    attempt: Attempt,
    result: AttemptResult,
    stats: Mapping[str, float],
    now: datetime,
) -> None:
    if isinstance(result.failure, HostPaused):
        source = sources.get(db, attempt.source_id)
        source.note_put_off(attempt.run_date, result.failure.cause)
        sources.save(db, source)
        _put_off(db, attempt, result.failure.cause, result.failure.until)
        return
    if result.failure and _notes_offline(db, attempt, result.failure, now):
        _put_off(db, attempt, Cause("offline", detail=result.failure), now + OFFLINE_PAUSE)
        return
    save_stats(db, attempt.id, stats)
    if result.reply:
        evidence.keep(db, attempt.source_id, result.reply, now)
    staging.save_deadlines(db, attempt.source_id, result.answers)
    if result.failure:
        _fail(db, attempt, result.failure, now)
        return
    if result.cached_list:
        known.save_cached_list(db, attempt.source_id, attempt.id, result.cached_list)
    if result.layout:
        known.save_layout(db, attempt.source_id, result.layout)
    if result.awaits_details:
        _update_run(db, attempt.run_id, priority=Priority.AWAITS_DETAILS)
    staging.save_listing(db, attempt.run_id, result)
    _end(db, attempt, RunState.STAGED, result.coverage, result.caveat, now)


def bury_dead(db: Connection, platform: str, now: datetime) -> None:
    """Fail what an earlier holder of the platform's lock left running, and retry it at once."""
    dead = (
        select(attempts.c.id, runs.c.id, runs.c.source_id, runs.c.run_date)
        .select_from(attempts.join(runs).join(sources_table))
        .where(
            runs.c.state == RunState.RUNNING,
            attempts.c.number == runs.c.attempts,
            sources_table.c.platform == platform,
        )
    )
    for row in db.execute(dead).all():
        interrupt(db, Attempt(*row), Cause("crawl_died"), now)


def interrupt(db: Connection, attempt: Attempt, cause: str, now: datetime) -> None:
    """Fail an attempt for a reason of our own. The site did nothing to back off from."""
    if cause == Cause("crawl_stopped", reason="shutdown"):  # Restarting must not end the day.
        _update_run(db, attempt.run_id, attempts_left=func.greatest(runs.c.attempts_left, 1))
    _fail(db, attempt, CollectionError(cause), now)
    is_retrying = (runs.c.id == attempt.run_id) & runs.c.state.in_(WAITING)
    db.execute(update(runs).where(is_retrying).values(not_before=now))


def save_stats(db: Connection, attempt_id: int, stats: Mapping[str, float]) -> None:
    """Saves nothing for an attempt that has gone with its source."""
    given = as_table(
        attempt_stats.c["name", "value"], [(name, float(stats[name])) for name in stats]
    )
    held = select(attempts.c.id).where(attempts.c.id == attempt_id)
    attempt = held.with_for_update(read=True, key_share=True).subquery()
    rows = select(attempt.c.id, *given.c).join_from(attempt, given, true())
    saved = insert(attempt_stats).from_select(attempt_stats.c.keys(), rows)
    db.execute(
        saved.on_conflict_do_update(
            index_elements=["attempt_id", "name"], set_={"value": saved.excluded.value}
        )
    )


def _fail(db: Connection, attempt: Attempt, error: CollectionError, now: datetime) -> None:
    staging.clear(db, attempt.run_id)
    run = db.execute(select(runs).where(runs.c.id == attempt.run_id)).one()
    retry_at = None if run.called_off else next_attempt_at(error, run.attempts_left, now)
    # Its day is judged when its attempts are spent, whatever later tries may bring.
    state = RunState.RETRYING if retry_at and run.attempts_left else RunState.FAILED
    _end(db, attempt, state, Coverage.FAILED, error.cause, now)
    _update_run(db, attempt.run_id, not_before=retry_at or run.not_before)
    if queue.keep_success(db, runs.c.id == run.id, retry_at if run.attempts_left else None):
        return  # The source has been read today, and only details are lacking.
    source = sources.get(db, attempt.source_id)
    source.record_failure(attempt.run_date, error.kind, error.cause)
    if state is RunState.RETRYING:
        sources.save(db, source)
    elif error.kind is FailureKind.PERMANENT:
        sources.park(db, source, attempt.run_date, now)
    else:
        sources.close_day(db, source, attempt.run_date, now, normal=False)


def _notes_offline(db: Connection, attempt: Attempt, error: CollectionError, now: datetime) -> bool:
    source = sources.get(db, attempt.source_id)
    others = [each for each in sources.find(db) if each.id != source.id]
    if not seems_offline(source, error, others, now):
        return False
    source.offline_since = source.offline_since or now
    sources.save(db, source)
    return True


def _put_off(db: Connection, attempt: Attempt, cause: Cause, until: datetime) -> None:
    """As if the attempt had never been made."""
    staging.clear(db, attempt.run_id)
    db.execute(delete(attempt_stats).where(attempt_stats.c.attempt_id == attempt.id))
    db.execute(delete(attempts).where(attempts.c.id == attempt.id))
    _update_run(
        db,
        attempt.run_id,
        state=case((runs.c.called_off, RunState.CANCELLED), else_=RunState.QUEUED),
        attempts=runs.c.attempts - 1,
        attempts_left=runs.c.attempts_left + 1,
        not_before=until,
        error=cause,
    )
    queue.keep_success(db, (runs.c.id == attempt.run_id) & runs.c.called_off)


def _end(
    db: Connection,
    attempt: Attempt,
    state: RunState,
    coverage: Coverage,
    error: str | None,
    now: datetime,
) -> None:
    outcome = {"coverage": coverage, "error": error, "finished_at": now}
    db.execute(update(attempts).where(attempts.c.id == attempt.id).values(outcome))
    _update_run(db, attempt.run_id, state=state, **outcome)


def _update_run(db: Connection, run_id: int, **values: object) -> None:
    db.execute(update(runs).where(runs.c.id == run_id).values(values))
