"""A throwaway home with its own PostgreSQL, so that a benchmark never meets the user's."""

import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

import psycopg

from jobcrawl.app.following.service import sources
from jobcrawl.store import address, database
from jobcrawl.store.local import LocalServer

JOBCRAWL = Path(sys.executable).with_name("jobcrawl")


@contextmanager
def scratch_home(*, durable: bool = True) -> Iterator[Path]:
    """Where nothing is timed, the database need not be `durable`."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))  # So as to clean up.
    inherited = {name: text for name, text in os.environ.items() if "JOBCRAWL_" not in name}
    with tempfile.TemporaryDirectory(prefix="jobcrawl-benchmark-") as folder:
        home = Path(folder)
        server = LocalServer(home)
        try:
            with patch.dict(os.environ, inherited, clear=True, JOBCRAWL_HOME=folder):
                os.environ["JOBCRAWL_DATABASE_URL"] = server.start()
                if not durable:
                    administer("ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()")
                yield home
        finally:
            server.destroy()


def administer(*statements: str) -> None:
    with psycopg.connect(address.database_url(), autocommit=True) as db:
        for statement in statements:
            db.execute(statement)


def settle_database() -> None:
    """What PostgreSQL would do by itself overnight, so that nobody pays for another's writes."""
    administer("VACUUM ANALYZE", "CHECKPOINT")


def rehearse(origin: str, now: datetime, *, paced: bool = False) -> None:
    os.environ.update(
        JOBCRAWL_UPSTREAM=origin, JOBCRAWL_NOW=now.isoformat(), JOBCRAWL_DELAY_SCALE=str(int(paced))
    )


def add_sources(wanted: list[tuple[str, dict[str, str]]]) -> list[int]:
    """Register each platform with its slug or category. Returns the sources' ids."""
    with database.writing() as db:
        return [
            sources.register(db, sources.resolve(platform, **arguments))[0].id
            for platform, arguments in wanted
        ]


def positive(text: str) -> int:
    """The type of a size on the command line."""
    if int(text) < 1:
        raise ValueError(text)
    return int(text)
