"""Watches and their matches, and the postings as searches read them."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnCollection,
    ColumnElement,
    Double,
    ForeignKey,
    FromClause,
    Index,
    Subquery,
    Table,
    Text,
    UniqueConstraint,
    case,
    cast,
    func,
    select,
    text,
)

from jobcrawl.app.accounts.tables import account_column
from jobcrawl.domain.facts.derivation import EVIDENCE, FACT_NAMES
from jobcrawl.domain.facts.pay import PERIODS_A_YEAR
from jobcrawl.store import employer_kinds
from jobcrawl.store.postings import (
    WITH_JOB_DATES,
    is_in_view,
    job_deadline_state,
    job_due_at,
    job_up_since,
)
from jobcrawl.store.tables.base import Moment, Texts, id_column, metadata, part_of
from jobcrawl.store.tables.jobs import job_dates
from jobcrawl.store.tables.postings import positions, posting_facts, postings

_facts = posting_facts.c
PAY_COLUMNS = ("pay_min", "pay_max", "pay_currency", "pay_period")
# Where only a floor is named: most posted ranges end within half as much again.
_ABOVE_A_FLOOR = 1.5


def _yearly(pay: ColumnCollection[str, Any], prefix: str = "") -> ColumnElement[float]:
    """The most that is offered, in 만원 a year. NULL for another currency or no period."""
    least, most, currency, period = (pay[prefix + each] for each in PAY_COLUMNS)
    times = case(PERIODS_A_YEAR, value=period)
    return case((currency == "KRW", func.coalesce(most, least * _ABOVE_A_FLOOR) * times / 10_000))


# A description names one amount, which may be that of its lowest-paid position.
_body_pay = case((_facts.has_positions.is_not(True), _yearly(_facts, "body_")))
SEARCHED = select(
    *postings.c["id", "job_id", "rank_in_job", "source_id", "company", "location"],
    *postings.c["requisition_id", "kept_in_view", *PAY_COLUMNS],
    cast(func.coalesce(_yearly(postings.c), _body_pay), Double).label("yearly_pay"),
    job_deadline_state.label("deadline_state"),
    job_due_at.label("due_at"),
    job_dates.c.due_source_id,
    job_up_since.label("up_since"),
    employer_kinds.of_posting,
    (postings.c.manual & postings.c.removed_source_id.is_(None)).label("is_private"),
    *(_facts[name] for name in FACT_NAMES if name not in EVIDENCE),
).select_from(WITH_JOB_DATES)
"""All that a filter may look at."""

# SEARCHED, stored for the open postings, so that a list reads one narrow table.
open_postings = Table(
    "open_postings",
    metadata,
    part_of("postings", "id"),
    *(Column(each.name, each.type) for each in SEARCHED.selected_columns if each.name != "id"),
    # Postings that differ only in place have one likeness. Those of one fold share a row.
    Column("likeness", BigInteger, index=True),
    Column("fold_id", BigInteger),
    Index(None, "job_id"),
    Index(None, "source_id"),
    Index(None, "up_since", "id"),
    Index(None, "fold_id", postgresql_where=text("fold_id IS NOT NULL")),
)
is_live = is_in_view(open_postings.c)


def by_position(searched: FromClause) -> Subquery:
    """Rows like those of SEARCHED, one for each position. A posting with none has no `number`."""
    whole, own = searched.alias(), positions.c
    columns = (
        case((own.number.is_(None), each), else_=own[each.name]).label(each.name)
        if each.name in own
        else each
        for each in whole.c
    )
    joined = whole.outerjoin(positions, own.posting_id == whole.c.id)
    return select(*columns, own.number).select_from(joined).subquery()


watches = Table(
    "watches",
    metadata,
    id_column(),
    account_column(),
    Column("name", Text, nullable=False),
    # Just after it is saved: it has yet to read the postings up to this id.
    Column("unread_up_to", BigInteger),
    # The last row of `unjudged` that it has been put to.
    Column("judged_up_to", BigInteger, nullable=False, server_default="0"),
    Column("added_at", Moment),
    UniqueConstraint("account_id", "name"),
)

watch_criteria = Table(
    "watch_criteria",
    metadata,
    part_of("watches", "watch_id"),
    Column("filter", Text, primary_key=True),
    Column("values", Texts, nullable=False),
)

# A row stays when the posting no longer meets the watch, or the watch is removed, so that the
# posting is never a first match again.
watch_matches = Table(
    "watch_matches",
    metadata,
    id_column(),
    account_column(),
    Column("watch_id", ForeignKey("watches.id", ondelete="SET NULL")),
    part_of("postings", "posting_id", key=False, index=True),
    Column("holds", Boolean, nullable=False),
    Column("first_at", Moment),
    # The Change that made the posting meet its first watch, where a reader may have to hear of it.
    Column("change", Text),
    UniqueConstraint("watch_id", "posting_id"),
    Index(None, "account_id", "id"),
)

# Postings whose matches may have altered, until every account's watches have been put to them.
unjudged = Table(
    "unjudged",
    metadata,
    id_column(),
    Column("posting_id", BigInteger, nullable=False, index=True),
    Column("change", Text),  # With none, a new match is no news.
)
