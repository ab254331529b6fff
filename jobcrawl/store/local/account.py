"""Who the server runs as. PostgreSQL refuses root, so root borrows an existing account."""

import os
import pwd
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from jobcrawl.domain.errors import SetupError

_BORROWABLE = ("postgres", "nobody")
_OPEN_FILES = Path("/proc/self/fd")
# The rest stays behind: PG* and LANG would steer the server, and other variables hold secrets.
_INHERITED = ("PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def current(cls) -> "Account":
        return cls(os.geteuid(), os.getegid())

    @classmethod
    def for_server(cls, *owned: Path) -> "Account":
        """The current user; for root, the first other owner of `owned`, else a system account."""
        if os.geteuid() != 0:
            return cls.current()
        for path in owned:
            with suppress(FileNotFoundError):
                if (status := path.stat()).st_uid != 0:
                    return cls(status.st_uid, status.st_gid)
        for name in _BORROWABLE:
            with suppress(KeyError):
                entry = pwd.getpwnam(name)
                return cls(entry.pw_uid, entry.pw_gid)
        raise SetupError(
            "PostgreSQL does not run as root, and there is no account postgres or nobody: "
            "run jobcrawl as an ordinary user or set JOBCRAWL_DATABASE_URL"
        )

    @property
    def is_borrowed(self) -> bool:
        return self.uid != os.geteuid()

    def take(self, path: Path) -> None:
        """Make a tree this account's own, as one just made or copied by root is not."""
        if self.is_borrowed and path.lstat().st_uid != self.uid:
            for entry in [*path.rglob("*"), path]:
                os.chown(entry, self.uid, self.gid, follow_symlinks=False)

    def route_to(self, folder: Path, descriptor: int) -> Path:
        """The path by which a program of this account that inherits `descriptor` finds `folder`.

        A path through an open directory needs no right to its parents. That keeps the data under
        a home such as /root with no mount, no capability and no loosened permission.
        """
        if self.is_borrowed and _OPEN_FILES.is_dir():
            return _OPEN_FILES / str(descriptor)
        return folder

    def run(
        self,
        command: Sequence[str | Path],
        *,
        inherit: Sequence[int] = (),
        output: int = subprocess.PIPE,
    ) -> subprocess.CompletedProcess[str]:
        """Run a program in a session of its own, where the terminal's signals do not reach."""
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            errors="replace",
            cwd="/",
            env={**environment, "LC_ALL": "C"},
            pass_fds=inherit,
            start_new_session=True,
            user=self.uid if self.is_borrowed else None,
            group=self.gid if self.is_borrowed else None,
            extra_groups=[] if self.is_borrowed else None,
            check=False,
        )
