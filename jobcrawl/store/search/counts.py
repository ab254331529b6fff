"""A page of the jobs that a search finds, and counts over all of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import (
    ARRAY,
    BigInteger,
    ColumnElement,
    Connection,
    Integer,
    Text,
    case,
    cast,
    func,
    literal,
    null,
    select,
)
from sqlalchemy.dialects.postgresql import aggregate_order_by

from jobcrawl.domain.search.clauses import Clause
from jobcrawl.store import marks
from jobcrawl.store.matcher import Matcher
from jobcrawl.store.postings import is_live
from jobcrawl.store.reading import reports
from jobcrawl.store.search.finding import Order, sort_keys
from jobcrawl.store.tables.postings import postings

Facets = Mapping[str, ColumnElement[Any]]
"""By name, what to count the values of: a column of `postings`, or an expression, or a list."""

FACETS: Facets = {"role": postings.c.roles, "level": postings.c.level, "skill": postings.c.skills}
_BETWEEN = "\n"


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
        .where(is_live, marks.not_hidden())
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
