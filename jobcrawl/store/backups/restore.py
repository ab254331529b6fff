"""Loading a backup into a database that holds nothing yet, whatever else is running."""

from pathlib import Path

from sqlalchemy import Connection, text

from jobcrawl.domain.errors import InputError, JobcrawlError
from jobcrawl.store import database, locks, schema
from jobcrawl.store.backups import contents, writing
from jobcrawl.store.tables.base import metadata

_PATIENCE_SECONDS = 60


def restore(path: Path) -> dict[str, Path]:
    """Returns where each file went, by its name, that differs from the home's own."""
    if not contents.is_dump(path):
        raise InputError(f"{path} is not a file that `jobcrawl db backup` wrote")
    with database.connect_as_it_is() as db:
        backup = contents.Backup(db, path)
        _check_restorable(backup, path)
        _check_empty(db)
        if not locks.shut_others_out(db, _PATIENCE_SECONDS):
            raise JobcrawlError(
                "another jobcrawl command is keeping the database busy: end it, and try again"
            )
        _check_empty(db)  # Something may have been added while we waited.
        try:
            with writing.brought_back(backup) as set_aside:
                _drop_tables(db)
                backup.load()
        except (JobcrawlError, OSError, *database.DATABASE_ERRORS) as error:
            raise JobcrawlError(f"nothing was restored: {database.describe(error)}") from error
        with db.begin():
            schema.migrate(db)  # The backup is the copy.
            db.execute(text("ANALYZE"))
    return set_aside


def _check_restorable(backup: contents.Backup, path: Path) -> None:
    revision = backup.revision()
    if revision is None:
        raise InputError(f"{path} is not a backup of a jobcrawl database")
    if revision not in schema.known_revisions():
        raise InputError(f"{path} is from a newer jobcrawl (schema {revision}); upgrade first")
    backup.check_whole()


def _check_empty(db: Connection) -> None:
    with db.begin():
        if contents.holds_data(db):
            raise InputError(
                "the database already holds data; use a new JOBCRAWL_HOME or an empty database"
            )


def _drop_tables(db: Connection) -> None:
    """The backup brings its own. If it fails to, the next command makes them as in a new home."""
    with db.begin():
        schema.migrate(db)  # So that its tables are those that we know.
        schema.drop_views(db)
        metadata.drop_all(db)
        writing.HOME_FILES.drop(db, checkfirst=True)
        db.execute(text("DROP TABLE alembic_version"))
