"""Permits, and pauses that every process honours."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import Connection, delete, select
from sqlalchemy.dialects.postgresql import insert

from jobcrawl.domain.clearance import Pause
from jobcrawl.store.tables.platforms import host_pauses, permits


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
    for host, pause in pauses.items():
        statement = insert(host_pauses).values(host=host, **pause._asdict())
        db.execute(
            statement.on_conflict_do_update(
                index_elements=["host"],
                set_=pause._asdict(),
                where=host_pauses.c.until < pause.until,
            )
        )
