"""A page of the jobs that a search finds, and counts over all of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import (
    ARRAY,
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
    union_all,
)
from sqlalchemy.dialects.postgresql import array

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
    keys = sort_keys(order, now)
    leading = [key.label(f"key_{n}") for n, key in enumerate(keys[:-1])]
    narrow = jobs.with_only_columns(
        postings.c.id, *leading, *(column.label(name) for name, column in facets.items())
    )
    if at_most:
        narrow = narrow.order_by(*keys).limit(at_most)
    found = narrow.cte("found").prefix_with("MATERIALIZED")
    in_order = (*(found.c[key.name] for key in leading), found.c.id.desc())
    page = select(found.c.id).order_by(*in_order).offset(rows.start).limit(len(rows))
    ids = cast(func.array(page.scalar_subquery()), Text)
    parts = [select(cast(null(), Text), ids, func.count()).select_from(found)]
    for name in facets:
        column = found.c[name]
        each = select(func.unnest(column) if isinstance(column.type, ARRAY) else column).subquery()
        value = each.c[0]
        parts.append(select(literal(name), cast(value, Text), func.count()).group_by(value))
    counted = db.execute(union_all(*parts)).all()
    (_, listed, total), *counted = sorted(counted, key=lambda r: (r[0] or "", -r[2], r[1] or ""))
    return Tally(
        total,
        [int(each) for each in listed.strip("{}").split(",") if each],
        {name: {r[1]: r[2] for r in counted if r[0] == name and r[1]} for name in facets},
    )


def removed_by_each(db: Connection, clauses: Sequence[Clause], now: datetime) -> list[int]:
    """For each clause, the open jobs that it alone keeps out."""
    if not clauses:
        return []
    matcher = Matcher(db, now, is_live)
    failures = [matcher.clause(clause).is_not(True) for clause in clauses]
    quick = [fails for fails, each in zip(failures, clauses, strict=True) if not each.reads_bodies]
    failed = func.array_remove(
        array([case((fails, number)) for number, fails in enumerate(failures)]), null()
    )
    near = (
        select(postings.c.job_id, cast(failed, ARRAY(Integer)).label("failed"))
        .where(is_live, marks.not_hidden())
        .where(sum((cast(fails, Integer) for fails in quick), literal(0)) <= 1)
        .cte("near")
        .prefix_with("MATERIALIZED")
    )
    misses = func.cardinality(near.c.failed)
    matched = near.alias()
    is_matched = select(1).where(
        matched.c.job_id == near.c.job_id, func.cardinality(matched.c.failed) == 0
    )
    query = select(near.c.failed, func.count(near.c.job_id.distinct()))
    query = query.where(misses == 1, ~is_matched.exists()).group_by(near.c.failed)
    removed = {failed[0]: count for failed, count in db.execute(query)}
    return [removed.get(number, 0) for number in range(len(clauses))]
