"""An account's preferences, and the home's way of naming feed entries."""

from sqlalchemy import Connection, delete, insert, select

from jobcrawl.app.accounts.rules import FeedIds
from jobcrawl.app.accounts.tables import feed_identity, preferences


def preference(db: Connection, name: str) -> str | None:
    value: str | None = db.scalar(select(preferences.c.value).where(preferences.c.name == name))
    return value


def set_preference(db: Connection, name: str, value: str | None) -> None:
    """For the writer. None forgets the choice."""
    db.execute(delete(preferences).where(preferences.c.name == name))
    if value is not None:
        db.execute(insert(preferences).values(name=name, value=value))


def feed_ids(db: Connection) -> FeedIds:
    return FeedIds(*db.execute(select(feed_identity)).one())
