"""Loading postings as domain objects."""

from collections.abc import Iterable, Sequence
from dataclasses import fields

from sqlalchemy import ColumnElement, Connection, bindparam, cast, func, select, update
from sqlalchemy.dialects.postgresql import REGCLASS, insert

from jobcrawl import config
from jobcrawl.domain.crawl.raw_posting import BodyFormat
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.domain.postings.facts import LinkKeys, derive_link_keys
from jobcrawl.domain.postings.posting import JobPosting, Status
from jobcrawl.store.tables.alerts import watch_queue
from jobcrawl.store.tables.base import Moment, as_table, has_id, is_among
from jobcrawl.store.tables.postings import (
    known_names,
    posting_bodies,
    postings,
)
from jobcrawl.store.tables.sources import sources

CONTENT_COLUMNS = tuple(each.name for each in fields(PostingContent))
LIFE_COLUMNS = tuple(each.name for each in fields(JobPosting) if each.name != "content")
LINK_COLUMNS = ("job_id", "rank_in_job", "representative_id", "link_reason")

is_open = postings.c.status == Status.OPEN
_disabled = select(sources.c.id).where(sources.c.disabled_at.is_not(None)).correlate(None)
is_live = is_open & postings.c.source_id.not_in(_disabled)
"""Open as users mean it: nobody has looked at a disabled source's postings since."""
due_at = func.coalesce(postings.c.deadline_at, postings.c.body_deadline_at)
up_since = func.least(postings.c.published_at, postings.c.first_seen_at)
last_open_at = func.least(postings.c.last_seen_at, postings.c.closed_at)
deadline_unconfirmed = (
    is_open
    & (postings.c.deadline_at < bindparam(None, callable_=config.now, type_=Moment)).is_(True)
).label("deadline_unconfirmed")
"""A column: its deadline has passed, and no reading has yet closed it or moved the date."""


def load(
    db: Connection, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[JobPosting]:
    query = select(*postings.c[*CONTENT_COLUMNS, *LIFE_COLUMNS]).where(*conditions)
    split = len(CONTENT_COLUMNS)
    return [
        JobPosting(
            content=PostingContent(**dict(zip(CONTENT_COLUMNS, row[:split], strict=True))),
            **dict(zip(LIFE_COLUMNS, row[split:], strict=True)),
        )
        for row in db.execute(query.order_by(postings.c.id).limit(limit))
    ]


def get(db: Connection, posting_id: int) -> JobPosting:
    found = load(db, has_id(postings, posting_id))
    if not found:
        raise NotFoundError(f"there is no posting {posting_id}; see `jobcrawl postings`")
    return found[0]


def new_ids(db: Connection, count: int) -> Sequence[int]:
    """For postings and for jobs."""
    sequence = select(cast(func.pg_get_serial_sequence("postings", "id"), REGCLASS))
    numbers = select(func.nextval(sequence.scalar_subquery()))
    return db.scalars(numbers.select_from(func.generate_series(1, count))).all()


def with_dedup_keys(db: Connection, keys: Iterable[str]) -> list[JobPosting]:
    return load(db, is_among(postings.c.dedup_key, keys))


def count_open(db: Connection, source_id: int) -> int:
    query = select(func.count()).where(postings.c.source_id == source_id, is_open)
    return db.execute(query).scalar_one()


def save_plain_body(db: Connection, posting_id: int, text: str) -> None:
    body = {"body": text, "body_format": BodyFormat.TEXT, "body_text": text}
    statement = insert(posting_bodies).values(posting_id=posting_id, **body)
    db.execute(statement.on_conflict_do_update(index_elements=["posting_id"], set_=body))


def rename_company(db: Connection, source_id: int, company: str) -> None:
    """A company-bound source got a new name. That is no change to its postings, and no news."""
    of_source = postings.c.source_id == source_id
    titles = list(db.scalars(select(postings.c.title).where(of_source).distinct()))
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
    db.execute(
        insert(watch_queue).from_select(["posting_id"], select(postings.c.id).where(of_source))
    )
