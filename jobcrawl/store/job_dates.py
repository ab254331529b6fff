"""The age and the deadline of each job with several postings, stored for searches to sort by."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from itertools import chain

from sqlalchemy import ColumnElement, Connection, delete, func, select

from jobcrawl.domain.jobs.standing import Listed, deadline_of
from jobcrawl.store import jobs
from jobcrawl.store.database import copy_rows
from jobcrawl.store.postings import Change, disabled_sources, is_open, note_changed
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.jobs import job_dates
from jobcrawl.store.tables.postings import postings

_BATCH = 2_000

OUT_OF_SIGHT = is_open & (
    postings.c.access_restricted
    | postings.c.removed_source_id.is_not(None)
    | postings.c.source_id.in_(disabled_sources)
)
"""Time alone can take away such a posting's say in its job's deadline."""


def settle(db: Connection, changed_ids: Collection[int], now: datetime) -> set[int]:
    """Returns those of the postings that have or had copies, with the copies."""
    were = select(job_dates.c.job_id).where(is_among(job_dates.c.posting_id, changed_ids))
    are = select(postings.c.job_id).where(is_among(postings.c.id, changed_ids))
    job_ids = db.scalars(were.union(are)).all()
    outdated = delete(job_dates).where(is_among(job_dates.c.job_id, job_ids))
    touched = set(db.scalars(outdated.returning(job_dates.c.posting_id)))
    theirs = select(postings.c.job_id).where(is_among(postings.c.job_id, job_ids))
    several = db.scalars(theirs.group_by(postings.c.job_id).having(func.count() > 1)).all()
    for start in range(0, len(several), _BATCH):
        copies = jobs.copies(db, several[start : start + _BATCH]).values()
        rows = [row for each in copies for row in _rows(each, now)]
        copy_rows(db, job_dates.name, job_dates.c.keys(), rows)
        touched.update(copy.posting.id or 0 for each in copies for copy in each)
    return touched


def call_into_question(db: Connection, which: ColumnElement[bool]) -> None:
    """For postings that are as they were, while their source or one of their copies is not."""
    note_changed(db, Change.STATE, which & postings.c.id.in_(select(job_dates.c.posting_id)))


def _rows(copies: Sequence[Listed], now: datetime) -> Iterator[tuple[object, ...]]:
    due, theirs = deadline_of(copies, now), [copy.posting for copy in copies]
    listed = [each for each in theirs if not each.is_by_hand()]
    giver = min((each for each in theirs if each.due == due), key=lambda each: each.manual)
    for each in theirs:
        dates = ((one.first_seen_at, one.content.published_at) for one in (each, *listed))
        since = min(filter(None, chain.from_iterable(dates)))
        due_source_id = None if each.due == due else giver.source_id
        yield each.id, each.job_id, since, due.at, due.state, due_source_id
