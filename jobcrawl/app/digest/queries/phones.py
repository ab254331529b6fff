"""The channels that are browsers, and those of them that have been dropped."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from jobcrawl.app.accounts.tables import ME
from jobcrawl.app.digest.queries import channels as channel_queries
from jobcrawl.app.digest.queries.channels import Channel
from jobcrawl.app.digest.tables import channels, dropped_channels, push_identity

_dropped = dropped_channels.c


class Dropped(NamedTuple):
    id: int
    name: str

    @property
    def key(self) -> str:
        """Among a channel's troubles, once it has been told."""
        return f"dropped {self.id}"


def private_key(db: Connection) -> str:
    key: str = db.execute(select(push_identity.c.private_key)).scalar_one()
    return key


def of_browser(db: Connection, browsers: Collection[str]) -> Channel | None:
    return next(iter(channel_queries.find(db, channels.c.browser.in_(browsers))), None)


def release(db: Connection, browsers: Collection[str], but: Channel | None = None) -> None:
    """Whichever account has them."""
    its_own = channels.c.browser.in_(browsers)
    db.execute(delete(channels).where(its_own, channels.c.id != (but.id if but else 0)))


def remove_mine(db: Connection, but: str) -> None:
    """A channel that is no browser is neither equal nor unequal to `but`."""
    db.execute(delete(channels).where(channels.c.account_id == ME, channels.c.browser != but))


def drop(db: Connection, channel: Channel) -> None:
    """Unless its browser has subscribed anew meanwhile."""
    if db.execute(delete(channels).filter_by(id=channel.id, browser=channel.browser)).rowcount:
        db.execute(insert(dropped_channels).values(name=channel.name, browser=channel.browser))


def dropped(db: Connection) -> list[Dropped]:
    mine = select(_dropped.id, _dropped.name).where(_dropped.account_id == ME)
    return [Dropped(*row) for row in db.execute(mine.order_by(_dropped.id))]


def forget_dropped(db: Connection, *conditions: ColumnElement[bool]) -> None:
    db.execute(delete(dropped_channels).where(_dropped.account_id == ME, *conditions))


def forget_replaced(db: Connection, browsers: Collection[str], name: str) -> None:
    """An app that was installed anew has lost its cookie, and is known by its name alone."""
    forget_dropped(db, _dropped.browser.in_(browsers) | (_dropped.name == name))
