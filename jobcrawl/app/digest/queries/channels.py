"""Channels, with the ledger of what each has been told and the parts it has yet to take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, or_, select, update

from jobcrawl.app.accounts.tables import ME
from jobcrawl.app.digest.rules.history import Bookmark, Told
from jobcrawl.app.digest.tables import channel_ledger, channels, unsent_parts
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.store import locks
from jobcrawl.store.database import copy_rows
from jobcrawl.store.tables.base import has_id, is_among
from jobcrawl.store.tables.postings import postings


@dataclass(frozen=True)
class Channel:
    id: int
    account_id: int
    url: str = field(repr=False)
    service: str
    masked_url: str
    event_id: int
    match_id: int
    watch_id: int
    read_at: datetime
    troubles: list[str]
    reminded: list[str]
    last_sent_at: datetime | None
    daily_done_on: date | None
    failures: int
    retry_at: datetime | None
    last_error: str | None
    label: str | None
    browser: str | None = field(repr=False)
    push_keys: list[str] | None = field(repr=False)

    @property
    def name(self) -> str:
        return self.label or f"{self.service} {self.id}"

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.event_id, self.match_id, self.read_at, True, self.watch_id)


class Message(NamedTuple):
    title: str
    body: str
    is_html: bool = False


def find(db: Connection, *conditions: ColumnElement[bool]) -> list[Channel]:
    """The acting account's."""
    rows = db.execute(select(channels).where(channels.c.account_id == ME, *conditions))
    return sorted((Channel(**row) for row in rows.mappings()), key=lambda each: each.id)


def accounts_unserved(db: Connection, today: date, trouble: str) -> Sequence[int]:
    """Those with a channel that is not done for today, or that was told of that trouble."""
    may_be_due = or_(
        channels.c.retry_at.is_not(None),
        channels.c.daily_done_on.is_distinct_from(today),
        channels.c.troubles.any_() == trouble,
    )
    return sorted(db.scalars(select(channels.c.account_id).where(may_be_due).distinct()))


def last_read_by_all(db: Connection) -> Sequence[datetime]:
    """Up to when each channel has been told, whoever's it is."""
    return db.scalars(select(channels.c.read_at)).all()


def get(db: Connection, channel_id: int) -> Channel:
    if found := find(db, has_id(channels, channel_id)):
        return found[0]
    raise NotFoundError(f"there is no channel {channel_id}; see `jobcrawl channel list`")


def add(db: Connection, start: Bookmark, **values: object) -> Channel:
    created = db.execute(insert(channels).values(values | _columns(start)).returning(channels))
    return Channel(**created.mappings().one())


def hold(db: Connection, channel_id: int) -> bool:
    """Keep it from being removed until `db` commits. False if it has been."""
    found = select(channels.c.id).filter_by(id=channel_id).with_for_update(key_share=True)
    return db.scalar(found) is not None


def reserve(db: Connection, channel_id: int) -> None:
    """Wait for any other sender to this channel, and keep them out until `db` commits."""
    locks.hold_until_commit(db, f"channel {channel_id}")


def remove(db: Connection, channel_id: int) -> None:
    db.execute(delete(channels).where(channels.c.id == channel_id))


def note(db: Connection, channel_id: int, **values: object) -> None:
    db.execute(update(channels).where(channels.c.id == channel_id).values(values))


def advance(
    db: Connection,
    channel_id: int,
    bookmark: Bookmark,
    troubles: Sequence[str],
    told: Mapping[int, Told],
) -> None:
    note(db, channel_id, troubles=troubles, **_columns(bookmark))
    # A posting may have been archived since the digest was composed.
    remaining = select(postings.c.id).where(is_among(postings.c.id, told))
    ids = list(db.scalars(remaining.with_for_update(read=True, key_share=True)))
    ledger = channel_ledger.c
    db.execute(
        delete(channel_ledger).where(
            ledger.channel_id == channel_id, is_among(ledger.posting_id, ids)
        )
    )
    rows = ((channel_id, each, told[each].belief, told[each].warned_for) for each in ids)
    copy_rows(db, channel_ledger.name, ledger.keys(), rows)


def queue_parts(db: Connection, channel_id: int, parts: Sequence[Message]) -> None:
    rows = ((channel_id, *part) for part in parts)
    copy_rows(db, unsent_parts.name, ("channel_id", *Message._fields), rows)


def queued_parts(db: Connection, channel_id: int) -> dict[int, Message]:
    query = select(unsent_parts).where(unsent_parts.c.channel_id == channel_id)
    rows = db.execute(query.order_by(unsent_parts.c.id))
    return {row.id: Message(row.title, row.body, row.is_html) for row in rows}


def leave_of_part(db: Connection, part_id: int, rest: Message | None) -> None:
    """Keep what the channel has yet to take of a part, in that part's place."""
    change = update(unsent_parts).values(body=rest.body) if rest else delete(unsent_parts)
    db.execute(change.where(unsent_parts.c.id == part_id))


def _columns(bookmark: Bookmark) -> dict[str, object]:
    names = ("event_id", "match_id", "watch_id", "read_at")
    return {name: getattr(bookmark, name) for name in names}
