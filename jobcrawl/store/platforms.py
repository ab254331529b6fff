"""Permits, and the pauses and downtimes that every process honours."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, delete, select
from sqlalchemy.dialects.postgresql import insert

from jobcrawl.domain.crawl.assignment import Pause
from jobcrawl.domain.crawl.downtime import Downtime, back_up_at
from jobcrawl.store.tables.base import has_id
from jobcrawl.store.tables.sources import downtimes, host_pauses, permits


def load_permits(db: Connection) -> dict[str, str]:
    """The recorded reason, by platform."""
    return {row.platform: row.reason for row in db.execute(select(permits))}


def grant_permit(db: Connection, platform: str, reason: str, now: datetime) -> None:
    values = {"reason": reason, "granted_at": now}
    statement = insert(permits).values(platform=platform, **values)
    db.execute(statement.on_conflict_do_update(index_elements=["platform"], set_=values))


def revoke_permit(db: Connection, platform: str) -> bool:
    return db.execute(delete(permits).where(permits.c.platform == platform)).rowcount > 0


def load_pauses(db: Connection, now: datetime) -> dict[str, Pause]:
    rows = db.execute(select(host_pauses).where(host_pauses.c.until > now))
    return {row.host: Pause(row.until, row.reason) for row in rows}


def save_pauses(db: Connection, pauses: Mapping[str, Pause]) -> None:
    for host, pause in sorted(pauses.items()):  # Crawls that save at once must not deadlock.
        statement = insert(host_pauses).values(host=host, **pause._asdict())
        db.execute(
            statement.on_conflict_do_update(
                index_elements=["host"],
                set_=pause._asdict(),
                where=host_pauses.c.until < pause.until,
            )
        )


def add_downtime(db: Connection, platform: str, downtime: Downtime, reason: str | None) -> int:
    """Returns its id. Declaring the same one twice is harmless."""
    identity = {"platform": platform, **asdict(downtime)}
    known: int | None = db.scalar(select(downtimes.c.id).filter_by(**identity))
    added = insert(downtimes).values(**identity, reason=reason).returning(downtimes.c.id)
    return known or db.execute(added).scalar_one()


def remove_downtime(db: Connection, downtime_id: int) -> str | None:
    """Returns its platform, or None when there is no such downtime."""
    removed = delete(downtimes).where(has_id(downtimes, downtime_id))
    platform: str | None = db.scalar(removed.returning(downtimes.c.platform))
    return platform


def list_downtimes(db: Connection, now: datetime) -> list[dict[str, Any]]:
    return [row._asdict() | asdict(when.upcoming(now)) for row, when in _downtimes(db, now)]


def down_until(db: Connection, now: datetime) -> dict[str, datetime]:
    """The platforms that are down now, each with the moment that it is back."""
    declared = defaultdict(list)
    for row, when in _downtimes(db, now):
        declared[row.platform].append(when)
    back = {platform: back_up_at(each, now) for platform, each in declared.items()}
    return {platform: moment for platform, moment in back.items() if moment > now}


def _downtimes(db: Connection, now: datetime) -> list[tuple[Row[*tuple[Any, ...]], Downtime]]:
    not_over = downtimes.c.weekly | (downtimes.c.ends_at > now)
    rows = db.execute(select(downtimes).where(not_over).order_by(downtimes.c.id))
    return [(row, Downtime(row.starts_at, row.ends_at, row.weekly)) for row in rows]
