"""This home's way of naming feed entries. It is made with the database, and a backup holds it."""

from sqlalchemy import Connection, select

from jobcrawl.domain.alerts.feed_ids import FeedIds
from jobcrawl.store.tables.alerts import feed_identity


def load(db: Connection) -> FeedIds:
    return FeedIds(*db.execute(select(feed_identity)).one())
