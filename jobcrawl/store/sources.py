"""Loading and saving sources, and judging each one's day."""

from dataclasses import asdict, fields
from datetime import date, datetime
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    RowMapping,
    Select,
    case,
    func,
    insert,
    select,
    update,
)

from jobcrawl.domain.crawl.descriptors import SourceType
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.domain.postings.posting import EventType
from jobcrawl.domain.sources.health import ChangeGuard, JobSourceHealth, MissGuard
from jobcrawl.domain.sources.source import JobSource, identity_key
from jobcrawl.store import locks
from jobcrawl.store.tables.base import has_id
from jobcrawl.store.tables.jobs import job_dates
from jobcrawl.store.tables.postings import events, postings
from jobcrawl.store.tables.sources import source_log, sources

NAME = case(
    (
        sources.c.label == sources.c.slug,
        func.coalesce(*sources.c["given_company", "site_company", "label"]),
    ),
    else_=sources.c.label,
).label("name")
"""`JobSource.name`, for a query."""

_PARTS: dict[str, type[Any]] = {
    "health": JobSourceHealth,
    "guard": MissGuard,
    "changes": ChangeGuard,
}


def add(db: Connection, identity: dict[str, str], **details: object) -> JobSource:
    created = insert(sources).values(**identity, **details).returning(sources)
    return _to_source(db.execute(created).mappings().one())


def with_identity(db: Connection, identity: dict[str, str]) -> JobSource | None:
    exact = (sources.c[name] == identity.get(name, "") for name in ("platform", "category_code"))
    key = identity_key(identity)
    return next((each for each in find(db, *exact) if identity_key(vars(each)) == key), None)


def manual_id(db: Connection, slug: str) -> int:
    """A source of manual postings, made on demand. `find` leaves these out."""
    identity = {"platform": SourceType.MANUAL, "source_type": SourceType.MANUAL, "slug": slug}
    created = insert(sources).values(**identity, label="added by hand").returning(sources.c.id)
    source_id: int = (
        db.scalar(select(sources.c.id).filter_by(**identity)) or db.execute(created).scalar_one()
    )
    return source_id


def get_crawled(db: Connection, source_id: int) -> JobSource:
    source = get(db, source_id)
    if source.source_type == SourceType.MANUAL:
        raise NotFoundError(f"source {source_id} holds the manual postings, and is never crawled")
    return source


def get(db: Connection, source_id: int) -> JobSource:
    row = db.execute(select(sources).where(has_id(sources, source_id))).mappings().first()
    if row is None:
        raise NotFoundError(f"there is no source {source_id}; see `jobcrawl source list`")
    return _to_source(row)


def find(db: Connection, *conditions: ColumnElement[bool]) -> list[JobSource]:
    """The crawled sources that meet the conditions, oldest first."""
    query = (
        select(sources)
        .where(sources.c.source_type != SourceType.MANUAL, *conditions)
        .order_by(sources.c.id)
    )
    return [_to_source(row) for row in db.execute(query).mappings()]


def active(db: Connection) -> list[JobSource]:
    """One that is waiting to move is among them only while that move needs the user's word."""
    counts = sources.c.moved_to.is_(None) | (sources.c.held_days > 0)
    return find(db, sources.c.disabled_at.is_(None), counts)


def stand_in_ids(source_id: int) -> Select[int]:
    return select(sources.c.id).filter_by(stands_in_for=source_id).correlate(None)


def of_platform(db: Connection, platform: str | None) -> list[JobSource]:
    return find(db, sources.c.platform == platform) if platform else find(db)


def save(db: Connection, source: JobSource) -> None:
    values = asdict(source)
    for part in _PARTS:
        values |= values.pop(part)
    db.execute(update(sources).where(sources.c.id == values.pop("id")).values(values))


def log(
    db: Connection,
    source_id: int,
    now: datetime,
    action: str,
    detail: str | None = None,
    *,
    account_id: int | None = None,
) -> None:
    line = {"at": now, "action": action, "detail": detail, "account_id": account_id}
    db.execute(insert(source_log).values(source_id=source_id, **line))


def history(db: Connection, source_id: int) -> list[dict[str, Any]]:
    query = (
        select(source_log.c.at, source_log.c.action, source_log.c.detail)
        .where(source_log.c.source_id == source_id)
        .order_by(source_log.c.id)
    )
    return [dict(row) for row in db.execute(query).mappings()]


def _to_source(row: RowMapping) -> JobSource:
    values = dict(row)
    for name, part in _PARTS.items():
        values[name] = part(**{each.name: values.pop(each.name) for each in fields(part)})
    return JobSource(**values)


def close_day(db: Connection, source: JobSource, day: date, now: datetime, *, normal: bool) -> None:
    """Judge the day and save the source. Nobody is told that a disabled source broke."""
    if normal:
        if source.health.record_normal():
            _emit(db, EventType.SOURCE_RECOVERED, source, day, now)
    elif source.is_active() and source.health.record_abnormal(day):
        _emit(db, EventType.SOURCE_BROKEN, source, day, now)
    if source.health.broken:
        source.stop_awaiting_details(now)
    save(db, source)


def park(db: Connection, source: JobSource, day: date, now: datetime) -> None:
    source.parked_on = day
    log(db, source.id, now, "parked", source.last_error)
    if source.is_active() and source.health.record_broken():
        _emit(db, EventType.SOURCE_BROKEN, source, day, now)
    close_day(db, source, day, now, normal=False)


def _emit(db: Connection, kind: EventType, source: JobSource, day: date, now: datetime) -> None:
    locks.take_turn_to_tell(db)
    # Whether a source is broken decides which copy shows a job.
    in_several = postings.c.job_id.in_(select(job_dates.c.job_id))
    theirs = update(postings).where(postings.c.source_id == source.id, in_several)
    db.execute(theirs.values(link_pending=True))
    db.execute(
        insert(events).values(
            type=kind,
            at=now,
            run_date=day,
            source_id=source.id,
            episode=source.health.failure_episode,
            reason=source.last_error if kind is EventType.SOURCE_BROKEN else None,
        )
    )
