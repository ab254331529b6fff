"""The database: upgrading, opening, stopping and archiving it."""

import logging
from collections import Counter
from datetime import datetime, timedelta

from jobcrawl import config
from jobcrawl.app.digest.service import delivery
from jobcrawl.app.operating import queries
from jobcrawl.app.operating.rules.archiving import cutoffs, daily_cutoffs
from jobcrawl.app.operating.service.chores import Chore
from jobcrawl.app.search.service import upkeep
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.store import address, database, schema
from jobcrawl.store.backups import clients
from jobcrawl.store.local import LocalServer

logger = logging.getLogger(__name__)

_ARCHIVING = Chore("archive", retry_after=timedelta(days=1))


def url() -> str:
    """Without its password, and once the database is there to be reached."""
    database.connect().close()
    return address.url_without_password()


def open_shell(command: str | None, *, may_write: bool) -> int:
    with database.connect() as db:
        psql = clients.Client(db, "psql")
    return clients.open_shell(psql, command, may_write=may_write)


def upgrade() -> str | None:
    upkeep.catch_up()
    with database.reading() as db:
        return schema.current_revision(db)


def stop_local_server() -> bool:
    return LocalServer(config.home()).stop()


def archive(before_year: int) -> Counter[str]:
    old_enough = cutoffs(before_year, config.now())
    with database.writing() as db:
        return queries.archive(db, old_enough)


def archive_daily(now: datetime) -> None:
    """Call this every round. A failure is raised once, and the next try is a day later."""
    if config.archives() and _ARCHIVING.is_due(now):
        _ARCHIVING.do(now, lambda: _archive_what_has_aged(now))


def _archive_what_has_aged(now: datetime) -> None:
    try:
        with database.writing() as db:
            moved = queries.archive(db, daily_cutoffs(now, delivery.last_read_by_all(db)))
    except database.DATABASE_ERRORS as error:
        raise JobcrawlError(f"archiving failed: {database.describe(error)}") from error
    if moved:
        logger.info("Archived %d rows", moved.total())
