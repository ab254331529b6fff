"""Ending a hold on the user's word that the postings are gone. The caller is the writer."""

from datetime import datetime

from sqlalchemy import Connection, func, select

from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.postings.events import EventType
from jobcrawl.domain.postings.reconciliation import Decision
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import health, postings, sources
from jobcrawl.store.integrate import decisions, links
from jobcrawl.store.tables.postings import postings as table
from jobcrawl.store.tables.runs import runs


def close_held(db: Connection, source: JobSource, now: datetime) -> int:
    """Those that the held listing lacked, and that no later one has shown. Returns how many."""
    held_at = select(func.max(runs.c.started_at)).where(
        runs.c.source_id == source.id, runs.c.held > 0
    )
    unseen = table.c.last_seen_at < held_at.scalar_subquery()
    closed = [
        Decision(each, EventType.CLOSED, before=each.content)
        for each in postings.load(db, table.c.source_id == source.id, postings.is_open, unseen)
        if each.confirm_gone(now)
    ]
    decisions.apply(db, closed, run_date=now.date(), now=now)
    links.link_pending(db)
    source.open_postings = postings.count_open(db, source.id)
    if source.last_coverage == Coverage.COMPLETE:  # Otherwise it has other trouble by now.
        source.last_error = None
        health.close_day(db, source, now.date(), now, normal=True)
    sources.save(db, source)
    return len(closed)
