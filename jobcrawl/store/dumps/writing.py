"""Writing a backup, whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.store.dumps import home_files
from jobcrawl.store.dumps.clients import Client

_SCRATCH = ".jobcrawl-partial-"


def backups_folder() -> Path:
    """For those that nobody asked for."""
    return config.folder("backups")


def write(db: Connection, path: Path) -> None:
    """`db` has no transaction begun."""
    pg_dump = Client(db, "pg_dump")
    with _scratch_in(path.parent) as scratch:
        home_files.store(db)
        partial = scratch / "backup"
        pg_dump.run("--format=custom", f"--file={partial}", pg_dump.connection_flag)
        partial.replace(path)


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    """It is locked while in use, so one whose process was killed is known, and removed."""
    for lock in folder.glob(f"{_SCRATCH}*/lock"):
        with suppress(OSError):
            if lock.parent.lstat().st_uid == os.geteuid():
                with FileLock(lock, timeout=0):
                    shutil.rmtree(lock.parent)
    with (
        tempfile.TemporaryDirectory(dir=folder, prefix=_SCRATCH) as scratch,
        FileLock(Path(scratch, "lock")),
    ):
        yield Path(scratch)
