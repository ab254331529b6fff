"""PostgreSQL advisory locks, by name."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from psycopg.errors import LockNotAvailable
from sqlalchemy import Connection, text
from sqlalchemy.exc import OperationalError

_HOLD = text("SELECT pg_advisory_lock(:key)")
_TRY_HOLD = text("SELECT pg_try_advisory_lock(:key)")
_RELEASE = text("SELECT pg_advisory_unlock(:key)")
_SHARE = text("SELECT pg_advisory_lock_shared(:key)")
_RELEASE_SHARE = text("SELECT pg_advisory_unlock_shared(:key)")
_HOLD_UNTIL_COMMIT = text("SELECT pg_advisory_xact_lock(:key)")
_SHARE_UNTIL_COMMIT = text("SELECT pg_advisory_xact_lock_shared(:key)")


def hold_until_commit(db: Connection, name: str) -> None:
    db.execute(_HOLD_UNTIL_COMMIT, {"key": _key(name)})


def share_until_commit(db: Connection, name: str) -> None:
    db.execute(_SHARE_UNTIL_COMMIT, {"key": _key(name)})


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
        _let_go(db, name)


@contextmanager
def held_if_free(db: Connection, name: str) -> Iterator[bool]:
    with db.begin():
        is_ours = try_hold_for_session(db, name)
    try:
        yield is_ours
    finally:
        if is_ours:
            _let_go(db, name)


def is_held(db: Connection, name: str) -> bool:
    """Look without trying it, which could turn away a process that wants it."""
    query = text("""
        SELECT count(*) > 0 FROM pg_locks JOIN pg_database ON pg_database.oid = database
        WHERE locktype = 'advisory' AND granted AND datname = current_database()
            AND classid::bigint << 32 | objid::bigint = :key
    """)
    return bool(db.scalar(query, {"key": _key(name)}))


def come_in(db: Connection) -> None:
    """Every connection does this first, and so waits while a restore replaces the tables."""
    db.execute(_SHARE, {"key": _key("tables")})


def shut_others_out(db: Connection, seconds: float) -> bool:
    """Wait until no other connection is in use. They then wait until this one is given back."""
    with db.begin():
        db.execute(_RELEASE_SHARE, {"key": _key("tables")})
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            with db.begin():
                # In short spells, as a process that we wait for may need a second connection.
                db.execute(text("SET LOCAL lock_timeout = '1s'"))
                db.execute(_HOLD, {"key": _key("tables")})
        except OperationalError as error:
            if not isinstance(error.orig, LockNotAvailable):
                raise
            time.sleep(0.5)
        else:
            return True
    return False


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
    share_until_commit(db, "writer")


def take_turn_to_tell(db: Connection) -> None:
    """Take this before an event, or a row that sources share, is written beside other writers.

    Events then still commit in the order of their ids.
    """
    hold_until_commit(db, "events")


def _let_go(db: Connection, name: str) -> None:
    if not db.invalidated:
        with db.begin():
            release(db, name)


def _key(name: str) -> int:
    digest = sha256(f"jobcrawl:{name}".encode()).digest()
    return int.from_bytes(digest[:8], signed=True)
