"""Single values by name, such as the hour that the user has chosen in the browser."""

from sqlalchemy import Connection, delete, insert, select

from jobcrawl.store.tables.alerts import preferences


def get(db: Connection, name: str) -> str | None:
    value: str | None = db.scalar(select(preferences.c.value).where(preferences.c.name == name))
    return value


def put(db: Connection, name: str, value: str | None) -> None:
    """For the writer. None forgets the choice."""
    db.execute(delete(preferences).where(preferences.c.name == name))
    if value is not None:
        db.execute(insert(preferences).values(name=name, value=value))
