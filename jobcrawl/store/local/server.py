"""One PostgreSQL server for each home, started on demand and stopped only on request."""

import fcntl
import hashlib
import os
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import psycopg
from psycopg import pq

from jobcrawl.domain.errors import SetupError
from jobcrawl.files import disk
from jobcrawl.store.local import processes
from jobcrawl.store.local.account import Account
from jobcrawl.store.local.binaries import find_server
from jobcrawl.store.local.cluster import SUPERUSER, Cluster, opened

_DATABASE = "jobcrawl"
# With no TCP the port only names the socket file. It is spelt out so that PGPORT has no say.
_PORT = 5432
_CONNECT_SECONDS = 10
_SOCKET_SECONDS = 2
_RECOVERY_SECONDS = 600
# A database whose role has this setting holds lz4 data, which the embedded server cannot read.
_NEEDS_LZ4_AND_LACKS_IT = """
    SELECT FROM pg_db_role_setting WHERE 'default_toast_compression=lz4' = ANY (setconfig)
    AND NOT EXISTS (
        SELECT FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals)
    )
"""


class LocalServer:
    """The server whose data is in `home`/postgres."""

    def __init__(self, home: Path) -> None:
        self._home = Path(os.path.realpath(home))
        self._cluster = Cluster(self._home / "postgres")
        self._home_key = f"jobcrawl-{hashlib.sha256(bytes(self._home)).hexdigest()[:16]}"
        # Not under the home, as a socket's path holds about 100 bytes; not under TMPDIR, which
        # differs between a terminal and cron.
        self._socket_folder = Path("/tmp") / self._home_key
        self._socket = self._socket_folder / f".s.PGSQL.{_PORT}"
        self._spare_programs = Path("/var/cache") / self._home_key

    def start(self) -> str:
        """Make sure that the server is up and has its database, and return the libpq URL."""
        with self._reporting("start"):
            if not self._is_serving():
                self._make_home()
                with self._turn():
                    if not self._await_running_server():
                        self._launch()
                    self._refuse_without_lz4()
                    self._create_database()
        return self._url(_DATABASE)

    def stop(self) -> bool:
        """Shut the server down cleanly, and say whether it was running."""
        with self._reporting("stop"), self._turn():
            was_running = self.is_running()
            self._shut_down(at_once=False)
        return was_running

    def destroy(self) -> None:
        """Stop at once and remove all that the server made. The rest of the home stays."""
        with self._reporting("remove"), self._turn():
            self._shut_down(at_once=True)
            if self._cluster.folder.exists():
                with self._cluster.claimed():
                    shutil.rmtree(self._cluster.folder)

    def exists(self) -> bool:
        with self._reporting("inspect"):
            return self._cluster.data.exists()

    def is_running(self) -> bool:
        with self._reporting("inspect"):
            return self._cluster.is_in_use() and any(
                process.is_postmaster for process in processes.find(self._related_names())
            )

    def program(self, name: str) -> Path:
        """A client program, such as pg_dump, of the same version as the server."""
        with self._reporting("inspect"):
            program = find_server(self._account(), self._cluster.major()).folder / name
            if not program.is_file():
                raise SetupError(f"{program} is missing: install PostgreSQL's client programs")
        return program

    def _url(self, database: str) -> str:
        host = quote(str(self._socket_folder))
        return f"postgresql://{SUPERUSER}@/{database}?host={host}&port={_PORT}"

    def _account(self) -> Account:
        return Account.for_server(self._cluster.data, self._home)

    def _folder_key(self) -> str:
        status = self._cluster.folder.stat()
        return f"{status.st_dev:x}x{status.st_ino:x}"

    def _name(self) -> str:
        return f"{self._home_key}-{self._folder_key()}"

    def _related_names(self) -> str:
        """Matches the server that holds our data and the one that holds our socket.

        They differ when a home was deleted or moved under a running server. The home's path alone
        would also match a container's server that has a home of its own at the same path.
        """
        names = [rf"jobcrawl-\w+-{self._folder_key()}"] if self._cluster.is_in_use() else []
        with suppress(OSError, ValueError):
            holder = int(Path(f"{self._socket}.lock").read_bytes().partition(b"\n")[0])
            namesakes = processes.find(rf"{self._home_key}-\w+")
            names += [process.cluster for process in namesakes if process.pid == holder]
        return "|".join(names)

    def _is_serving(self) -> bool:
        if not (self._cluster.is_in_use() and self._has_private_socket_folder()):
            return False
        try:
            return not self._lacks_lz4(_DATABASE)
        except psycopg.OperationalError:
            return False

    def _lacks_lz4(self, database: str) -> bool:
        with psycopg.connect(
            self._url(database), autocommit=True, connect_timeout=_CONNECT_SECONDS
        ) as connection:
            return connection.execute(_NEEDS_LZ4_AND_LACKS_IT).fetchone() is not None

    def _refuse_without_lz4(self) -> None:
        if self._lacks_lz4("postgres"):
            self._shut_down(at_once=False)
            major = self._cluster.major()
            raise SetupError(
                f"the local database is compressed with lz4, which this PostgreSQL {major} cannot "
                f"read: install the system's (apt install postgresql-{major}, brew install "
                f"postgresql@{major}). Nothing is lost"
            )

    def _has_private_socket_folder(self) -> bool:
        try:
            status = self._socket_folder.lstat()
        except FileNotFoundError:
            return False
        return status.st_mode == stat.S_IFDIR | 0o700 and status.st_uid == self._account().uid

    def _make_home(self) -> None:
        if self._home.exists() and not self._home.is_dir():
            raise SetupError(f"the home {self._home} is not a directory: change JOBCRAWL_HOME")
        try:
            self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._cluster.folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            if disk.reason_of(error) == disk.FULL:
                raise
            raise SetupError(
                f"cannot write to the home {self._home} ({error.strerror}): change JOBCRAWL_HOME"
            ) from error

    def _await_running_server(self) -> bool:
        """Wait for a server that is already there. False if there is none that can be reached."""

        def is_alive() -> bool:
            return any(process.is_postmaster for process in processes.find(self._name()))

        # A cleaner of /tmp may have taken the socket, and only a restart brings it back.
        return (
            is_alive()
            and processes.wait_until(self._socket.exists, _SOCKET_SECONDS)
            and self._has_private_socket_folder()
            and self._await_connections(is_alive)
        )

    def _await_connections(self, is_alive: Callable[[], bool]) -> bool:
        """Wait out start-up and crash recovery. False if the server exits instead."""
        address = f"{self._url('postgres')}&connect_timeout={_CONNECT_SECONDS}".encode()
        deadline = time.monotonic() + _RECOVERY_SECONDS
        while pq.PGconn.ping(address) not in (pq.Ping.OK, pq.Ping.NO_ATTEMPT):
            if not is_alive():
                return False
            if time.monotonic() > deadline:
                raise SetupError(f"the local PostgreSQL does not answer: see {self._cluster.log}")
            time.sleep(0.02)
        return True

    def _launch(self) -> None:
        account = self._account()
        installation = find_server(account, self._cluster.major())
        self._shut_down(at_once=False)
        settings = {
            "listen_addresses": "",
            "port": str(_PORT),
            "unix_socket_directories": str(self._socket_folder),
        }
        try:
            self._make_socket_folder(account)
            programs = installation.runnable_by(account, self._spare_programs)
            self._cluster.launch(account, programs, self._name(), settings)
            if not self._await_connections(self._cluster.is_in_use):
                raise SetupError(
                    f"the local PostgreSQL did not start: {self._cluster.last_complaint()} "
                    f"(see {self._cluster.log})"
                )
        finally:
            if not self._cluster.is_in_use():
                self._remove_outside_files()

    def _make_socket_folder(self, account: Account) -> None:
        try:
            self._socket_folder.mkdir(mode=0o700)
        except FileExistsError:
            raise SetupError(
                f"{self._socket_folder} is needed for the database's socket but is not a "
                "directory of this user's: have it removed"
            ) from None
        self._socket_folder.chmod(0o700)
        account.take(self._socket_folder)

    def _create_database(self) -> None:
        with psycopg.connect(
            self._url("postgres"), autocommit=True, connect_timeout=_CONNECT_SECONDS
        ) as connection:
            if connection.execute(
                "SELECT 1 FROM pg_database WHERE datname = %s", [_DATABASE]
            ).fetchone():
                return
            connection.execute(f"CREATE DATABASE {_DATABASE}")

    def _shut_down(self, *, at_once: bool) -> None:
        processes.end(self._related_names(), at_once=at_once)
        self._remove_outside_files()

    def _remove_outside_files(self) -> None:
        shutil.rmtree(self._socket_folder, ignore_errors=True)
        shutil.rmtree(self._spare_programs, ignore_errors=True)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """One process at a time starts or stops. Locking the home itself needs no lock file."""
        with ExitStack() as stack:
            if self._home.is_dir():
                fcntl.flock(stack.enter_context(opened(self._home)), fcntl.LOCK_EX)
            yield

    @contextmanager
    def _reporting(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (OSError, psycopg.Error) as error:
            reason = disk.explain(str(error).partition("\n")[0], self._home)
            raise SetupError(
                f"cannot {verb} the local database in {self._home}: {reason}"
            ) from error
