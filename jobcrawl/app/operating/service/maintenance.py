"""The database: upgrading, opening, stopping and archiving it."""

from collections import Counter

from jobcrawl import config
from jobcrawl.app.operating import queries
from jobcrawl.app.operating.rules import cutoffs
from jobcrawl.app.search.service import upkeep
from jobcrawl.store import address, database, schema
from jobcrawl.store.backups import clients
from jobcrawl.store.local import LocalServer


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
