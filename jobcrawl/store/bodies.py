"""Descriptions, each stored once under a hash of all that it holds."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple, Self

from sqlalchemy import ColumnElement, Connection, delete, exists, select, text

from jobcrawl.store import locks
from jobcrawl.store.database import copy_rows
from jobcrawl.store.tables.postings import bodies, postings, staged_postings

PARTS = ("body", "body_format", "body_text")
_PREPARE = text("CREATE TEMPORARY TABLE IF NOT EXISTS new_bodies (LIKE bodies) ON COMMIT DROP")
# In order, or two crawls with the same bodies could wait for each other.
_SAVE = text("INSERT INTO bodies SELECT * FROM new_bodies ORDER BY key ON CONFLICT DO NOTHING")


class Body(NamedTuple):
    """In UTF-8, as both its hash and the database take it."""

    key: bytes
    body: bytes
    body_format: bytes
    body_text: bytes

    @classmethod
    def of(cls, body: str, body_format: str, body_text: str) -> Self:
        parts = body.encode(), body_format.encode(), body_text.encode()
        return cls(sha256(b"\n".join(parts)).hexdigest()[:32].encode(), *parts)


def part_for(body_key: ColumnElement[str], part: str = "body_text") -> ColumnElement[str]:
    return select(bodies.c[part]).where(bodies.c.key == body_key).scalar_subquery().label(part)


def save(db: Connection, new: Iterable[Body]) -> None:
    """The same transaction must store what refers to them."""
    locks.share_until_commit(db, "bodies")
    db.execute(_PREPARE)
    copy_rows(db, "new_bodies", Body._fields, new, is_binary=True)
    db.execute(_SAVE)


def drop_unused(db: Connection) -> None:
    """Crawls wait until the transaction ends, so this comes last in it."""
    locks.hold_until_commit(db, "bodies")
    users = (postings, staged_postings)
    db.execute(
        delete(bodies).where(*(~exists().where(t.c.body_key == bodies.c.key) for t in users))
    )
