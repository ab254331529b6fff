"""Backups, through pg_dump and pg_restore."""

import re
import subprocess
import tempfile
from pathlib import Path

from sqlalchemy import Connection, exists, select, text

from jobcrawl.domain.errors import InputError, JobcrawlError
from jobcrawl.store import database, schema, views
from jobcrawl.store.admin import clients
from jobcrawl.store.tables import alerts, metadata

_MAGIC = b"PGDMP"
_LONGEST_ERROR = 600


def back_up(path: Path) -> None:
    """Write the file whole or not at all, for its owner only: it holds the channels' secrets."""
    try:
        if path.exists() and path.stat().st_size and not _is_dump(path):
            raise InputError(f"{path} exists and is not a backup; it was left as it is")
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".jobcrawl-") as scratch:
            partial = Path(scratch, "backup")
            partial.touch(0o600)
            _run(
                clients.program("pg_dump"),
                "--format=custom",
                f"--file={partial}",
                clients.connection_flag(),
            )
            partial.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def restore(path: Path) -> None:
    """Load a backup into a database that holds nothing yet, and bring it to this schema."""
    program = clients.program("pg_restore")
    _check_restorable(path, program)
    with database.writing() as db:
        if _holds_data(db):
            raise InputError(
                "the database already holds data; use a new JOBCRAWL_HOME or an empty database"
            )
        # The backup brings its own tables, which may be of an older schema.
        views.drop(db)
        metadata.drop_all(db)
        db.execute(text("DROP TABLE alembic_version"))
    options = ("--single-transaction", "--no-owner", "--no-acl")
    _run(program, *options, clients.connection_flag(), str(path.absolute()))
    with database.writing() as db:
        db.execute(text("ANALYZE"))


def _check_restorable(path: Path, program: Path) -> None:
    try:
        if not _is_dump(path):
            raise InputError(f"{path} is not a file that `jobcrawl db backup` wrote")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    rows = _run(program, "--data-only", "--table=alembic_version", "--file=-", str(path.absolute()))
    revision = re.search(r"FROM stdin;\n(\w+)", rows)
    if revision is None:
        raise InputError(f"{path} is not a backup of a jobcrawl database")
    if revision[1] not in schema.known_revisions():
        raise InputError(f"{path} is from a newer jobcrawl (schema {revision[1]}); upgrade first")


def _holds_data(db: Connection) -> bool:
    # A new database already has its identity, which the backup's replaces.
    tables = set(metadata.sorted_tables) - {alerts.feed_identity}
    return any(db.scalar(select(exists().select_from(table))) for table in tables)


def _is_dump(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC


def _run(program: Path, *arguments: str) -> str:
    done = subprocess.run(
        [program, "--no-password", *arguments],
        env=clients.environment(),
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise JobcrawlError(
            _complaint(done.stderr) or f"{program.name} ended with status {done.returncode}"
        )
    return done.stdout


def _complaint(stderr: str) -> str:
    """From the first error on, in one line: warnings may come before it, and its cause after."""
    error = re.search(r"^\S+: error: ", stderr, re.MULTILINE)
    lines = stderr[error.start() if error else 0 :].strip().splitlines()
    return "; ".join(line.strip() for line in lines if "Command was:" not in line)[:_LONGEST_ERROR]
