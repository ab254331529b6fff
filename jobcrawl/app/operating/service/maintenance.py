"""The database: upgrading, backing up, restoring and archiving it."""

from collections import Counter
from importlib import import_module
from pathlib import Path

from jobcrawl import config
from jobcrawl.app.i18n import APP
from jobcrawl.app.operating import queries
from jobcrawl.app.operating.rules import cutoffs
from jobcrawl.app.search.service import upkeep
from jobcrawl.store import database, schema
from jobcrawl.store.backups import backup, clients
from jobcrawl.store.backups.restore import restore as load_backup
from jobcrawl.store.local import LocalServer

# A restore replaces every feature's tables.
for _tables in APP.glob("*/tables.py"):
    import_module(f"jobcrawl.app.{_tables.parent.name}.tables")

back_up, open_shell = backup.back_up, clients.open_shell


def upgrade() -> str | None:
    upkeep.catch_up()
    with database.reading() as db:
        return schema.current_revision(db)


def restore(path: Path) -> dict[str, Path]:
    set_aside = load_backup(path)
    upkeep.catch_up()  # A server that is running shows it at once.
    return set_aside


def stop_local_server() -> bool:
    return LocalServer(config.home()).stop()


def archive(before_year: int) -> Counter[str]:
    old_enough = cutoffs(before_year, config.now())
    with database.writing() as db:
        return queries.archive(db, old_enough)
