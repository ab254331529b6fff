"""The server's folder under the home: making its data, and launching a postmaster on it."""

import fcntl
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from jobcrawl.domain.errors import SetupError
from jobcrawl.files import disk
from jobcrawl.store.local.account import Account
from jobcrawl.store.local.processes import wait_until

SUPERUSER = "jobcrawl"

# macOS has no C.UTF-8. Plain C comes last because it knows the case of ASCII letters only.
_LOCALES = ("C.UTF-8", "en_US.UTF-8", "C")
_TUNING = {
    "shared_buffers": "256MB",
    "work_mem": "16MB",
    "max_wal_size": "2GB",
    "default_toast_compression": "pglz",  # Every build can read it.
    "jit": "off",
    "timezone": "UTC",
    "log_checkpoints": "off",
}
_RELEASE_SECONDS = 15


@contextmanager
def opened(directory: Path) -> Iterator[int]:
    descriptor = os.open(directory, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


class Cluster:
    """Every process of the server inherits a lock on the folder, so the kernel knows whether the
    data is in use, whatever the pid file says and whichever container the server is in."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.data = folder / "data"
        self.log = folder / "server.log"

    def major(self) -> int | None:
        """The major version that made the data, or None before there is any."""
        if not self.data.exists():
            return None
        try:
            return int((self.data / "PG_VERSION").read_bytes())
        except (FileNotFoundError, ValueError):
            raise SetupError(
                f"{self.data} is not a whole PostgreSQL data directory: "
                "move it away to start with an empty database"
            ) from None

    def is_in_use(self) -> bool:
        try:
            with opened(self.folder) as descriptor:
                return not _try_lock(descriptor, fcntl.LOCK_SH)
        except (FileNotFoundError, NotADirectoryError):
            return False

    def launch(
        self, account: Account, programs: Path, name: str, settings: Mapping[str, str]
    ) -> None:
        """Start a postmaster, making the data first if need be. It is not ready yet on return."""
        with self.claimed() as descriptor:
            account.take(self.folder)
            if not self.data.exists():
                self._initialise(account, programs, descriptor)
            account.take(self.data)
            self.data.chmod(0o700)
            (self.data / "postmaster.pid").unlink(missing_ok=True)
            data = account.route_to(self.folder, descriptor) / self.data.name
            options = [f"--{key}={value}" for key, value in {**_TUNING, **settings}.items()]
            postmaster = [str(programs / "postgres"), f"--cluster_name={name}", *options]
            if self.log.exists():
                self.log.replace(self.log.with_suffix(".log.old"))
            with self.log.open("xb") as log:
                # The shell exits at once, which leaves the server a child of init and not ours.
                account.run(
                    ["/bin/sh", "-c", '"$@" &', "sh", *postmaster, "-D", data],
                    inherit=[descriptor],
                    output=log.fileno(),
                )

    @contextmanager
    def claimed(self) -> Iterator[int]:
        """Hold the folder's lock, which programs that inherit the descriptor go on holding."""
        with opened(self.folder) as descriptor:
            if not wait_until(lambda: _try_lock(descriptor, fcntl.LOCK_EX), _RELEASE_SECONDS):
                raise SetupError(
                    f"{self.folder} is in use by a PostgreSQL that cannot be reached from here, "
                    "perhaps in another container: stop it, or set JOBCRAWL_DATABASE_URL"
                )
            yield descriptor

    def last_complaint(self) -> str:
        return self._complaint(self.log.read_text(errors="replace"))

    def _initialise(self, account: Account, programs: Path, descriptor: int) -> None:
        draft = self.folder / "data.new"
        target = account.route_to(self.folder, descriptor) / draft.name
        initdb = [str(programs / "initdb"), "-U", SUPERUSER, "--auth=trust", "--encoding=UTF8"]
        shutil.rmtree(draft, ignore_errors=True)
        try:
            for locale in _LOCALES:
                reply = account.run([*initdb, f"--locale={locale}", target], inherit=[descriptor])
                if "invalid locale name" not in reply.stdout:
                    break
            if reply.returncode != 0:
                reason = self._complaint(reply.stdout)
                raise SetupError(f"cannot create the local database in {self.folder}: {reason}")
            draft.rename(self.data)
            os.fsync(descriptor)
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _complaint(self, output: str) -> str:
        """The line of a program's output that says why it failed."""
        if disk.is_blamed_in(output) or (not output and disk.is_full(self.folder)):
            return disk.FULL
        found = re.search(r"(?:FATAL|PANIC|error): +(.+)", output)
        reason = found[1] if found else output.strip().rpartition("\n")[2]
        return disk.explain(reason or "it gave no reason", self.folder)


def _try_lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
