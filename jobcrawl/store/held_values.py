"""The old and new values of the postings whose changes are on hold."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, delete, func, select
from sqlalchemy.dialects.postgresql import aggregate_order_by, insert

from jobcrawl.domain.postings.content import TEXT_NOT_KEPT, PostingContent, difference
from jobcrawl.domain.postings.held_values import HeldValue, excerpts
from jobcrawl.domain.postings.posting import JobPosting
from jobcrawl.store import bodies
from jobcrawl.store.postings import is_open
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import held_values, posting_tags, postings, staged_postings

_tags = select(func.array_agg(aggregate_order_by(posting_tags.c.raw, posting_tags.c.raw))).where(
    posting_tags.c.posting_id == postings.c.id
)
_TEXTS = {
    "body": (bodies.part_for(postings.c.body_key), bodies.part_for(staged_postings.c.body_key)),
    "tags": (
        func.array_to_string(_tags.scalar_subquery(), ", "),
        func.array_to_string(staged_postings.c.tags, ", "),
    ),
}


def load(db: Connection, source_id: int) -> list[HeldValue]:
    query = (
        select(postings.c.id, postings.c.title, *held_values.c["field", "old", "new"])
        .join(held_values)
        .where(postings.c.source_id == source_id, is_open)
        .order_by(postings.c.id, held_values.c.field)
    )
    return [HeldValue(*row) for row in db.execute(query)]


def clear(db: Connection, source_id: int, source_job_ids: Sequence[str] | None = None) -> None:
    theirs = select(postings.c.id).where(postings.c.source_id == source_id)
    if source_job_ids is not None:
        theirs = theirs.where(is_among(postings.c.source_job_id, source_job_ids))
    db.execute(delete(held_values).where(held_values.c.posting_id.in_(theirs)))


def save(
    db: Connection,
    run_id: int,
    held: Mapping[str, Sequence[JobPosting]],
    readings: Mapping[str, PostingContent],
) -> None:
    """`held` has the postings by field. The run must still be staged."""
    rows = []
    for name, those in held.items():
        if name in TEXT_NOT_KEPT:
            found = _texts(db, run_id, name, those)
        else:
            found = {
                each.id: difference(name, each.content, readings[each.source_job_id]) or ("", "")
                for each in those
            }
        for posting_id, (old, new) in found.items():
            old, new = excerpts(old or "", new or "")
            rows.append({"posting_id": posting_id, "field": name, "old": old, "new": new})
    if rows:
        saved = insert(held_values)
        latest = {name: saved.excluded[name] for name in ("old", "new")}
        db.execute(saved.on_conflict_do_update(held_values.primary_key, set_=latest), rows)


def _texts(
    db: Connection, run_id: int, name: str, those: Sequence[JobPosting]
) -> dict[int | None, tuple[str | None, str | None]]:
    query = (
        select(postings.c.id, *_TEXTS[name])
        .join(staged_postings, staged_postings.c.source_job_id == postings.c.source_job_id)
        .where(staged_postings.c.run_id == run_id)
        .where(is_among(postings.c.id, [each.id for each in those]))
    )
    return {posting_id: (old, new) for posting_id, old, new in db.execute(query)}
