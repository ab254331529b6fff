"""Loading the background of the jobs that a page or a digest shows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from sqlalchemy import Connection, Date, Row, case, cast, func, select
from sqlalchemy.dialects.postgresql import aggregate_order_by

from jobcrawl.domain.fields.word_lists import Reading
from jobcrawl.domain.postings.background import Background, extensions_among
from jobcrawl.domain.postings.events import EventType
from jobcrawl.domain.postings.non_openings import NonOpening
from jobcrawl.store.postings import last_open_at, unlisted
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import events, postings, revisions

_reposted_on = select(func.array_agg(events.c.run_date)).where(
    events.c.posting_id == postings.c.id, events.c.type == EventType.REPOSTED
)
_earlier_deadlines = select(
    func.array_agg(aggregate_order_by(cast(revisions.c.deadline_at, Date), revisions.c.id))
).where(revisions.c.posting_id == postings.c.id)
_COPIES = select(
    *postings.c["job_id", "first_seen_at", "published_at", "baseline", "closed_at"],
    *postings.c["non_opening", "non_opening_evidence"],
    case((unlisted, postings.c.first_missed_on)).label("unlisted_since"),
    last_open_at.label("last_open_at"),
    _reposted_on.scalar_subquery().label("reposted_on"),
    _earlier_deadlines.scalar_subquery().label("earlier_deadlines"),
    cast(postings.c.deadline_at, Date).label("deadline"),
).order_by(postings.c.rank_in_job)


def of_jobs(db: Connection, job_ids: Iterable[int]) -> dict[int, Background]:
    copies = defaultdict(list)
    for row in db.execute(_COPIES.where(is_among(postings.c.job_id, job_ids))):
        copies[row.job_id].append(row)
    return {job_id: _background(rows) for job_id, rows in copies.items()}


def attached(db: Connection, jobs: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each record with its job's `background`: None for a job that has lost its postings."""
    found = of_jobs(db, [job["job_id"] for job in jobs])
    return [job | {"background": found.get(job["job_id"])} for job in jobs]


def _background(copies: Sequence[Row[*tuple[Any, ...]]]) -> Background:
    """Two sites tell of the same extension or re-post, so the one that tells most is taken."""
    best, first = copies[0], min(copies, key=lambda copy: (copy.first_seen_at, not copy.baseline))
    published: list[date] = [copy.published_at.date() for copy in copies if copy.published_at]
    has_ended = all(copy.closed_at for copy in copies)
    extended = (extensions_among([*(c.earlier_deadlines or ()), c.deadline]) for c in copies)
    kind = best.non_opening
    return Background(
        first_seen_on=first.first_seen_at.date(),
        published_on=min(published, default=None),
        was_in_baseline=first.baseline,
        ended_on=max(copy.last_open_at for copy in copies).date() if has_ended else None,
        unlisted_since=best.unlisted_since,
        reposted_on=sorted(max((copy.reposted_on or () for copy in copies), key=len)),
        extensions=max(extended, key=len),
        non_opening=Reading(NonOpening(kind), best.non_opening_evidence) if kind else None,
    )
