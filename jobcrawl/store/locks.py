"""PostgreSQL advisory locks, by name."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from sqlalchemy import Connection, text

_HOLD = text("SELECT pg_advisory_lock(:key)")
_TRY_HOLD = text("SELECT pg_try_advisory_lock(:key)")
_RELEASE = text("SELECT pg_advisory_unlock(:key)")
_HOLD_UNTIL_COMMIT = text("SELECT pg_advisory_xact_lock(:key)")
_SHARE_UNTIL_COMMIT = text("SELECT pg_advisory_xact_lock_shared(:key)")


def hold_until_commit(db: Connection, name: str) -> None:
    db.execute(_HOLD_UNTIL_COMMIT, {"key": _key(name)})


def try_hold_for_session(db: Connection, name: str) -> bool:
    return bool(db.scalar(_TRY_HOLD, {"key": _key(name)}))


def release(db: Connection, name: str) -> None:
    db.execute(_RELEASE, {"key": _key(name)})


@contextmanager
def held_across_transactions(db: Connection, name: str) -> Iterator[None]:
    with db.begin():
        db.execute(_HOLD, {"key": _key(name)})
    try:
        yield
    finally:
        if not db.invalidated:
            with db.begin():
                release(db, name)


def is_held(db: Connection, name: str) -> bool:
    """Look without trying it, which could turn away a process that wants it."""
    query = text("""
        SELECT count(*) > 0 FROM pg_locks JOIN pg_database ON pg_database.oid = database
        WHERE locktype = 'advisory' AND granted AND datname = current_database()
            AND classid::bigint << 32 | objid::bigint = :key
    """)
    return bool(db.scalar(query, {"key": _key(name)}))


def become_writer(db: Connection) -> None:
    """Take this first in any transaction that writes sources, postings or events.

    One writer at a time rules out deadlocks and lost updates, and makes events commit in the
    order of their ids, so a reader with a cursor never skips one.
    """
    hold_until_commit(db, "writer")


def join_writers(db: Connection) -> None:
    """In place of `become_writer`, for a transaction that writes only what is its own.

    That is a crawl's own run, or the source that integrate has in hand. Such transactions run
    side by side, and never beside the writer.
    """
    db.execute(_SHARE_UNTIL_COMMIT, {"key": _key("writer")})


def take_turn_to_tell(db: Connection) -> None:
    """Take this before an event, or a row that sources share, is written beside other writers.

    Events then still commit in the order of their ids.
    """
    hold_until_commit(db, "events")


def _key(name: str) -> int:
    digest = sha256(f"jobcrawl:{name}".encode()).digest()
    return int.from_bytes(digest[:8], signed=True)
