"""What a database or a backup holds, and whose it is, at the schema of any release."""

import os
import re
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, column, exists, inspect, select, table, text

from jobcrawl.domain.errors import InputError, JobcrawlError
from jobcrawl.store.backups.clients import Client

Rows = set[tuple[str | datetime, ...]]

_MAGIC = b"PGDMP"
_LAST_MARK_ID = "SELECT last_value FROM pg_sequences WHERE sequencename = 'mark_changes_id_seq'"
# All that a user would miss hangs from these tables; other rows may appear in a home by themselves.
# With each are columns that tell one home's rows from another's, the surest table first.
_USERS_TABLES = {
    "postings": ("id", "source_job_id", "title", "first_seen_at"),
    "source_log": ("id", "source_id", "at"),
    "sources": ("id", "platform", "slug"),
    "channels": ("id", "url"),
    "watches": ("id", "name"),
    "company_aliases": ("id", "key"),
    "permits": ("platform", "granted_at"),
    "downtimes": ("id", "starts_at"),
}


def holds_data(db: Connection) -> bool:
    catalogue = inspect(db)
    present = _USERS_TABLES.keys() & catalogue.get_table_names()
    has_rows = (db.scalar(select(exists().select_from(table(name)))) for name in present)
    return any(has_rows) or catalogue.has_schema("archive")


def stored_rows(db: Connection, name: str, *columns: str) -> Rows:
    if not inspect(db).has_table(name):
        return set()
    found = db.execute(select(table(name, *map(column, columns))))
    return {
        tuple(each if isinstance(each, datetime) else str(each) for each in row) for row in found
    }


class Unreadable(JobcrawlError):
    """A backup that pg_restore cannot read."""


class Backup:
    def __init__(self, db: Connection, path: Path) -> None:
        """`db` is on the server whose pg_restore is to read it."""
        self._path = path
        self._pg_restore = Client(db, "pg_restore")

    def rows(self, name: str, *columns: str) -> Rows:
        """Empty where the backup lacks the table."""
        script = self._read("--data-only", f"--table={name}", "--file=-")
        copy = re.search(r"^COPY \S+ \((.*?)\) FROM stdin;\n(.*?)^\\\.$", script, re.M | re.S)
        if copy is None:
            return set()
        names = copy[1].replace('"', "").split(", ")
        if not set(columns) <= set(names):  # Another program's table of that name.
            return set()
        lines = copy[2].split("\n")[:-1]
        records = (dict(zip(names, line.split("\t"), strict=True)) for line in lines)
        return {tuple(_value(each, record[each]) for each in columns) for record in records}

    def revision(self) -> str | None:
        return next((str(each) for (each,) in self.rows("alembic_version", "version_num")), None)

    def holds_data(self) -> bool:
        return any(self.rows(name, *columns) for name, columns in _USERS_TABLES.items())

    def is_of(self, db: Connection) -> bool:
        """Whether it was made of this database, or of the one that this was restored from."""
        # Before schema 0014 there is no token, and a row in common has to stand for it.
        for name, columns in {"feed_identity": ("token",), **_USERS_TABLES}.items():
            if theirs := self.rows(name, *columns):
                return bool(theirs & stored_rows(db, name, *columns))
        return True

    def is_ahead_of(self, db: Connection) -> bool:
        """Whether it has marks that `db` never had, as when that was restored from an older one.

        A mark that was undone is gone too, but its id is not given out again.
        """
        changes = ("mark_changes", "id", "at")
        ours, last_id = stored_rows(db, *changes), db.scalar(text(_LAST_MARK_ID)) or 0
        our_ids = {row[0] for row in ours}
        lacking = (str(row[0]) for row in self.rows(*changes) - ours)
        return any(each in our_ids or int(each) > last_id for each in lacking)

    def check_whole(self) -> None:
        self._read(f"--file={os.devnull}")

    def load(self) -> None:
        options = ("--single-transaction", "--no-owner", "--no-acl")
        self._pg_restore.run(*options, self._pg_restore.connection_flag, self._path.absolute())

    def _read(self, *options: str) -> str:
        try:
            return self._pg_restore.run(*options, self._path.absolute())
        except JobcrawlError as error:
            cause = "from a newer PostgreSQL" if "unsupported version" in str(error) else "damaged"
            raise Unreadable(f"{self._path} is {cause} ({error})") from error


def is_dump(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_MAGIC)) == _MAGIC
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def _value(name: str, written: str) -> str | datetime:
    """A time is written in the zone of the server that was dumped."""
    is_time = name == "at" or name.endswith("_at")
    return datetime.fromisoformat(written) if is_time else written.replace("\\\\", "\\")
