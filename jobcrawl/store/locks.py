"""PostgreSQL advisory locks, by name."""

from hashlib import sha256

from sqlalchemy import BigInteger, Connection, func, literal, select
from sqlalchemy.sql.elements import BindParameter


def hold_until_commit(db: Connection, name: str) -> None:
    db.execute(select(func.pg_advisory_xact_lock(_key(name))))


def try_hold_for_session(db: Connection, name: str) -> bool:
    return bool(db.scalar(select(func.pg_try_advisory_lock(_key(name)))))


def become_writer(db: Connection) -> None:
    """Take this first in any transaction that writes sources, postings or events.

    One writer at a time rules out deadlocks and lost updates, and makes events commit in the
    order of their ids, so a reader with a cursor never skips one.
    """
    hold_until_commit(db, "writer")


def _key(name: str) -> BindParameter[int]:
    digest = sha256(f"jobcrawl:{name}".encode()).digest()
    return literal(int.from_bytes(digest[:8], signed=True), BigInteger)
