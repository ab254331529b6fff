"""Writing a backup, whole or not at all.

The user's own files in the home travel in a table, so that a backup stays one dump.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Column, Connection, MetaData, Table, Text, delete, insert

from jobcrawl import config
from jobcrawl.domain.errors import InputError
from jobcrawl.employers.own_file import FILE_NAMES
from jobcrawl.store import locks
from jobcrawl.store.backups import contents
from jobcrawl.store.backups.clients import Client

_SCRATCH = ".jobcrawl-partial-"
_OWN_FILES = (*FILE_NAMES, config.PUBLIC_URL_FILE)


def backups_folder() -> Path:
    """For those that nobody asked for."""
    return config.folder("backups")


def write(db: Connection, path: Path) -> None:
    """`db` has no transaction begun."""
    pg_dump = Client(db, "pg_dump")
    with _scratch_in(path.parent) as scratch:
        store(db)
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


HOME_FILES = Table(
    "home_files", MetaData(), Column("name", Text, primary_key=True), Column("hex", Text)
)


def store(db: Connection) -> None:
    """It writes only after a change, so that a home on a full disk can be backed up to another."""
    paths = (config.home() / name for name in _OWN_FILES)
    try:
        files = {(path.name, path.read_bytes().hex()) for path in paths if path.is_file()}
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from error
    if not files and config.setting("DATABASE_URL"):
        return  # That database has no one home, and this may be another than the user's.
    with db.begin():
        locks.hold_until_commit(db, HOME_FILES.name)
        if files != contents.stored_rows(db, HOME_FILES.name, "name", "hex"):
            HOME_FILES.create(db, checkfirst=True)
            db.execute(delete(HOME_FILES))
            for file in files:
                db.execute(insert(HOME_FILES).values(file))


@contextmanager
def brought_back(backup: contents.Backup) -> Iterator[dict[str, Path]]:
    """Write the backup's files, and take them away again if the block fails.

    One that differs from the home's is written beside it. Yields where, by its name.
    """
    files = {name: str(text) for name, text in backup.rows(HOME_FILES.name, "name", "hex")}
    set_aside = {}
    with ExitStack() as undo:
        for name in files.keys() & _OWN_FILES:
            content = bytes.fromhex(files[name])
            path = next(_places(str(name), content))
            if not path.exists():
                undo.callback(path.unlink, missing_ok=True)
                path.touch(0o600)
                path.write_bytes(content)
            if path.name != name:
                set_aside[str(name)] = path
        yield set_aside
        undo.pop_all()


def _places(name: str, content: bytes) -> Iterator[Path]:
    """Those at which the file would replace nothing else."""
    own = config.folder("") / name
    for number in count():
        path = own.with_stem(f"{own.stem}-restored-{number}") if number else own
        if not path.exists() or path.read_bytes() == content:
            yield path
