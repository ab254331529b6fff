"""The user's own files in the home. They travel in a table, so that a backup stays one dump.

The table is no part of the schema: it is made when needed, in an old database as well.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, Table, Text, delete, insert

from jobcrawl import config
from jobcrawl.domain.errors import InputError
from jobcrawl.employers.own_file import FILE_NAMES
from jobcrawl.store import locks
from jobcrawl.store.dumps import contents

TABLE = Table("home_files", MetaData(), Column("name", Text, primary_key=True), Column("hex", Text))


def store(db: Connection) -> None:
    """It writes only after a change, so that a home on a full disk can be backed up to another."""
    paths = (config.home() / name for name in FILE_NAMES)
    try:
        files = {(path.name, path.read_bytes().hex()) for path in paths if path.is_file()}
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from error
    if not files and config.setting("DATABASE_URL"):
        return  # That database has no one home, and this may be another than the user's.
    with db.begin():
        locks.hold_until_commit(db, TABLE.name)
        if files != contents.stored_rows(db, TABLE.name, "name", "hex"):
            TABLE.create(db, checkfirst=True)
            db.execute(delete(TABLE))
            for file in files:
                db.execute(insert(TABLE).values(file))


@contextmanager
def brought_back(backup: contents.Backup) -> Iterator[dict[str, Path]]:
    """Write the backup's files, and take them away again if the block fails.

    One that differs from the home's is written beside it. Yields where, by its name.
    """
    files = {name: str(text) for name, text in backup.rows(TABLE.name, "name", "hex")}
    set_aside = {}
    with ExitStack() as undo:
        for name in files.keys() & FILE_NAMES:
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
