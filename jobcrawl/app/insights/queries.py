"""The jobs that the figures count, and what they ask for and pay."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Date,
    Subquery,
    Text,
    any_,
    case,
    cast,
    func,
    literal,
    null,
    select,
    true,
)

from jobcrawl.app.insights.rules import DAY, Followed, JobSpan, Pay, Period
from jobcrawl.domain.postings.posting import ClosedReason
from jobcrawl.domain.sources.runs import RunState
from jobcrawl.store.database import Query
from jobcrawl.store.postings import ended_at, is_live, is_open, last_open_at, met_deadline
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.jobs import job_dates
from jobcrawl.store.tables.postings import posting_facts, postings
from jobcrawl.store.tables.runs import runs
from jobcrawl.store.tables.sources import sources

Condition = ColumnElement[bool]

_p = postings.c
_company = func.coalesce(_p.company, "")
_is_counted = ~_p.manual & _p.closed_at.is_distinct_from(_p.first_seen_at)
_shows_job = _p.representative_id.is_(None)
# As an array, it leads to the postings by their index.
_has_copies = _p.id == any_(func.array(select(job_dates.c.posting_id).scalar_subquery()))
_non_openings = (
    select(posting_facts.c.posting_id)
    .where(posting_facts.c.non_opening.is_not(None))
    .correlate(None)
)
_is_open_now = is_live & ~_p.stale
# A missing posting is closed at its second miss, but it had gone by the first.
_closed_on = case(
    (_p.closed_reason == ClosedReason.NOT_FOUND_TWICE, cast(_p.last_seen_at, Date) + 1),
    else_=cast(ended_at, Date),
)
_copies = (
    select(
        _p.representative_id.label("of"),
        func.min(_p.published_at).label("published_at"),
        func.min(_p.first_seen_at).label("first_seen_at"),
        func.min(_p.first_seen_at).filter(_p.baseline).label("baseline_at"),
        func.max(last_open_at).label("last_open_at"),
        func.max(_p.closed_at).label("closed_at"),
        func.max(_closed_on).label("closed_on"),
    )
    .where(_p.representative_id.is_not(None), _is_counted)
    .where(_has_copies)
    .group_by(_p.representative_id)
    .subquery()
)
_first_seen_at = func.least(_p.first_seen_at, _copies.c.first_seen_at)
_baseline_at = func.least(case((_p.baseline, _p.first_seen_at)), _copies.c.baseline_at)
_SPANS = (
    select(
        *(_p.id, _company, _p.source_id),
        cast(func.least(_p.published_at, _copies.c.published_at), Date),
        cast(_first_seen_at, Date),
        _baseline_at.is_not_distinct_from(_first_seen_at),
        cast(func.greatest(last_open_at, _copies.c.last_open_at), Date),
        case((~is_open, func.greatest(_closed_on, _copies.c.closed_on))),
        met_deadline,
        is_open & ~_is_open_now,
    )
    .outerjoin_from(postings, _copies, _copies.c.of == _p.id)
    .where(_shows_job, _is_counted)
)


class Standing(NamedTuple):
    """The open jobs that one source lists under one company's name."""

    company: str
    source_id: int
    jobs: int
    non_openings: int
    without_requisition: int


def spans(db: Connection, *conditions: Condition, topics: str | None = None) -> list[JobSpan]:
    """`topics` is roles or skills."""
    further = (posting_facts.c[topics] if topics else null(), _p.id.not_in(_non_openings))
    query = _SPANS.add_columns(*further).where(*conditions)
    query = query.join_from(postings, posting_facts) if topics else query
    return list(map(JobSpan._make, db.execute(query).all()))


def moved_since(day: date) -> Condition:
    """For `spans`: all that can have opened or closed from that day on, and a few more."""
    is_found = (_first_seen_at >= day) & _baseline_at.is_distinct_from(_first_seen_at)
    has_closed = ~is_open & (func.greatest(_p.closed_at, _copies.c.closed_at) >= day)
    by_indexes = ((_p.first_seen_at >= day) & ~_p.baseline) | (_p.closed_at >= day) | _has_copies
    return by_indexes & (is_found | has_closed)


def of_companies(listed: Collection[tuple[str, int]]) -> Condition:
    """From `companies`. The sources lead to the postings by an index, which the names lack."""
    names, source_ids = zip(*listed, strict=True)
    return is_among(_p.source_id, source_ids) & is_among(_company, names)


def shown_by(db: Connection, *conditions: Condition) -> list[int]:
    return list(db.scalars(select(_p.id).where(_shows_job, *conditions).order_by(_p.id.desc())))


def companies(db: Connection) -> list[tuple[str, int]]:
    """Each name with each source that has listed it."""
    query = select(_company, _p.source_id).group_by(_p.source_id, _p.company)
    return [(name, source_id) for name, source_id in db.execute(query)]


def standing(db: Connection, *conditions: Condition) -> list[Standing]:
    counts = (
        func.count().filter(_shows_job),
        func.count().filter(_shows_job, _p.id.in_(_non_openings)),
        func.count().filter(_shows_job, _p.requisition_id.is_(None)),
    )
    query = select(_company, _p.source_id, *counts).where(_is_open_now, _is_counted, *conditions)
    return list(map(Standing._make, db.execute(query.group_by(_p.source_id, _p.company))))


def requisitions(db: Connection, *conditions: Condition) -> dict[str, set[str]]:
    """By company name, the employer's own numbers for its open postings."""
    query = select(_company, func.array_agg(_p.requisition_id))
    query = query.where(_is_open_now, _p.requisition_id.is_not(None), *conditions)
    return {name: set(numbers) for name, numbers in db.execute(query.group_by(_p.company))}


def followed(
    db: Connection, period: Period, source_ids: Collection[int] | None = None
) -> dict[int, Followed]:
    """By source, its part of the period. That begins with its oldest run that is not archived."""
    # A list that came back empty and was held says nothing about any job.
    was_read = (runs.c.state == RunState.SUCCEEDED) & ((runs.c.held == 0) | (runs.c.seen > 0))
    its = runs.c.source_id == sources.c.id
    first = select(runs.c.run_date).where(its, was_read).order_by(runs.c.run_date).limit(1)
    read = select(func.array_agg(runs.c.run_date)).where(
        its, was_read, runs.c.run_date >= period.first
    )
    has_ended = select(literal(1)).where(
        its, runs.c.run_date == period.last, runs.c.state.in_([RunState.FAILED, RunState.SUCCEEDED])
    )
    query = select(
        sources.c.id,
        first.scalar_subquery(),
        cast(sources.c.disabled_at, Date),
        read.scalar_subquery(),
        has_ended.exists(),
    )
    if source_ids is not None:
        query = query.where(is_among(sources.c.id, source_ids))
    found = {}
    for source_id, first_read, disabled_on, days, is_decided in db.execute(query):
        last = max(days or [period.first - DAY]) if disabled_on else period.last
        if first_read and (own := Period(max(first_read, period.first), last)).first <= own.last:
            found[source_id] = Followed.of(own, set(days or ()), is_last_day_pending=not is_decided)
    return found


def history_begins(db: Connection) -> date | None:
    """Closed jobs from before this day may have been archived, as the runs have."""
    first: date | None = db.scalar(select(func.min(runs.c.run_date)))
    return first


def tally(db: Connection, jobs: Query, column: str) -> Counter[frozenset[str]]:
    """The number of jobs with each list of roles or skills. Grouping them would take longer."""
    line = func.concat(func.array_to_string(jobs.subquery().c[column], "\t"), "\n")
    lines = Counter((db.scalar(select(func.string_agg(line, ""))) or "").split("\n")[:-1])
    lists: Counter[frozenset[str]] = Counter()
    for text, count in lines.items():
        lists[frozenset(filter(None, text.split("\t")))] += count
    return lists


def pay_by_role(db: Connection, jobs: Query) -> list[Pay]:
    paid = _paid(jobs)
    role = func.unnest(paid.c.roles).table_valued("role").render_derived()
    kind = (role.c.role, paid.c.currency, paid.c.period)
    query = select(*kind, func.array_agg(paid.c.pay)).join_from(paid, role, true()).group_by(*kind)
    return sorted(map(Pay._make, db.execute(query)), key=lambda pay: (-len(pay.amounts), pay.role))


def paid_in(db: Connection, jobs: Query, currency: str | None, period: str | None) -> list[int]:
    paid = _paid(jobs).c
    alike = paid.currency.is_not_distinct_from(currency), paid.period.is_not_distinct_from(period)
    return newest_first(db, select(*paid["id", "up_since"]).where(*alike))


def having(jobs: Query, roles: Sequence[str], skills: Sequence[str]) -> Query:
    """Those that are counted under all of these. A filter by one of them would let more pass."""
    job, wanted = jobs.selected_columns, {"roles": roles, "skills": skills}
    return jobs.where(*(job[name].contains(values) for name, values in wanted.items() if values))


def newest_first(db: Connection, jobs: Query) -> list[int]:
    job = jobs.selected_columns
    ids = jobs.with_only_columns(job.id).order_by(job.up_since.desc(), job.id.desc())
    return list(db.scalars(ids))


def _paid(jobs: Query) -> Subquery:
    """Those that state their pay, in the site's field or else in the description."""
    job = jobs.selected_columns
    has_field = func.coalesce(job.pay_min, job.pay_max).is_not(None)
    low, high, currency, period = (
        case((has_field, job[name]), else_=job[f"body_{name}"])
        for name in ("pay_min", "pay_max", "pay_currency", "pay_period")
    )
    pay = func.coalesce((low + high) / 2, low, high)
    named = (currency.label("currency"), period.label("period"), pay.label("pay"))
    return (
        jobs.with_only_columns(job.id, job.roles, job.up_since, *named)
        .where(pay.is_not(None))
        .subquery()
    )


def requisitions_by_value(db: Connection, jobs: Query, column: str) -> dict[str, int]:
    """For each role or skill of which any job has a number. A job without one counts as one."""
    job = jobs.selected_columns
    number = func.coalesce(job.company + " " + job.requisition_id, cast(job.job_id, Text))
    values = (func.unnest(job[column]).label("value"), number.label("number"), job.requisition_id)
    each = jobs.with_only_columns(*values).subquery()
    query = select(each.c.value, func.count(each.c.number.distinct())).group_by(each.c.value)
    known = query.having(func.count(each.c.requisition_id) > 0)
    return {value: count for value, count in db.execute(known)}  # noqa: C416
