"""PostgreSQL advisory locks, by name."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from sqlalchemy import BigInteger, Connection, func, literal, select, text
from sqlalchemy.sql.elements import BindParameter


def hold_until_commit(db: Connection, name: str) -> None:
    db.execute(select(func.pg_advisory_xact_lock(_key(name))))


def try_hold_for_session(db: Connection, name: str) -> bool:
    return bool(db.scalar(select(func.pg_try_advisory_lock(_key(name)))))


@contextmanager
def held_across_transactions(db: Connection, name: str) -> Iterator[None]:
    with db.begin():
        db.execute(select(func.pg_advisory_lock(_key(name))))
    try:
        yield
    finally:
        if not db.invalidated:
            with db.begin():
                db.execute(select(func.pg_advisory_unlock(_key(name))))


def is_held(db: Connection, name: str) -> bool:
    """Look without trying it, which could turn away a process that wants it."""
    query = text("""
        SELECT count(*) > 0 FROM pg_locks JOIN pg_database ON pg_database.oid = database
        WHERE locktype = 'advisory' AND granted AND datname = current_database()
            AND classid::bigint << 32 | objid::bigint = :key
    """)
    return bool(db.scalar(query, {"key": _key(name).value}))


def become_writer(db: Connection) -> None:
    """Take this first in any transaction that writes sources, postings or events.

    One writer at a time rules out deadlocks and lost updates, and makes events commit in the
    order of their ids, so a reader with a cursor never skips one.
    """
    hold_until_commit(db, "writer")


def _key(name: str) -> BindParameter[int]:
    digest = sha256(f"jobcrawl:{name}".encode()).digest()
    return literal(int.from_bytes(digest[:8], signed=True), BigInteger)
