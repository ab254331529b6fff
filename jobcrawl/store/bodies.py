"""Descriptions, each stored once under a hash of all that it holds."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, select, text

from jobcrawl.store import locks
from jobcrawl.store.database import copy_rows
from jobcrawl.store.tables.postings import bodies, postings, staged_postings

_PREPARE = text("CREATE TEMPORARY TABLE IF NOT EXISTS new_bodies (LIKE bodies) ON COMMIT DROP")
# In order, or two crawls with the same bodies could wait for each other.
_SAVE = text("INSERT INTO bodies SELECT * FROM new_bodies ORDER BY key ON CONFLICT DO NOTHING")


class Body(NamedTuple):
    body: str
    body_format: str
    body_text: str

    @property
    def key(self) -> str:
        return sha256("\n".join(self).encode()).hexdigest()[:32]


def part_for(body_key: ColumnElement[str], part: str = "body_text") -> ColumnElement[str]:
    return select(bodies.c[part]).where(bodies.c.key == body_key).scalar_subquery().label(part)


def save(db: Connection, by_key: Iterable[tuple[str, Body]]) -> None:
    """The same transaction must store what refers to them."""
    locks.share_until_commit(db, "bodies")
    db.execute(_PREPARE)
    copy_rows(db, "new_bodies", ("key", *Body._fields), ((key, *body) for key, body in by_key))
    db.execute(_SAVE)


def drop_unused(db: Connection) -> None:
    """Crawls wait until the transaction ends, so this comes last in it."""
    locks.hold_until_commit(db, "bodies")
    users = (postings, staged_postings)
    db.execute(
        delete(bodies).where(*(~exists().where(t.c.body_key == bodies.c.key) for t in users))
    )
