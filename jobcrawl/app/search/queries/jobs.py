"""Finding and ordering the jobs that meet a search."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import (
    ARRAY,
    BigInteger,
    ColumnCollection,
    ColumnElement,
    Connection,
    Date,
    FromClause,
    case,
    cast,
    exists,
    func,
    null,
    select,
    true,
)
from sqlalchemy.dialects.postgresql import distinct_on

from jobcrawl.app.applications import service as applications
from jobcrawl.app.search.queries import watches
from jobcrawl.app.search.queries.matcher import EVERY_POSTING, Condition, Matcher
from jobcrawl.app.search.rules.criteria import Clause, Order, Search, read_criteria
from jobcrawl.app.search.tables import is_live, open_postings
from jobcrawl.store import reports, sources
from jobcrawl.store.database import Query, Record
from jobcrawl.store.jobs import one_a_job
from jobcrawl.store.postings import due_at, is_open
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import postings

_SORTED_BY = {Order.NEWEST: (), Order.DEADLINE: ("due_at",), Order.FIT: ("fit",)}


class Page(NamedTuple):
    jobs: int
    rows: int
    """Of the whole list, in which several jobs may be folded into one."""
    posting_ids: Sequence[int]
    """The first of each row of this page."""


def are_more_open_than(db: Connection, count: int) -> bool:
    return db.scalar(select(open_postings.c.id).offset(count).limit(1)) is not None


def has_company(db: Connection, name: str) -> bool:
    return db.scalar(select(postings.c.id).filter_by(company=name).limit(1)) is not None


def does_any_meet(db: Connection, clause: Clause, now: datetime) -> bool:
    meets = Matcher(db, now, open_postings).clause(clause, open_postings)
    return db.scalar(select(open_postings.c.id).where(meets).limit(1)) is not None


def postings_query(db: Connection, search: Search, now: datetime) -> Query:
    """A reports.postings_query of every posting that meets the search."""
    found, rows = _meeting(db, search, now)
    query = reports.postings_query(db, search.shown_status)
    return query.where(postings.c.id.in_(found.with_only_columns(rows.c.id).correlate(None)))


def jobs_query(db: Connection, search: Search, now: datetime) -> Query:
    """The best such posting of each job, as SEARCHED has it."""
    return one_a_job(*_shown(db, search, now))


def copies_query(db: Connection, search: Search, now: datetime, at_most: int | None) -> Query:
    """Every such posting of those jobs, or of the newest so many."""
    found, rows = _shown(db, search, now)
    if at_most is None:
        return found
    newest = first_of_costly(one_a_job(found, rows), at_most, Order.NEWEST, now)
    job_ids = db.scalars(newest.with_only_columns(newest.selected_columns.job_id))
    return found.where(is_among(rows.c.job_id, job_ids))


def _shown(db: Connection, search: Search, now: datetime) -> tuple[Query, FromClause]:
    """Hidden jobs need asking for."""
    found, rows = _meeting(db, search, now)
    if search.shown_status == "closed":
        found = found.where(~exists().where(open_postings.c.job_id == rows.c.job_id, is_live))
    if not search.stage:
        found = found.where(applications.not_hidden(rows.c.job_id))
    return found, rows


def as_records(db: Connection, jobs: Query, order: Order, now: datetime) -> Query:
    """A jobs_query with the keys of the JSON. Another copy may give the job's deadline."""
    found = jobs.subquery()
    query = reports.postings_query(db, "all").add_columns(applications.STAGE)
    own, is_own = query.selected_columns, found.c.due_at.is_not_distinct_from(due_at)
    of_job = {
        "deadline_at": found.c.due_at,
        "deadline_state": found.c.deadline_state,
        "deadline_unconfirmed": is_open & (found.c.due_at < now).is_(True),
    }
    shown = (
        case((is_own, column), else_=of_job[name]).label(name) if name in of_job else column
        for name, column in own.items()
    )
    query = query.with_only_columns(*shown).join(found, found.c.id == postings.c.id)
    return query.order_by(None).order_by(*_sort_keys(found.c, order, now))


def first_of_costly(jobs: Query, count: int, order: Order, now: datetime) -> Query:
    """The postings are put to the search in their order, until so many have met it.

    The planner cannot tell how much an account follows, and would read every body before it sorts.
    An OFFSET keeps it from merging the two queries.
    """
    job = jobs.selected_columns
    every = select(*job["id", "up_since", *_SORTED_BY[order]])
    ordered = every.order_by(*_sort_keys(job, order, now)).offset(0).subquery()
    met = jobs.where(job.id == ordered.c.id).offset(0).lateral()
    found = select(met).join_from(ordered, met, true())
    return found.order_by(*_sort_keys(ordered.c, order, now)).limit(count)


def page(
    db: Connection, jobs: Query, order: Order, now: datetime, rows: range, *, is_folded: bool
) -> Page:
    """From one pass over the jobs. Only open ones can be folded."""
    job = jobs.selected_columns
    fold_id = job.fold_id if is_folded else cast(null(), BigInteger).label("fold_id")
    narrow = jobs.with_only_columns(*job["id", "up_since", *_SORTED_BY[order]], fold_id)
    found = narrow.cte().prefix_with("MATERIALIZED")
    alone = select(found).where(found.c.fold_id.is_(None))
    leading = (
        select(found)
        .where(found.c.fold_id.is_not(None))
        .ext(distinct_on(found.c.fold_id))
        .order_by(found.c.fold_id, *_sort_keys(found.c, order, now))
        .cte()
    )
    heads = alone.union_all(select(leading)).subquery()
    shown = select(heads.c.id).order_by(*_sort_keys(heads.c, order, now))
    ids = func.array(shown.slice(rows.start, rows.stop).scalar_subquery(), type_=ARRAY(BigInteger))
    folds = select(func.count()).select_from(leading).scalar_subquery()
    row_count = func.count() - func.count(found.c.fold_id) + folds
    return Page(*db.execute(select(func.count(), row_count, ids).select_from(found)).one())


def folded_with(
    db: Connection, jobs: Query, posting_ids: Sequence[int], order: Order, now: datetime
) -> list[list[int]]:
    """For each of those postings, it and then the others of its fold that the query finds."""
    rows, stored = {each: [each] for each in posting_ids}, open_postings.c
    folds = db.execute(select(stored.id, stored.fold_id).where(is_among(stored.id, posting_ids)))
    if by_fold := {fold_id: rows[each] for each, fold_id in folds if fold_id}:
        job = jobs.selected_columns
        theirs = jobs.with_only_columns(job.id, job.fold_id).where(is_among(job.fold_id, by_fold))
        for posting_id, fold_id in db.execute(theirs.order_by(*_sort_keys(job, order, now))):
            if posting_id not in rows:
                by_fold[fold_id].append(posting_id)
    return list(rows.values())


def last_found(db: Connection, jobs: Query, count: int, now: datetime) -> Sequence[int]:
    """The postings that jobcrawl found last, however old they were, and those newest first."""
    found = jobs.subquery()
    latest = select(found.c.id, found.c.up_since).join(postings, postings.c.id == found.c.id)
    latest = latest.order_by(cast(postings.c.first_seen_at, Date).desc())
    kept = latest.order_by(*_sort_keys(found.c, Order.NEWEST, now)).limit(count).subquery()
    return db.scalars(select(kept.c.id).order_by(*_sort_keys(kept.c, Order.NEWEST, now))).all()


def left_on_board(db: Connection, source_id: int, now: datetime) -> Sequence[int]:
    """A posting for each open job that only that source's ended stand-in has listed."""
    job = open_postings.c
    found = select(open_postings).where(
        job.source_id.in_(sources.stand_in_ids(source_id)),
        job.kept_in_view,
        watches.matching(db, job.id),
        applications.not_hidden(job.job_id),
    )
    each = one_a_job(found, open_postings).subquery()
    return db.scalars(select(each.c.id).order_by(*_sort_keys(each.c, Order.DEADLINE, now))).all()


def listed_jobs(db: Connection, posting_ids: Sequence[int]) -> list[Record]:
    """In that order."""
    query = reports.postings_query(db, "all").where(is_among(postings.c.id, posting_ids))
    query = query.add_columns(applications.STAGE)
    jobs = {row["id"]: dict(row) for row in db.execute(query).mappings()}
    return [jobs[each] for each in posting_ids]


def _meeting(db: Connection, search: Search, now: datetime) -> tuple[Query, FromClause]:
    if (source_id := search.criteria["source_id"]) is not None:
        sources.get(db, source_id)
    among_open = {"open": is_live, "paused": ~is_live}.get(search.shown_status)
    rows: FromClause = EVERY_POSTING if among_open is None else open_postings
    conditions: list[Condition] = [] if among_open is None else [among_open]
    if search.watch_id:
        conditions.append(watches.matching(db, rows.c.id, search.watch_id))
    if search.is_shared:
        conditions.append(~rows.c.is_private)
    if search.stage:
        conditions.append(applications.in_stage(rows.c.job_id, search.stage))
    conditions.append(Matcher(db, now, rows).all_of(read_criteria(search.criteria)))
    return select(rows).where(*conditions), rows


def _sort_keys(
    job: ColumnCollection[str, Any], order: Order, now: datetime
) -> list[ColumnElement[Any]]:
    """Ascending, with NULL last. A deadline that has passed is not near."""
    newest = [job.up_since.desc(), job.id.desc()]
    if order is Order.DEADLINE:
        return [case((job.due_at >= now, job.due_at)), *newest]
    return [job.fit.desc(), *newest] if order is Order.FIT else newest
