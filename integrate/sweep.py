"""What time alone does to postings: deadlines pass, and unseen ones go stale."""

from collections.abc import Callable
from datetime import datetime
from functools import cache, partial

from sqlalchemy import ColumnElement, Connection, func, select, update

from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.postings.events import EventType
from jobcrawl.domain.postings.posting import STALE_AFTER, JobPosting
from jobcrawl.domain.postings.reconciliation import Decision
from jobcrawl.domain.sources.runs import WAITING, RunState
from jobcrawl.store import postings
from jobcrawl.store import sources as source_store
from jobcrawl.store.crawl import queue
from jobcrawl.store.integrate import decisions
from jobcrawl.store.tables.postings import postings as table
from jobcrawl.store.tables.runs import runs
from jobcrawl.store.tables.sources import sources

_BATCH = 5_000


def close_past_deadlines(db: Connection, now: datetime) -> int:
    # A crawl that is under way may be about to report that the deadline has moved.
    about_to_report = select(runs.c.source_id).where(
        runs.c.run_date == now.date(),
        runs.c.state.in_([RunState.RUNNING, RunState.STAGED]) | queue.is_due(now),
    )
    overdue = (table.c.deadline_at <= now) & table.c.source_id.not_in(about_to_report)
    waiting = select(runs.c.source_id).where(
        runs.c.run_date == now.date(), runs.c.state.in_(WAITING)
    )
    put_off = set(db.scalars(waiting))
    source = cache(partial(source_store.get, db))

    def close(posting: JobPosting, now: datetime) -> bool:
        was_read = source(posting.source_id).has_in_sight(posting.last_seen_at)
        return posting.close_by_deadline(
            now, is_in_sight=was_read and posting.source_id not in put_off
        )

    return _sweep(db, overdue, close, EventType.CLOSED, now)


def mark_stale(db: Connection, now: datetime) -> int:
    never_whole = select(sources.c.id).where(
        sources.c.last_coverage.in_([Coverage.TRUNCATED, Coverage.DEGRADED])
    )
    unseen = table.c.source_id.in_(never_whole) & (table.c.last_seen_at <= now - STALE_AFTER)
    return _sweep(db, unseen & ~table.c.stale, JobPosting.mark_stale, None, now)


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
