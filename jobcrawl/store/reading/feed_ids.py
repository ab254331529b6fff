"""This home's way of naming feed entries. It is made with the database, and a backup holds it."""

from datetime import datetime

from sqlalchemy import Connection, select

from jobcrawl.domain.alerts.feed_ids import FeedIds
from jobcrawl.store.tables.alerts import feed_identity, watches


def load(db: Connection) -> FeedIds:
    return FeedIds(*db.execute(select(feed_identity)).one())


def watches_added(db: Connection) -> dict[int, datetime | None]:
    """By id. The first release did not note the time."""
    return {row.id: row.added_at for row in db.execute(select(*watches.c["id", "added_at"]))}
