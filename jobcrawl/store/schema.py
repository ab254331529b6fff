"""Bringing a database to the schema of this code."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, text

from jobcrawl.domain.errors import SetupError
from jobcrawl.store import locks, views

if TYPE_CHECKING:
    from alembic.config import Config

_MIGRATIONS = Path(__file__).parent / "migrations"


def known_revisions() -> list[str]:
    """Oldest first. Read from the file names, to spare every command the import of Alembic."""
    return sorted(path.name[:4] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))


def current_revision(db: Connection) -> str | None:
    if db.scalar(text("SELECT to_regclass('alembic_version')")) is None:
        return None
    revision: str | None = db.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def upgrade(db: Connection) -> None:
    known = known_revisions()
    current = current_revision(db)
    if current == known[-1]:
        return
    if current is not None and current not in known:
        raise SetupError(
            f"the database (schema {current}) is newer than this jobcrawl (schema {known[-1]}); "
            "upgrade jobcrawl"
        )
    from alembic import command

    locks.hold_until_commit(db, "schema")
    views.drop(db)
    command.upgrade(alembic_config(db), "head")
    views.create(db)


def alembic_config(db: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return config
