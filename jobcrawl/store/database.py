"""Connecting to the database, which is started and migrated on the way if need be."""

import atexit
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, LiteralString, cast

import psycopg
from psycopg import sql
from psycopg.adapt import Dumper
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Select, create_engine, event, func, select
from sqlalchemy.exc import DBAPIError, DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

from jobcrawl import config
from jobcrawl.domain.errors import SetupError
from jobcrawl.files import disk
from jobcrawl.store import locks, schema
from jobcrawl.store.address import database_url

DATABASE_ERRORS = (DBAPIError, psycopg.Error)

# A crawler whose machine vanishes must not hold its platform's lock for TCP's default two hours.
_SESSION_SETTINGS = """
    SET TimeZone = {zone}; SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10
"""
_FORGET = "CLOSE ALL; UNLISTEN *; RESET ALL; DISCARD TEMP; SELECT pg_advisory_unlock_all();"

_engine = create_engine(
    "postgresql+psycopg://", creator=lambda: _open(), max_overflow=-1, pool_pre_ping=True
)
close_idle = _engine.dispose
atexit.register(close_idle)


@event.listens_for(_engine, "checkout")
def _refuse_another_homes(_: object, entry: ConnectionPoolEntry, __: object) -> None:
    """The demo changes its home while it runs."""
    target = (config.setting("DATABASE_URL") or config.home(), config.zone())
    if entry.info.setdefault("target", target) != target:
        raise DisconnectionError


@event.listens_for(_engine, "checkin")
def _forget_session(connection: psycopg.Connection[Any] | None, entry: ConnectionPoolEntry) -> None:
    """A lock must not outlast its holder, nor a setting reach the next user."""
    try:
        if connection is not None:
            _begin_session(connection, _FORGET)
    except psycopg.Error:
        entry.invalidate()


Record = dict[str, Any]
Query = Select[*tuple[Any, ...]]


def connect() -> Connection:
    """A connection to an up-to-date database, with no transaction begun."""
    with ExitStack() as unless_ready:
        db = unless_ready.enter_context(connect_as_it_is())
        with db.begin():
            is_behind = schema.is_behind(db)
        if is_behind:
            schema.upgrade(db)
        unless_ready.pop_all()
    return db


def connect_as_it_is() -> Connection:
    """Like `connect`, but the database may be at any schema, or have none."""
    with ExitStack() as unless_ready:
        db = unless_ready.enter_context(_engine.connect())
        with db.begin():
            locks.come_in(db)
        unless_ready.pop_all()
    return db


@contextmanager
def reading() -> Iterator[Connection]:
    """One consistent view of the database."""
    with connect() as db:
        db.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        yield db


@contextmanager
def writing() -> Iterator[Connection]:
    """One transaction as the only writer."""
    with connect() as db, db.begin():
        locks.become_writer(db)
        yield db


def copy_rows(
    db: Connection,
    table: str,
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    is_binary: bool = False,
) -> None:
    """COPY rows in, within the transaction that `db` has begun. Lists hold text.

    Binary values are neither escaped nor cast, so each must be of its column's type.
    """
    statement = sql.SQL("COPY {} ({}) FROM STDIN (FORMAT {})").format(
        sql.Identifier(table),
        sql.SQL(", ").join(map(sql.Identifier, columns)),
        sql.SQL("binary" if is_binary else "text"),
    )
    with _driver(db).cursor() as cursor:
        cursor.adapters.register_dumper(list, _TextListDumper)
        with cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)


def notify(db: Connection, channel: str) -> None:
    """Listeners hear of it when the transaction commits."""
    db.execute(select(func.pg_notify(channel, "")))


def listen(db: Connection, channel: str) -> int:
    """The descriptor that a notification makes readable, until the next statement."""
    with db.begin():
        _driver(db).execute(sql.SQL("LISTEN {}").format(sql.Identifier(channel)))
    return _driver(db).fileno()


def is_lost(db: Connection) -> bool:
    """Whether the server has ended this connection, as it does all when it stops or crashes."""
    if db.invalidated:
        return True
    try:
        db.execute(select(1))
    except DATABASE_ERRORS:
        return True
    return False


def describe(error: BaseException) -> str:
    """A database error in one line, without the statement or its values."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    # A server that cannot write its journal only drops its connections.
    may_be_ours = isinstance(cause, psycopg.OperationalError) and not config.setting("DATABASE_URL")
    reason = str(cause).strip().partition("\n")[0] or type(cause).__name__
    return disk.explain(reason, config.home() if may_be_ours else None)


class _TextListDumper(Dumper):
    """psycopg's own first searches each list for its type, which takes longer than writing it."""

    def dump(self, obj: list[str]) -> bytes:
        items = '","'.join([each.replace("\\", "\\\\").replace('"', '\\"') for each in obj])
        return f'{{"{items}"}}'.encode() if obj else b"{}"


def _driver(db: Connection) -> psycopg.Connection[Any]:
    return cast("psycopg.Connection[Any]", db.connection.driver_connection)


def _open() -> psycopg.Connection[Any]:
    try:
        given = conninfo_to_dict(database_url())
    except psycopg.Error:
        # libpq's message would quote the text, password included.
        raise SetupError("JOBCRAWL_DATABASE_URL is not a PostgreSQL URL") from None
    options: dict[str, Any] = {"connect_timeout": 10, **given, "client_encoding": "utf8"}
    try:
        connection = psycopg.connect(**options)
    except psycopg.Error as error:
        raise SetupError(f"cannot reach the database: {describe(error)}") from None
    _begin_session(connection)
    return connection


def _begin_session(connection: psycopg.Connection[Any], first: LiteralString = "") -> None:
    connection.execute(
        sql.SQL(first + _SESSION_SETTINGS).format(zone=config.zone().key), prepare=False
    )
    connection.commit()
