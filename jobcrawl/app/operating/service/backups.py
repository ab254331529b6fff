"""Making a backup, when asked and once a day, and loading one into an empty database."""

import os
from contextlib import suppress
from datetime import datetime, timedelta
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, text

from jobcrawl import config
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.i18n import APP
from jobcrawl.app.search.service import upkeep
from jobcrawl.domain.errors import InputError, JobcrawlError, SetupError
from jobcrawl.files import disk
from jobcrawl.store import database, locks, schema
from jobcrawl.store.backups import contents, writing
from jobcrawl.store.local import LocalServer
from jobcrawl.store.tables.base import metadata

DAILY_KEPT = 7
_RETRY_AFTER = timedelta(hours=1)

_PATIENCE_SECONDS = 60


class Failure(NamedTuple):
    at: datetime
    cause: str


def back_up(path: Path) -> None:
    """Of the database as it is, with no migration."""
    if not (config.setting("DATABASE_URL") or LocalServer(config.home()).exists()):
        raise SetupError(f"there is nothing to back up: {_whose()} has no database")
    with database.connect_as_it_is() as db:
        with db.begin():
            if schema.current_revision(db) is None:
                raise SetupError(f"there is nothing to back up: {_whose()} was never used")
        try:
            with db.begin():
                objection = _objection_to_replacing(db, path)
            if not objection:
                writing.write(db, path.resolve())
        except OSError as error:
            raise InputError(f"cannot write {path}: {disk.reason_of(error)}") from error
        except JobcrawlError as error:
            raise type(error)(f"cannot write {path}: {error}") from error
    if objection:
        raise InputError(
            f"{objection}. It was left as it is; to back up this one, name another file"
        )


def keep_daily(now: datetime) -> Path | None:
    """Call this every round. Returns the day's backup if this call made it.

    A failure is raised once, and the next try is an hour later.
    """
    failure = daily_failure()
    if failure and abs(now - failure.at) < _RETRY_AFTER:
        return None
    with database.connect() as db:
        try:
            with locks.held_if_free(db, "daily backup") as is_ours:
                if not is_ours:
                    return None
                made = _rotate(db, now)
            _failure_note().unlink(missing_ok=True)
        except (JobcrawlError, OSError, *database.DATABASE_ERRORS) as error:
            cause = database.describe(error)
            _note_failure(now, cause)
            raise JobcrawlError(f"the daily backup failed: {cause}") from error
    return made


def daily_failure() -> Failure | None:
    """That of the last try, if it failed. It needs no database."""
    try:
        at = datetime.fromtimestamp(_failure_note().stat().st_mtime, config.zone())
        return Failure(at, _failure_note().read_text("utf-8", "replace") or disk.FULL)
    except OSError:
        return None


def _objection_to_replacing(db: Connection, path: Path) -> str | None:
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return None
    backup = contents.Backup(db, path)
    try:
        if not (path.is_file() and contents.is_dump(path) and backup.revision()):
            return f"{path} exists and is not a backup of jobcrawl"
        if not contents.holds_data(db) and backup.holds_data():
            return f"{path} holds data, and {_whose()} is empty"
        if not backup.is_of(db):
            return f"{path} is a backup of another home than {_whose()}"
        if backup.is_ahead_of(db):
            return f"{path} has marks that {_whose()} lacks, as it was restored from an older one"
    except contents.Unreadable as error:
        return f"{error}, so it may be another home's backup"
    return None


def _whose() -> str:
    if config.setting("DATABASE_URL"):
        return "the database at JOBCRAWL_DATABASE_URL"
    hint = "" if config.setting("HOME") else " (JOBCRAWL_HOME is not set)"
    return f"the home {config.home()}{hint}"


def _rotate(db: Connection, now: datetime) -> Path | None:
    with db.begin():
        if not contents.holds_data(db):
            return None
        # With it in the names, a database begun afresh never pushes out the lost one's backups.
        token = accounts.feed_ids(db).token[:8]
    path = writing.backups_folder() / f"daily-{now.date()}-{token}.dump"
    if path.exists():
        return None
    earlier = sorted(path.parent.glob(f"daily-????-??-??-{token}.dump"), reverse=True)
    writing.write(db, path)
    for old in earlier[DAILY_KEPT - 1 :]:
        old.unlink(missing_ok=True)
    return path


def _failure_note() -> Path:
    return config.home() / "backup-failure.txt"


def _note_failure(now: datetime, cause: str) -> None:
    """A full disk leaves the note empty, but still lets it be made and dated."""
    with suppress(OSError):
        _failure_note().touch(0o600)
        _failure_note().write_text(cause, "utf-8", "replace")
    with suppress(OSError):
        os.utime(_failure_note(), (now.timestamp(),) * 2)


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
    upkeep.catch_up()  # A server that is running shows it at once.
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
    for tables in APP.glob("*/tables.py"):  # Each feature declares its own.
        import_module(f"jobcrawl.app.{tables.parent.name}.tables")
    with db.begin():
        schema.migrate(db)  # So that its tables are those that we know.
        schema.drop_views(db)
        metadata.drop_all(db)
        writing.HOME_FILES.drop(db, checkfirst=True)
        db.execute(text("DROP TABLE alembic_version"))
