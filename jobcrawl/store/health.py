"""Judging a source's day, with the event that the judgement calls for."""

from datetime import date, datetime

from sqlalchemy import Connection, insert

from jobcrawl.domain.postings.events import EventType
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import locks, sources
from jobcrawl.store.tables.postings import events


def close_day(db: Connection, source: JobSource, day: date, now: datetime, *, normal: bool) -> None:
    """Judge the day and save the source. Nobody is told that a disabled source broke."""
    if normal:
        if source.health.record_normal():
            _emit(db, EventType.SOURCE_RECOVERED, source, day, now)
    elif source.is_active() and source.health.record_abnormal(day):
        _emit(db, EventType.SOURCE_BROKEN, source, day, now)
    sources.save(db, source)


def park(db: Connection, source: JobSource, day: date, now: datetime) -> None:
    source.parked_on = day
    sources.log(db, source.id, now, "parked", source.last_error)
    if source.is_active() and source.health.record_broken():
        _emit(db, EventType.SOURCE_BROKEN, source, day, now)
    close_day(db, source, day, now, normal=False)


def _emit(db: Connection, kind: EventType, source: JobSource, day: date, now: datetime) -> None:
    locks.take_turn_to_tell(db)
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
