"""Jobs: their lasting ids, the posting that shows each, and their ages."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache, partial
from typing import Any

from sqlalchemy import (
    Connection,
    Date,
    FromClause,
    Row,
    case,
    cast,
    exists,
    func,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import aggregate_order_by, insert

from jobcrawl.domain.errors import NotFoundError
from jobcrawl.domain.facts.non_openings import NonOpening
from jobcrawl.domain.facts.word_lists import Quoted
from jobcrawl.domain.jobs.age import JobAge, extensions_among
from jobcrawl.domain.jobs.copies import Job
from jobcrawl.domain.jobs.identity import JobId, identify
from jobcrawl.domain.jobs.standing import Listed
from jobcrawl.domain.postings.posting import EventType
from jobcrawl.store import postings as posting_store
from jobcrawl.store import sources
from jobcrawl.store.database import Query, Record
from jobcrawl.store.postings import last_open_at, unlisted
from jobcrawl.store.tables.base import as_table, has_id, is_among
from jobcrawl.store.tables.jobs import bookkeeping, jobs
from jobcrawl.store.tables.postings import events, posting_facts, postings, revisions

survivor_id = func.coalesce(jobs.c.merged_into, jobs.c.id)
is_followed = postings.c.job_id.in_(select(survivor_id).where(jobs.c.is_followed))
"""The user has saved the posting's job, or is applying for it."""

_reposted_on = select(func.array_agg(events.c.run_date)).where(
    events.c.posting_id == postings.c.id, events.c.type == EventType.REPOSTED
)
_earlier_deadlines = select(
    func.array_agg(aggregate_order_by(cast(revisions.c.deadline_at, Date), revisions.c.id))
).where(
    revisions.c.posting_id == postings.c.id,
    # The user's correction is no extension.
    ~postings.c.manual | postings.c.removed_source_id.is_not(None),
)
_COPIES = (
    select(
        *postings.c["job_id", "first_seen_at", "published_at", "baseline", "closed_at"],
        *posting_facts.c["non_opening", "non_opening_evidence"],
        case((unlisted, postings.c.first_missed_on)).label("unlisted_since"),
        last_open_at.label("last_open_at"),
        _reposted_on.scalar_subquery().label("reposted_on"),
        _earlier_deadlines.scalar_subquery().label("earlier_deadlines"),
        cast(postings.c.deadline_at, Date).label("deadline"),
    )
    .select_from(posting_store.WITH_FACTS)
    .order_by(postings.c.rank_in_job)
)


def resolve(db: Connection, typed_id: int) -> int:
    """The present id of the job that has, or once had, this id."""
    is_listed = exists().where(postings.c.job_id == survivor_id)
    job_id: int | None = db.scalar(select(survivor_id).where(has_id(jobs, typed_id), is_listed))
    if job_id is None:
        raise NotFoundError(f"there is no job {typed_id}; see `jobcrawl postings --json`")
    return job_id


def one_a_job(found: Query, rows: FromClause = postings) -> Query:
    """Of the postings that a query finds, keep each job's best, as `Copy.rank` has ranked them."""
    rivals = (
        found.with_only_columns(*rows.c["job_id", "rank_in_job"], maintain_column_froms=True)
        .order_by(None)
        .subquery()
    )
    is_outranked = exists().where(
        rivals.c.job_id == rows.c.job_id, rivals.c.rank_in_job < rows.c.rank_in_job
    )
    return found.where((rows.c.rank_in_job == 0) | ~is_outranked)


def copies(db: Connection, job_ids: Iterable[int]) -> dict[int, list[Listed]]:
    """By job id, each job's postings."""
    source, found = cache(partial(sources.get, db)), defaultdict(list)
    for each in posting_store.load(db, is_among(postings.c.job_id, job_ids)):
        found[each.job_id or 0].append(Listed(posting=each, source=source(each.source_id)))
    return found


def noted(db: Connection, name: str) -> str | None:
    value: str | None = db.scalar(select(bookkeeping.c.value).filter_by(name=name))
    return value


def note(db: Connection, name: str, value: str) -> None:
    statement = insert(bookkeeping).values(name=name, value=value)
    db.execute(statement.on_conflict_do_update(index_elements=["name"], set_={"value": value}))


def regroup(db: Connection, linked: Sequence[Job]) -> None:
    """Apply every merge and split. The caller then saves the postings, with their new `job_id`."""
    job_ids = {copy.posting.job_id for job in linked for copy in job}
    theirs = select(*jobs.c[*JobId._fields]).where(
        is_among(jobs.c.id, job_ids) | is_among(jobs.c.merged_into, job_ids)
    )
    before = {JobId(*row) for row in db.execute(theirs)}
    if changed := set(identify(linked, before, partial(posting_store.new_ids, db))) - before:
        rows = insert(jobs).from_select(
            JobId._fields, select(as_table(jobs.c[*JobId._fields], changed))
        )
        moved = {name: rows.excluded[name] for name in ("holder_id", "merged_into")}
        db.execute(rows.on_conflict_do_update(index_elements=["id"], set_=moved))


def hand_to(db: Connection, job_id: int, posting_id: int) -> None:
    """Have one of a job's postings trade ids with the posting that holds the job's own."""
    holder_id = db.scalar(select(jobs.c.holder_id).where(jobs.c.id == job_id))
    traded = case({holder_id: posting_id, posting_id: holder_id}, value=jobs.c.holder_id)
    of_job = (jobs.c.id == job_id) | (jobs.c.merged_into == job_id)
    theirs = update(jobs).where(of_job, jobs.c.holder_id.in_([holder_id, posting_id]))
    db.execute(theirs.values(holder_id=traded))


def ages(db: Connection, job_ids: Iterable[int]) -> dict[int, JobAge]:
    copies = defaultdict(list)
    for row in db.execute(_COPIES.where(is_among(postings.c.job_id, job_ids))):
        copies[row.job_id].append(row)
    return {job_id: _age_of(rows) for job_id, rows in copies.items()}


def with_ages(db: Connection, records: Sequence[Record]) -> list[Record]:
    """Each record with its job's age, under the key `background`."""
    found = ages(db, [job["job_id"] for job in records])
    return [job | {"background": found.get(job["job_id"])} for job in records]


def _age_of(copies: Sequence[Row[*tuple[Any, ...]]]) -> JobAge:
    """Two sites tell of the same extension or re-post, so the one that tells most is taken."""
    best, first = copies[0], min(copies, key=lambda copy: (copy.first_seen_at, not copy.baseline))
    published: list[date] = [copy.published_at.date() for copy in copies if copy.published_at]
    has_ended = all(copy.closed_at for copy in copies)
    extended = (extensions_among([*(c.earlier_deadlines or ()), c.deadline]) for c in copies)
    kind = best.non_opening
    return JobAge(
        first_seen_on=first.first_seen_at.date(),
        published_on=min(published, default=None),
        was_in_baseline=first.baseline,
        ended_on=max(copy.last_open_at for copy in copies).date() if has_ended else None,
        unlisted_since=best.unlisted_since,
        reposted_on=sorted(max((copy.reposted_on or () for copy in copies), key=len)),
        extensions=max(extended, key=len),
        non_opening=Quoted(NonOpening(kind), best.non_opening_evidence) if kind else None,
    )


def followed_postings(db: Connection, source_id: int) -> set[int]:
    return set(db.scalars(select(postings.c.id).filter_by(source_id=source_id).where(is_followed)))
