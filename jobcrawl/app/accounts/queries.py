"""Accounts and their preferences, and the home's way of naming feed entries."""

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from jobcrawl.app.accounts.rules import Account, FeedIds
from jobcrawl.app.accounts.tables import ME, accounts, feed_identity, preferences
from jobcrawl.domain.errors import NotFoundError

_is_mine = preferences.c.account_id == ME


def find(db: Connection, *conditions: ColumnElement[bool]) -> list[Account]:
    rows = db.execute(select(accounts).where(*conditions).order_by(accounts.c.id))
    return [Account(**row) for row in rows.mappings()]


def mine(db: Connection) -> Account:
    if found := find(db, accounts.c.id == ME):
        return found[0]
    raise NotFoundError("this account has been deleted")


def add(db: Connection, name: str) -> int:
    account_id: int = db.execute(
        insert(accounts).values(name=name).returning(accounts.c.id)
    ).scalar_one()
    return account_id


def note(db: Connection, **values: object) -> None:
    """On the acting account."""
    db.execute(update(accounts).where(accounts.c.id == ME).values(values))


def remove(db: Connection) -> None:
    """The acting account, with every row of a personal table."""
    db.execute(delete(accounts).where(accounts.c.id == ME))


def preference(db: Connection, name: str) -> str | None:
    value: str | None = db.scalar(select(preferences.c.value).filter_by(name=name).where(_is_mine))
    return value


def every_preference(db: Connection) -> dict[str, str]:
    return dict(db.execute(select(*preferences.c["name", "value"]).where(_is_mine)).all())


def set_preference(db: Connection, name: str, value: str | None) -> None:
    """For the writer. None forgets the choice."""
    db.execute(delete(preferences).filter_by(name=name).where(_is_mine))
    if value is not None:
        db.execute(insert(preferences).values(name=name, value=value))


def feed_ids(db: Connection) -> FeedIds:
    return FeedIds(*db.execute(select(feed_identity)).one())
