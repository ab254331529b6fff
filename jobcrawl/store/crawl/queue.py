"""Putting runs on the queue, and taking off those whose day has gone.

Callers are the writer, or a crawl that has joined the writers and holds its platform's lock.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert

from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.sources.runs import (
    ATTEMPTS_A_RUN,
    COLLECTING_OR_COLLECTED,
    WAITING,
    Priority,
    RunState,
    is_time_for,
    priority_of,
)
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import locks, platforms, sources
from jobcrawl.store.tables.runs import attempts, runs
from jobcrawl.store.tables.sources import sources as sources_table

_UNDER_WAY = (RunState.RUNNING, RunState.STAGED)
_was_integrated = runs.c.seen.is_not(None)
is_listed_first = (runs.c.priority == Priority.AWAITS_DETAILS) & ~_was_integrated
"""Of a staged run: it has only the list, and is queued again for the details."""


def enqueue_day(db: Connection, now: datetime, platform: str | None = None) -> None:
    """Expire earlier days, then give each due source its run. Doing it twice is harmless."""
    expire(db, now)
    # Someone has asked, perhaps just after connecting, and no site has been troubled.
    only = [_is_waiting_on(platform)] if platform else []
    db.execute(update(runs).where(awaits_network(now), *only).values(not_before=now))
    enqueue(
        db, [each for each in sources.of_platform(db, platform) if each.is_due(now.date())], now
    )


def enqueue_on_schedule(db: Connection, now: datetime, daily_hour: int) -> None:
    """As enqueue_day, but before the daily hour only for the sources that missed yesterday."""
    expire(db, now)
    tried = (runs.c.run_date == now.date() - timedelta(days=1)) & (runs.c.attempts > 0)
    tried_yesterday = set(db.scalars(select(runs.c.source_id).where(tried)))
    due = [
        source
        for source in sources.find(db)
        if is_time_for(source, now, daily_hour, tried_yesterday=source.id in tried_yesterday)
    ]
    enqueue(db, due, now)


def enqueue(db: Connection, due: Iterable[JobSource], now: datetime) -> None:
    queued = set(db.scalars(select(runs.c.source_id).where(runs.c.run_date == now.date())))
    rows = [_new_run(source, now) for source in due if source.id not in queued]
    if rows:
        db.execute(insert(runs), rows)
    _retry_late(db, now)
    wait_out_downtime(db, now)


def enqueue_afresh(db: Connection, source: JobSource, now: datetime) -> bool:
    """Unpark a source and give today's run a full set of attempts, unless it is done."""
    if source.moved_to:
        return False
    source.parked_on = None
    sources.save(db, source)
    db.execute(update(runs).where(_is_under_way(source.id)).values(called_off=False))
    run = _new_run(source, now)
    statement = insert(runs).values(run)
    renewed = statement.on_conflict_do_update(
        index_elements=["source_id", "run_date"],
        set_={**run, "integrate_tries": 0, "called_off": False}
        | dict.fromkeys(("put_off_from", "coverage", "error")),
        where=runs.c.state.not_in(
            _UNDER_WAY if source.awaits_details() else COLLECTING_OR_COLLECTED
        ),
    )
    is_queued = db.scalar(renewed.returning(runs.c.id)) is not None
    wait_out_downtime(db, now)
    return is_queued


def cancel(db: Connection, source_id: int) -> None:
    waiting = (runs.c.source_id == source_id) & runs.c.state.in_(WAITING)
    keep_success(db, waiting)
    db.execute(update(runs).where(waiting).values(state=RunState.CANCELLED))
    db.execute(update(runs).where(_is_under_way(source_id)).values(called_off=True))


def enqueue_details(db: Connection, run_id: int, now: datetime) -> None:
    """For a run whose list has gone in without them. That cost it none of its attempts."""
    afresh = {"not_before": now, "attempts_left": ATTEMPTS_A_RUN, "integrate_tries": 0}
    wanted = update(runs).where(runs.c.id == run_id, ~runs.c.called_off)
    db.execute(wanted.values(state=RunState.QUEUED, **afresh))


def keep_success(
    db: Connection, which: ColumnElement[bool], retry_at: datetime | None = None
) -> bool:
    """A run whose list has gone in stays a success, whatever becomes of its details.

    They are tried again at `retry_at`, until when the run shows why they failed, or else on the
    next day. False if there is no such run.
    """
    outcome = ("coverage", "started_at", "finished_at", *(() if retry_at else ("error",)))
    listed = (attempts.c.run_id == runs.c.id) & (attempts.c.coverage != Coverage.FAILED)
    kept = db.execute(
        update(runs)
        .where(which, _was_integrated, listed)
        .values(state=RunState.QUEUED if retry_at else RunState.SUCCEEDED)
        .values(not_before=retry_at or attempts.c.started_at)
        .values({name: attempts.c[name] for name in outcome})
    )
    return kept.rowcount > 0


def count_first_runs(db: Connection, platform: str, now: datetime) -> int:
    """Today's unfinished runs of the sources that had never been collected."""
    firsts = select(func.count()).where(
        runs.c.run_date == now.date(),
        runs.c.state.in_([*WAITING, *_UNDER_WAY]),
        runs.c.priority.in_([Priority.NEVER_COLLECTED, Priority.AWAITS_DETAILS]),
        _is_on(platform),
    )
    return db.execute(firsts).scalar_one()


def has_list_staged_first(db: Connection, platform: str) -> bool:
    staged = exists().where(runs.c.state == RunState.STAGED, is_listed_first, _is_on(platform))
    return bool(db.scalar(select(staged)))


def wait_out_downtime(db: Connection, now: datetime, only: str | None = None) -> None:
    for platform, until in platforms.down_until(db, now).items():
        if only not in (None, platform):
            continue
        db.execute(
            update(runs)
            .where(_is_waiting_on(platform), runs.c.not_before < until)
            .values(
                not_before=until, put_off_from=func.coalesce(runs.c.put_off_from, runs.c.not_before)
            )
        )


def withdraw_downtime(db: Connection, platform: str, now: datetime) -> None:
    """Undo what a downtime that has been withdrawn did to the platform's runs."""
    db.execute(
        update(runs)
        .where(_is_waiting_on(platform), runs.c.put_off_from.is_not(None))
        .values(not_before=func.greatest(runs.c.put_off_from, now), put_off_from=None)
    )
    wait_out_downtime(db, now)


def expire(db: Connection, now: datetime) -> None:
    overdue = runs.c.state.in_(WAITING) & (runs.c.run_date < now.date())
    keep_success(db, overdue)
    expired = db.execute(
        update(runs)
        .where(overdue)
        .values(state=RunState.EXPIRED, coverage=Coverage.FAILED, finished_at=now)
        .returning(runs)
    )
    for run in sorted(expired, key=lambda run: run.run_date):
        source = sources.get(db, run.source_id)
        if source.last_run_date and source.last_run_date > run.run_date:
            continue  # A later day has been judged already.
        if not run.attempts:
            if run.put_off_from and run.not_before.date() > run.run_date:
                continue  # Downtime took the rest of its day, which says nothing of the source.
            if source.offline_since:
                continue
            source.record_untried(run.run_date, cause := run.error or Cause("never_started"))
            db.execute(update(runs).filter_by(id=run.id).values(error=cause))
        sources.close_day(db, source, run.run_date, now, normal=False)


def is_due(now: datetime) -> ColumnElement[bool]:
    return runs.c.state.in_(WAITING) & (runs.c.run_date == now.date()) & (runs.c.not_before <= now)


def awaits_network(now: datetime) -> ColumnElement[bool]:
    offline = select(sources_table.c.id).where(sources_table.c.offline_since.is_not(None))
    return runs.c.state.in_(WAITING) & (runs.c.not_before > now) & runs.c.source_id.in_(offline)


def platforms_with_work(db: Connection, now: datetime) -> list[str]:
    """Those with a run that is due, or one left running by a crawl that may have died."""
    query = (
        select(sources_table.c.platform)
        .join_from(runs, sources_table)
        .where(is_due(now) | (runs.c.state == RunState.RUNNING))
        .distinct()
    )
    return sorted(db.scalars(query))


def busiest_first(db: Connection, platforms: Sequence[str], now: datetime) -> list[str]:
    due = select(sources_table.c.platform).join_from(runs, sources_table).where(is_due(now))
    counts = Counter(db.scalars(due))
    return sorted(platforms, key=lambda platform: -counts[platform])


def lock_name(platform: str) -> str:
    return f"platform:{platform}"


def is_being_crawled(db: Connection, platform: str) -> bool:
    return locks.is_held(db, lock_name(platform))


def _retry_late(db: Connection, now: datetime) -> None:
    """A failed run that is worth another try today has its time in `not_before`."""
    is_worth_it = (runs.c.state == RunState.FAILED) & (runs.c.not_before > runs.c.finished_at)
    wanted = select(sources_table.c.id).filter_by(disabled_at=None, parked_on=None, moved_to=None)
    db.execute(
        update(runs)
        .where(is_worth_it, runs.c.run_date == now.date(), runs.c.not_before <= now)
        .where(runs.c.source_id.in_(wanted))
        .values(state=RunState.RETRYING, attempts_left=1)
    )


def _is_under_way(source_id: int) -> ColumnElement[bool]:
    return (runs.c.source_id == source_id) & runs.c.state.in_(_UNDER_WAY)


def _is_waiting_on(platform: str) -> ColumnElement[bool]:
    return runs.c.state.in_(WAITING) & _is_on(platform)


def _is_on(platform: str) -> ColumnElement[bool]:
    return runs.c.source_id.in_(select(sources_table.c.id).filter_by(platform=platform))


def _new_run(source: JobSource, now: datetime) -> dict[str, object]:
    return {
        "source_id": source.id,
        "run_date": now.date(),
        "state": RunState.QUEUED,
        "priority": priority_of(source),
        "not_before": now,
        "attempts_left": ATTEMPTS_A_RUN,
    }
