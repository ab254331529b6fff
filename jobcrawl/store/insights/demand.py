"""What the jobs of a search ask for and pay. Each `jobs` is a search's jobs_query."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Text,
    case,
    cast,
    func,
    literal,
    select,
    true,
)

from jobcrawl.domain.insights.figures import Pay
from jobcrawl.store.reading.reports import Query
from jobcrawl.store.tables.postings import postings

_p = postings.c
_has_pay_field = func.coalesce(_p.pay_min, _p.pay_max).is_not(None)
_low, _high, _currency, _period = (
    case((_has_pay_field, _p[name]), else_=_p[f"body_{name}"])
    for name in ("pay_min", "pay_max", "pay_currency", "pay_period")
)
_amount = func.coalesce((_low + _high) / 2, _low, _high)


def asked_together(db: Connection, jobs: Query, skills: Sequence[str]) -> Counter[tuple[str, str]]:
    """The number of jobs for each pair of these skills, of which there are at most 30."""
    several = jobs.with_only_columns(_p.skills, func.count().label("jobs"))
    lists = several.where(func.cardinality(_p.skills) > 1).group_by(_p.skills).subquery()
    bits = (case((lists.c.skills.any_() == each, 1 << n), else_=0) for n, each in enumerate(skills))
    sets = select(sum(bits, literal(0)).label("bits"), lists.c.jobs).subquery()
    totals = select(sets.c.bits, cast(func.sum(sets.c.jobs), Integer)).group_by(sets.c.bits)
    pairs: Counter[tuple[str, str]] = Counter()
    for present, count in db.execute(totals):
        asked = [each for n, each in enumerate(skills) if present >> n & 1]
        for pair in combinations(asked, 2):
            pairs[pair] += count
    return pairs


def pay_by_role(db: Connection, jobs: Query) -> list[Pay]:
    columns = (_p.roles, _currency.label("currency"), _period.label("period"), _amount.label("pay"))
    paid = jobs.with_only_columns(*columns).where(_amount.is_not(None)).subquery()
    role = func.unnest(paid.c.roles).table_valued("role").render_derived()
    kind = (role.c.role, paid.c.currency, paid.c.period)
    query = select(*kind, func.array_agg(paid.c.pay)).join_from(paid, role, true()).group_by(*kind)
    return sorted(map(Pay._make, db.execute(query)), key=lambda pay: (-len(pay.amounts), pay.role))


def states_pay(currency: str | None, period: str | None) -> ColumnElement[bool]:
    return (
        _amount.is_not(None)
        & _currency.is_not_distinct_from(currency)
        & _period.is_not_distinct_from(period)
    )


def requisitions(db: Connection, jobs: Query, listed_in: ColumnElement[Any]) -> dict[str, int]:
    """For each role or skill of which any job has a number. A job without one counts as one."""
    number = func.coalesce(_p.company + " " + _p.requisition_id, cast(_p.job_id, Text))
    each = jobs.with_only_columns(
        func.unnest(listed_in).label("value"), number.label("number"), _p.requisition_id
    ).subquery()
    query = select(each.c.value, func.count(each.c.number.distinct())).group_by(each.c.value)
    known = query.having(func.count(each.c.requisition_id) > 0)
    return {value: count for value, count in db.execute(known)}  # noqa: C416
