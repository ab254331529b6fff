"""Jobs: their lasting ids, and the posting that shows each."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection, Select, case, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert

from jobcrawl.domain.errors import NotFoundError
from jobcrawl.domain.jobs.copies import Job
from jobcrawl.domain.jobs.identity import JobId, identify
from jobcrawl.store import postings as posting_store
from jobcrawl.store.tables.base import as_table, has_id, is_among
from jobcrawl.store.tables.postings import jobs, postings

survivor_id = func.coalesce(jobs.c.merged_into, jobs.c.id)


def resolve(db: Connection, typed_id: int) -> int:
    """The present id of the job that has, or once had, this id."""
    job_id: int | None = db.scalar(select(survivor_id).where(has_id(jobs, typed_id)))
    if job_id is None:
        raise NotFoundError(f"there is no job {typed_id}; see `jobcrawl postings --json`")
    return job_id


def one_a_job(found: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """Of the postings that a query finds, keep each job's best, as `Copy.rank` has ranked them."""
    rivals = found.with_only_columns(*postings.c["job_id", "rank_in_job"]).order_by(None).subquery()
    is_outranked = exists().where(
        rivals.c.job_id == postings.c.job_id, rivals.c.rank_in_job < postings.c.rank_in_job
    )
    return found.where((postings.c.rank_in_job == 0) | ~is_outranked)


def regroup(db: Connection, linked: Sequence[Job]) -> None:
    """Apply every merge and split. The caller then saves the postings, with their new `job_id`."""
    job_ids = {copy.posting.job_id for job in linked for copy in job}
    theirs = select(jobs).where(
        is_among(jobs.c.id, job_ids) | is_among(jobs.c.merged_into, job_ids)
    )
    before = {JobId(*row) for row in db.execute(theirs)}
    if changed := set(identify(linked, before, partial(posting_store.new_ids, db))) - before:
        rows = insert(jobs).from_select(JobId._fields, select(as_table(jobs.c, changed)))
        moved = {name: rows.excluded[name] for name in ("holder_id", "merged_into")}
        db.execute(rows.on_conflict_do_update(index_elements=["id"], set_=moved))


def hand_to(db: Connection, job_id: int, posting_id: int) -> None:
    """Have one of a job's postings trade ids with the posting that holds the job's own."""
    holder_id = db.scalar(select(jobs.c.holder_id).where(jobs.c.id == job_id))
    traded = case({holder_id: posting_id, posting_id: holder_id}, value=jobs.c.holder_id)
    of_job = (jobs.c.id == job_id) | (jobs.c.merged_into == job_id)
    theirs = update(jobs).where(of_job, jobs.c.holder_id.in_([holder_id, posting_id]))
    db.execute(theirs.values(holder_id=traded))
