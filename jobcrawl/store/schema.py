"""Bringing a database to the schema of this code."""

import logging
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, text
from sqlalchemy.exc import InternalError

from jobcrawl import config
from jobcrawl.domain.errors import JobcrawlError, SetupError
from jobcrawl.files import disk
from jobcrawl.store import account_views, locks

logger = logging.getLogger(__name__)

_MIGRATIONS = Path(__file__).parent / "migrations"
_WHICH_DATABASE = text("""
    SELECT left(md5(concat(
        inet_server_addr(), current_setting('port'), current_setting('cluster_name'), oid
    )), 8) FROM pg_database WHERE datname = current_database()
""")

_VIEWS = ["report_daily_counts", "report_events", "report_jobs", "report_postings"]
_AS_NULLS = text("""
    SELECT name, string_agg(
        format('CAST(NULL AS %s) AS %I', format_type(atttypid, atttypmod), attname), ', '
        ORDER BY attnum
    ) FROM unnest(CAST(:views AS text[])) name JOIN pg_attribute ON attrelid = to_regclass(name)
    GROUP BY name
""")

if TYPE_CHECKING:
    from alembic.config import Config


@cache
def known_revisions() -> list[str]:
    """Oldest first. Read from the file names, to spare every command the import of Alembic."""
    return sorted(path.name[:4] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))


def current_revision(db: Connection) -> str | None:
    if db.scalar(text("SELECT to_regclass('alembic_version')")) is None:
        return None
    revision: str | None = db.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def is_behind(db: Connection) -> bool:
    known = known_revisions()
    current = current_revision(db)
    if current is not None and current not in known:
        raise SetupError(
            f"the database (schema {current}) is newer than this jobcrawl (schema {known[-1]}); "
            "upgrade jobcrawl"
        )
    return current != known[-1]


def upgrade(db: Connection) -> None:
    """Copy the database, then migrate it. `db` has no transaction begun."""
    with locks.held_across_transactions(db, "schema"):
        _copy_if_needed(db)
        with db.begin():
            migrate(db)


def migrate(db: Connection) -> None:
    """It makes no copy, and the caller keeps other processes from migrating meanwhile."""
    if is_behind(db):
        from alembic import command

        drop_views(db)
        command.upgrade(alembic_config(db), "head")
        create_views(db)


def _copy_if_needed(db: Connection) -> None:
    from jobcrawl.store.backups import contents, writing

    with db.begin():
        revision = current_revision(db)
        if not (revision and is_behind(db) and contents.holds_data(db)):
            return
        # A migration that fails again and again replaces its own copy, and no other database's.
        which = db.scalar(_WHICH_DATABASE)
    name = f"before-upgrade-{config.today()}-schema-{revision}-{which}.dump"
    try:
        writing.write(db, path := writing.backups_folder() / name)
    except (JobcrawlError, OSError) as error:
        cause = disk.reason_of(error) if isinstance(error, OSError) else error
        raise SetupError(
            f"the database needs an upgrade, and the copy that comes first could not be made in "
            f"{config.home() / 'backups'}: {cause}. Nothing was migrated. Put that right and run "
            "the command again; until then the earlier jobcrawl still opens it"
        ) from error
    logger.info("Copied the database to %s, to upgrade it", path)


def alembic_config(db: Connection) -> "Config":
    from alembic.config import Config

    settings = Config(attributes={"connection": db})
    settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return settings


def create_views(db: Connection) -> None:
    db.exec_driver_sql((files(__package__) / "views.sql").read_text("utf-8"))
    account_views.create(db)


def drop_views(db: Connection) -> None:
    """Where the user has built views on them, which would be lost, they are emptied instead."""
    account_views.drop(db)
    try:
        with db.begin_nested():
            db.exec_driver_sql(f"DROP VIEW IF EXISTS {', '.join(_VIEWS)}")
    except InternalError:
        for view, columns in db.execute(_AS_NULLS, {"views": _VIEWS}).all():
            db.exec_driver_sql(f"CREATE OR REPLACE VIEW {view} AS SELECT {columns}")
