"""Loading postings as domain objects."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import (
    ColumnCollection,
    ColumnElement,
    Connection,
    bindparam,
    case,
    cast,
    delete,
    exists,
    func,
    literal,
    literal_column,
    or_,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import REGCLASS, insert

from jobcrawl import config
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.domain.facts.derivation import FACT_NAMES, Facts
from jobcrawl.domain.names.dedup import LinkKeys, derive_link_keys
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.domain.postings.posting import MISSES_TO_CLOSE, ClosedReason, JobPosting, Status
from jobcrawl.store import locks
from jobcrawl.store.tables.base import Moment, as_table, has_id
from jobcrawl.store.tables.jobs import job_dates
from jobcrawl.store.tables.postings import (
    changed_postings,
    events,
    known_names,
    posting_facts,
    postings,
)
from jobcrawl.store.tables.sources import sources

CONTENT_COLUMNS = tuple(each.name for each in fields(PostingContent))
LIFE_COLUMNS = tuple(
    each.name for each in fields(JobPosting) if each.name not in ("content", "facts")
)
LINK_COLUMNS = ("job_id", "rank_in_job", "representative_id", "link_reason")
WITH_FACTS = postings.join(posting_facts)
WHOLE = (
    select(*postings.c[*CONTENT_COLUMNS, *LIFE_COLUMNS], *posting_facts.c[*FACT_NAMES])
    .select_from(WITH_FACTS)
    .order_by(postings.c.id)
)

# Written out, or a prepared statement could not use the indexes of the open postings.
is_open = postings.c.status == literal_column(f"'{Status.OPEN}'")
disabled_sources = select(sources.c.id).where(sources.c.disabled_at.is_not(None)).correlate(None)


def is_in_view(posting: ColumnCollection[str, Any]) -> ColumnElement[bool]:
    """Nobody has looked at a disabled source's postings since."""
    return or_(posting.source_id.not_in(disabled_sources), posting.kept_in_view)


is_live = is_open & is_in_view(postings.c)
"""Open as users mean it."""
due_at = func.coalesce(postings.c.deadline_at, posting_facts.c.body_deadline_at)
"""`JobPosting.due`, for a query of WITH_FACTS."""
met_deadline = postings.c.closed_reason.is_not_distinct_from(ClosedReason.DEADLINE_PASSED)
ended_at = func.least(
    postings.c.closed_at, case((met_deadline, postings.c.deadline_at)), type_=Moment
)
"""`closed_at` is when jobcrawl found out, which may be days after the deadline."""
last_open_at = func.least(ended_at, case((~met_deadline, postings.c.last_seen_at)))

WITH_JOB_DATES = WITH_FACTS.outerjoin(job_dates, job_dates.c.posting_id == postings.c.id)
"""The next three are for a query of this. A posting that has no copies speaks for its job."""
job_up_since = func.least(
    job_dates.c.up_since, postings.c.published_at, postings.c.first_seen_at, type_=Moment
)
job_due_at = case((job_dates.c.posting_id.is_(None), due_at), else_=job_dates.c.due_at)
job_deadline_state = func.coalesce(job_dates.c.deadline_state, postings.c.deadline_state)

deadline_unconfirmed = (
    is_open
    & (postings.c.deadline_at < bindparam(None, callable_=config.now, type_=Moment)).is_(True)
).label("deadline_unconfirmed")
"""A column: its deadline has passed, and no reading has yet closed it or moved the date."""

unlisted = (is_open & (postings.c.miss_count >= MISSES_TO_CLOSE)).label("unlisted")
"""A column: `JobPosting.is_unlisted`."""

_sequence = select(cast(func.pg_get_serial_sequence("postings", "id"), REGCLASS)).scalar_subquery()
_NEW_IDS = select(func.nextval(_sequence)).select_from(func.generate_series(1, bindparam("count")))
_COUNT_OPEN = select(func.count()).where(postings.c.source_id == bindparam("source_id"), is_open)


class Change(StrEnum):
    """The gravest last."""

    STATE = "state"
    """It opened, closed or joined another job, and says what it said."""
    RULE = "rule"
    """jobcrawl reads the same words otherwise."""
    TEXT = "text"
    """It is new, or its site has edited it."""


def load(
    db: Connection, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[JobPosting]:
    return list(map(from_row, db.execute(WHOLE.where(*conditions).limit(limit))))


def from_row(row: Sequence[Any]) -> JobPosting:
    """A row of WHOLE."""
    life = dict(zip(LIFE_COLUMNS, row[len(CONTENT_COLUMNS) :], strict=False))
    return JobPosting(content=content_of(row), facts=facts_of(row), **life)


def facts_of(row: Sequence[Any]) -> Facts:
    """From a row that ends with FACT_NAMES."""
    return Facts(**dict(zip(FACT_NAMES, row[-len(FACT_NAMES) :], strict=True)))


def content_of(row: Sequence[Any]) -> PostingContent:
    """From a row that begins with CONTENT_COLUMNS."""
    return PostingContent(**dict(zip(CONTENT_COLUMNS, row, strict=False)))


def get(db: Connection, posting_id: int) -> JobPosting:
    found = load(db, has_id(postings, posting_id))
    if not found:
        raise NotFoundError(f"there is no posting {posting_id}; see `jobcrawl postings`")
    return found[0]


def new_ids(db: Connection, count: int) -> Sequence[int]:
    """For postings and for jobs."""
    return db.scalars(_NEW_IDS, {"count": count}).all() if count else []


def count_open(db: Connection, source_id: int) -> int:
    return db.execute(_COUNT_OPEN, {"source_id": source_id}).scalar_one()


def had_body_edited(since: datetime) -> ColumnElement[bool]:
    of_body = events.c.fields.any_() == "body"
    return exists().where(events.c.posting_id == postings.c.id, of_body, events.c.at >= since)


def count_awaiting_tesseract(db: Connection) -> int:
    return db.execute(select(func.count()).where(is_live, postings.c.awaits_tesseract)).scalar_one()


def note_changed(db: Connection, change: Change, which: ColumnElement[bool]) -> None:
    changed = select(postings.c.id, literal(change.value)).where(which)
    db.execute(insert(changed_postings).from_select(["posting_id", "change"], changed))


def have_changed(db: Connection) -> bool:
    return bool(db.scalar(select(exists().select_from(changed_postings))))


def take_changed(db: Connection) -> dict[int, Change]:
    """By id, the gravest change to each posting since the last call."""
    rows = db.execute(delete(changed_postings).returning(changed_postings))
    return gravest(rows)


def gravest(changes: Iterable[Sequence[Any]]) -> dict[int, Change]:
    """From pairs of a posting's id and a change. None is no change."""
    pairs = list(changes)
    return {each: kind for kind in Change for each, change in pairs if change == kind}


def rename_company(db: Connection, source_id: int, company: str) -> None:
    """A company-bound source got a new name. That is no change to its postings, and no news."""
    of_source = (postings.c.source_id == source_id) & postings.c.company.is_distinct_from(company)
    titles = list(db.scalars(select(postings.c.title).where(of_source).distinct()))
    if not titles:
        return
    locks.take_turn_to_tell(db)
    keys = [(title, *derive_link_keys(company, title)) for title in titles]
    renamed = as_table(postings.c["title", *LinkKeys._fields], keys)
    db.execute(
        update(postings)
        .where(of_source, postings.c.title == renamed.c.title)
        .values(company=company, link_pending=True)
        .values({name: renamed.c[name] for name in LinkKeys._fields})
    )
    name = {"field": "company", "digest": func.md5(company), "name": company}
    db.execute(insert(known_names).values(name).on_conflict_do_nothing())
    note_changed(db, Change.TEXT, postings.c.source_id == source_id)
