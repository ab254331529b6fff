"""Telling the postings that a run bears on from those that it has merely seen again."""

from datetime import datetime

from sqlalchemy import Boolean, Connection, Select, Text, bindparam, func, select, update

from jobcrawl.domain.postings.posting import JobPosting
from jobcrawl.store import postings as posting_store
from jobcrawl.store.postings import is_open
from jobcrawl.store.tables.postings import postings, staged_listings, staged_postings


def _listed(column: str) -> Select[str]:
    ids = func.unnest(staged_listings.c[column], type_=Text)
    return select(ids).where(staged_listings.c.run_id == bindparam("run"))


def _staged(column: str) -> Select[str]:
    return select(staged_postings.c[column]).where(staged_postings.c.run_id == bindparam("run"))


_id = postings.c.source_job_id
_of_source = postings.c.source_id == bindparam("source")
# IS TRUE keeps this a hashed look-up, whatever the planner guesses of the array.
_is_seen = _id.in_(_listed("seen_ids")).is_(True)
_IN_QUESTION = posting_store.WHOLE.where(
    _of_source,
    _id.in_(_staged("source_job_id"))
    | postings.c.body_hash.in_(_staged("body_hash"))
    | _id.in_(_listed("dated_ids"))
    | _id.in_(_listed("unread_ids"))
    | (_is_seen & (~is_open | postings.c.stale | postings.c.deadline_unread))
    | (bindparam("proves_absence", type_=Boolean) & is_open & ~_is_seen),
)
_RECORD = (
    update(postings)
    .where(_of_source, postings.c.last_seen_at != bindparam("seen_at"), _is_seen)
    .values(last_seen_at=bindparam("seen_at"), miss_count=0)
)


def in_question(
    db: Connection, source_id: int, run_id: int, *, proves_absence: bool
) -> list[JobPosting]:
    """All that the domain could decide anything about: on an ordinary day, a few in a hundred."""
    values = {"source": source_id, "run": run_id, "proves_absence": proves_absence}
    return list(map(posting_store.from_row, db.execute(_IN_QUESTION, values)))


def record(db: Connection, source_id: int, run_id: int, seen_at: datetime) -> None:
    """JobPosting.mark_found, for the many postings of which there is nothing else to say."""
    db.execute(_RECORD, {"source": source_id, "run": run_id, "seen_at": seen_at})
