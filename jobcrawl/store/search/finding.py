"""Finding the postings, and the jobs, that meet a search."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, select

from jobcrawl.domain.search.clauses import read_criteria
from jobcrawl.domain.search.criteria import Criteria
from jobcrawl.store import marks, watches
from jobcrawl.store.jobs import one_a_job
from jobcrawl.store.matcher import Condition, Matcher
from jobcrawl.store.postings import due_at, is_live
from jobcrawl.store.reading import reports
from jobcrawl.store.tables.postings import postings


class Order(StrEnum):
    NEWEST = "newest"
    DEADLINE = "deadline"


@dataclass(frozen=True)
class Search:
    """Cleaned criteria, which a watch can keep, and the jobs among which to look."""

    criteria: Criteria = field(default_factory=Criteria)
    status: str | None = None
    """open, closed or all. Unless a stage is asked for, None is open."""
    watch_id: int | None = None
    stage: str | None = None
    is_shared: bool = False
    """It is for other eyes, which may not see what the user added by hand."""

    @property
    def shown_status(self) -> str:
        return self.status or ("all" if self.stage else "open")

    def can_be_watched(self) -> bool:
        """A watch looks among all the open jobs."""
        return self.shown_status == "open" and not (self.watch_id or self.stage)


def postings_query(db: Connection, search: Search, now: datetime) -> reports.Query:
    """A reports.postings_query of every posting that meets the search."""
    query = reports.postings_query(db, search.shown_status, search.criteria.source_id)
    return query.where(*_conditions(db, search, now))


def jobs_query(db: Connection, search: Search, now: datetime) -> reports.Query:
    """The best such posting of each job, with the job's `stage`. Hidden jobs need asking for."""
    query = reports.postings_query(db, "all", search.criteria.source_id).add_columns(marks.stage)
    if search.shown_status == "open":
        query = query.where(is_live)
    elif search.shown_status == "closed":
        still_open = select(postings.c.job_id).where(is_live).subquery()
        query = query.where(~select(1).where(still_open.c.job_id == postings.c.job_id).exists())
    if not search.stage:
        query = query.where(marks.not_hidden())
    return one_a_job(query.where(*_conditions(db, search, now))).order_by(None)


def sort_keys(order: Order, now: datetime) -> list[ColumnElement[Any]]:
    """Ascending, with NULL last. A deadline that has passed is not near."""
    nearest = [case((due_at >= now, due_at))] if order is Order.DEADLINE else []
    return [*nearest, postings.c.id.desc()]


def _conditions(db: Connection, search: Search, now: datetime) -> Iterator[Condition]:
    if search.watch_id:
        yield watches.matching(search.watch_id)
    if search.is_shared:
        yield ~postings.c.manual | postings.c.removed_source_id.is_not(None)
    if search.stage:
        yield marks.in_stage(search.stage)
    yield Matcher(db, now).all_of(read_criteria(search.criteria))
