"""Finding, counting and explaining the jobs that meet a search."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import (
    ARRAY,
    BigInteger,
    ColumnElement,
    Connection,
    Integer,
    RowMapping,
    Text,
    case,
    cast,
    func,
    literal,
    null,
    select,
)
from sqlalchemy.dialects.postgresql import aggregate_order_by

from jobcrawl.app.applications import queries as applications_queries
from jobcrawl.app.search.queries import watches
from jobcrawl.app.search.queries.matcher import Condition, Matcher
from jobcrawl.app.search.rules.clauses import Check, Clause, Subject, read_criteria
from jobcrawl.app.search.rules.criteria import Criteria
from jobcrawl.store import reports
from jobcrawl.store.jobs import one_a_job
from jobcrawl.store.postings import due_at, is_live
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import postings
from jobcrawl.store.tables.sources import sources

Facets = Mapping[str, ColumnElement[Any]]
"""By name, what to count the values of: a column of `postings`, or an expression, or a list."""

FACETS: Facets = {"role": postings.c.roles, "level": postings.c.level, "skill": postings.c.skills}
_BETWEEN = "\n"

_QUOTED_FROM = {
    Subject.LEVEL: "level_evidence",
    Subject.EMPLOYMENT: "employment_evidence",
    Subject.CAREER: "career_evidence",
    Subject.ARRANGEMENT: "arrangement_evidence",
    Subject.PLACE: "location",
    Subject.COMPANY: "company",
}
_LISTS = {Subject.ROLE: ("roles", "role_evidence"), Subject.SKILL: ("skills", "skill_evidence")}
_READ = postings.c["id", *_QUOTED_FROM.values(), *(n for pair in _LISTS.values() for n in pair)]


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
    query = reports.postings_query(db, "all", search.criteria.source_id).add_columns(
        applications_queries.stage
    )
    if search.shown_status == "open":
        query = query.where(is_live)
    elif search.shown_status == "closed":
        still_open = select(postings.c.job_id).where(is_live).subquery()
        query = query.where(~select(1).where(still_open.c.job_id == postings.c.job_id).exists())
    if not search.stage:
        query = query.where(applications_queries.not_hidden())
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
        yield applications_queries.in_stage(search.stage)
    yield Matcher(db, now).all_of(read_criteria(search.criteria))


@dataclass(frozen=True)
class Tally:
    total: int
    posting_ids: list[int]
    """Those of the page, in order."""
    facets: dict[str, dict[str, int]]
    """The number of jobs with each value, the commonest first."""


def tally(
    db: Connection,
    jobs: reports.Query,
    now: datetime,
    *,
    facets: Facets = FACETS,
    order: Order = Order.NEWEST,
    rows: range = range(0),
    at_most: int | None = None,
) -> Tally:
    """Everything from one pass over a jobs_query, or over the first `at_most` of its jobs."""
    *leading, newest = sort_keys(order, now)
    narrow = jobs.with_only_columns(
        postings.c.id,
        *(key.label("key") for key in leading),
        *(_as_text(column).label(name) for name, column in facets.items()),
    )
    found = (narrow.order_by(*leading, newest).limit(at_most) if at_most else narrow).subquery()
    keys = (*(found.c.key for _ in leading), found.c.id.desc())
    in_order = func.array_agg(aggregate_order_by(found.c.id, *keys), type_=ARRAY(BigInteger))
    # Gathering the values and counting them here is far quicker than grouping by each facet.
    gathered = (func.string_agg(found.c[name], _BETWEEN) for name in facets)
    page = in_order[rows.start + 1 : rows.stop]
    total, posting_ids, *values = db.execute(select(func.count(), page, *gathered)).one()
    return Tally(total, posting_ids or [], dict(zip(facets, map(_counted, values), strict=True)))


def _as_text(column: ColumnElement[Any]) -> ColumnElement[str]:
    is_list = isinstance(column.type, ARRAY)
    return func.array_to_string(column, _BETWEEN) if is_list else cast(column, Text)


def _counted(gathered: str | None) -> dict[str, int]:
    counts = Counter((gathered or "").split(_BETWEEN))
    del counts[""]
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))


def removed_by_each(db: Connection, clauses: Sequence[Clause], now: datetime) -> list[int]:
    """For each clause, the open jobs that it alone keeps out."""
    if not clauses:
        return []
    matcher = Matcher(db, now)
    failures = dict(enumerate(matcher.clause(clause).is_not(True) for clause in clauses))
    quick = {number: it for number, it in failures.items() if not clauses[number].reads_bodies}
    first_failed = func.coalesce(*(case((it, number)) for number, it in quick.items()), null())
    near = db.execute(
        select(postings.c.id, postings.c.job_id, cast(first_failed, Integer))
        .where(is_live, applications_queries.not_hidden())
        .where(sum((cast(fails, Integer) for fails in quick.values()), literal(0)) <= 1)
    ).all()
    # The one clause that each posting fails, if any. One that fails a second drops out.
    failed: dict[int, int | None] = {posting_id: number for posting_id, _, number in near}
    for number in failures.keys() - quick.keys():
        for posting_id in matcher.those_where(failures[number], failed):
            if failed.pop(posting_id) is None:
                failed[posting_id] = number
    jobs = {(job_id, failed[posting_id]) for posting_id, job_id, _ in near if posting_id in failed}
    removed = Counter(number for job_id, number in jobs if (job_id, None) not in jobs)
    return [removed[number] for number in failures]


class Reason(NamedTuple):
    check: Check
    evidence: str | None
    """The posting's own words."""


def why_matched(
    db: Connection, clauses: Sequence[Clause], posting_ids: Sequence[int], now: datetime
) -> dict[int, list[Reason]]:
    """For each posting, the first check that it passes of each clause that asks for something."""
    asking = [clause.checks for clause in clauses if not clause.excludes]
    checks = list(dict.fromkeys(check for each in asking for check in each))
    if not checks:
        return {posting_id: [] for posting_id in posting_ids}
    these = is_among(postings.c.id, posting_ids)
    matcher = Matcher(db, now, these)
    passing = {each: set(matcher.those_where(matcher.check(each), posting_ids)) for each in checks}
    reasons = {}
    for row in db.execute(select(*_READ).where(these)).mappings():
        passes = {check: row["id"] in ids for check, ids in passing.items()}
        firsts = dict.fromkeys(next(filter(passes.get, each), None) for each in asking)
        reasons[row["id"]] = [Reason(check, _evidence(check, row)) for check in firsts if check]
    return reasons


def listed_jobs(db: Connection, posting_ids: Sequence[int]) -> list[reports.Record]:
    """In that order. `copies` are the `id` and `platform` of a job's postings, oldest first."""
    query = reports.postings_query(db, "all").where(is_among(postings.c.id, posting_ids))
    query = query.add_columns(
        *postings.c["deadline_day_only", "body_deadline_day_only"],
        sources.c.disabled_at,
        applications_queries.stage,
    )
    jobs = {row["id"]: dict(row) for row in db.execute(query).mappings()}
    copies: dict[int, list[dict[str, Any]]] = {job["job_id"]: [] for job in jobs.values()}
    theirs = select(postings.c.id, postings.c.job_id, sources.c.platform).join(sources)
    theirs = theirs.where(is_among(postings.c.job_id, copies)).order_by(postings.c.id)
    for posting_id, job_id, platform in db.execute(theirs):
        copies[job_id].append({"id": posting_id, "platform": platform})
    return [jobs[each] | {"copies": copies[jobs[each]["job_id"]]} for each in posting_ids]


def _evidence(check: Check, row: RowMapping) -> str | None:
    if check.subject in _LISTS:
        values, words = (row[name] for name in _LISTS[check.subject])
        return str(words[values.index(check.value)])
    return row[_QUOTED_FROM[check.subject]] if check.subject in _QUOTED_FROM else None
