"""What happens to postings outside a listing: deadlines move and pass, and unseen ones go stale."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, partial

from sqlalchemy import ColumnElement, Connection, Select, delete, func, select, tuple_, update

from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.postings.posting import STALE_AFTER, EventType, JobPosting
from jobcrawl.domain.postings.reconciliation import Decision, extended
from jobcrawl.domain.sources.runs import WAITING, RunState
from jobcrawl.store import decisions, postings
from jobcrawl.store import sources as source_store
from jobcrawl.store.crawl import queue
from jobcrawl.store.tables.postings import postings as table
from jobcrawl.store.tables.postings import staged_deadlines
from jobcrawl.store.tables.runs import runs
from jobcrawl.store.tables.sources import sources

_BATCH = 5_000


def extend_deadlines(db: Connection, now: datetime, source_id: int | None = None) -> None:
    """Take in what postings' own addresses gave, before anything is closed by an older date."""
    taken = delete(staged_deadlines).returning(staged_deadlines)
    taken = taken.filter_by(source_id=source_id) if source_id else taken
    shown = {(r.source_id, r.source_job_id): r.deadline_at for r in sorted(db.execute(taken))}
    if shown:
        theirs = postings.load(db, tuple_(*table.c["source_id", "source_job_id"]).in_(shown))
        decided = (extended(each, shown[each.source_id, each.source_job_id]) for each in theirs)
        decisions.apply(db, list(filter(None, decided)), run_date=now.date(), now=now)


def close_past_deadlines(db: Connection, now: datetime) -> int:
    # A crawl that is under way may be about to report that the deadline has moved.
    about_to_report = select(runs.c.source_id).where(
        runs.c.run_date == now.date(),
        runs.c.state.in_([RunState.RUNNING, RunState.STAGED]) | queue.is_due(now),
    )
    overdue = (table.c.deadline_at <= now) & table.c.source_id.not_in(about_to_report)
    overdue &= postings.is_live  # Nothing can confirm a disabled source's deadline.
    waiting = select(runs.c.source_id).where(
        runs.c.run_date == now.date(), runs.c.state.in_(WAITING)
    )
    put_off = set(db.scalars(waiting))
    source = cache(partial(source_store.get, db))

    tried = select(runs.c.started_at).where(runs.c.attempts > 0, runs.c.run_date < now.date())
    run_days_since = _counter(db, tried)

    def close(posting: JobPosting, now: datetime) -> bool:
        was_read = source(posting.source_id).has_in_sight(posting.last_seen_at)
        return posting.close_by_deadline(
            now,
            is_in_sight=was_read and posting.source_id not in put_off,
            run_days_since=run_days_since(posting.source_id, posting.content.deadline_at or now),
        )

    return _sweep(db, overdue, close, EventType.CLOSED, now)


def mark_stale(db: Connection, now: datetime) -> int:
    never_whole = select(sources.c.id).where(
        sources.c.last_coverage.in_([Coverage.TRUNCATED, Coverage.DEGRADED])
    )
    is_never_missed = table.c.source_id.in_(never_whole) | table.c.kept_in_view
    unseen = is_never_missed & (table.c.last_seen_at <= now - STALE_AFTER)
    listed = select(runs.c.started_at).where(runs.c.state == RunState.SUCCEEDED)
    listings_since = _counter(db, listed)

    def mark(posting: JobPosting, now: datetime) -> bool:
        return posting.mark_stale(now, listings_since(posting.source_id, posting.last_seen_at))

    return _sweep(db, unseen & ~table.c.stale, mark, None, now)


def close_left_behind(db: Connection, now: datetime) -> int:
    is_left = table.c.removed_source_id.is_not(None)
    their_jobs = select(table.c.job_id).where(is_left, postings.is_open).correlate(None)
    is_read = table.c.source_id.in_(select(sources.c.id).filter_by(unwatched_since=None))
    copies = defaultdict(list)
    for copy in postings.load(db, table.c.job_id.in_(their_jobs), ~table.c.manual, is_read):
        copies[copy.job_id].append(copy)

    def close(posting: JobPosting, now: datetime) -> bool:
        return posting.close_with(copies[posting.job_id], now)

    return _sweep(db, is_left, close, EventType.CLOSED, now) if copies else 0


def _counter(db: Connection, starts: Select[datetime]) -> Callable[[int, datetime], int]:
    """Counts those of a source's runs that began after a moment."""

    @cache
    def of_source(source_id: int) -> Sequence[datetime]:
        return db.scalars(starts.where(runs.c.source_id == source_id).order_by("started_at")).all()

    return lambda source_id, since: len(of_source(source_id)) - bisect(of_source(source_id), since)


def _sweep(
    db: Connection,
    candidates: ColumnElement[bool],
    decide: Callable[[JobPosting, datetime], bool],
    event: EventType | None,
    now: datetime,
) -> int:
    touched_sources = set()
    count = after = 0
    while batch := postings.load(
        db, postings.is_open, candidates, table.c.id > after, limit=_BATCH
    ):
        decided = [
            Decision(each, event, before=each.content) for each in batch if decide(each, now)
        ]
        decisions.apply(db, decided, run_date=now.date(), now=now)
        touched_sources |= {each.posting.source_id for each in decided}
        count += len(decided)
        after = batch[-1].id or after
    still_open = select(func.count()).where(table.c.source_id == sources.c.id, postings.is_open)
    db.execute(
        update(sources)
        .where(sources.c.id.in_(touched_sources))
        .values(open_postings=still_open.scalar_subquery())
    )
    return count
