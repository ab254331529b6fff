"""Child processes that never outlive us, and nor does anything that they start."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Self

from jobcrawl import config
from jobcrawl.scheduling import logs

POLL_SECONDS = 0.05
_GRACE_SECONDS = 10
# Its input closes however we die, kill -9 included. It then ends its process group.
_TETHER = ("/bin/sh", "-c", "read -r _; kill -TERM 0")


@contextmanager
def exit_on_sigterm() -> Iterator[None]:
    """Unwind as on Ctrl-C, so that children are stopped and waited for."""
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


class Child:
    """`python -m ...` in a process group of its own, with its output in the log of that name."""

    def __init__(
        self,
        name: str,
        *arguments: str,
        cwd: Path | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.name = name
        cwd = cwd or config.folder("logs")
        ours = {
            "JOBCRAWL_HOME": str(config.home()),
            "SCRAPY_SETTINGS_MODULE": "jobcrawl.settings",
            "PYTHONUNBUFFERED": "1",
        }
        self._tether = subprocess.Popen(_TETHER, stdin=subprocess.PIPE, process_group=0)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", *arguments],
            cwd=cwd,
            env={**os.environ, **ours, **(environment or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            process_group=self._tether.pid,
        )
        self._copier = Thread(
            target=logs.copy_to_log, args=(self._process.stdout, name), daemon=True
        )
        self._copier.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.stop_all([self])

    @property
    def status(self) -> int | None:
        """Its exit status; None while it runs."""
        return self._process.poll()

    def close_input(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()

    def wait(self) -> int:
        return self._process.wait()

    @staticmethod
    def stop_all(children: Iterable["Child"]) -> None:
        """End them and all that they started: by asking, then by force."""
        left = stopping = [child for child in children if child._tether.returncode is None]
        for number in (signal.SIGTERM, signal.SIGKILL):
            left = [child for child in left if child._signal(number)]
            deadline = time.monotonic() + _GRACE_SECONDS
            while (
                left := [each for each in left if each._lives()]
            ) and time.monotonic() < deadline:
                time.sleep(POLL_SECONDS / 5)
        for child in stopping:
            child.close_input()
            child._tether.communicate()
            child._copier.join(_GRACE_SECONDS)

    def _lives(self) -> bool:
        if self._tether.poll() is None or self.status is None:
            return True
        # As a container's first process we inherit the orphans, and must reap them.
        with suppress(ChildProcessError):
            os.waitpid(-self._tether.pid, os.WNOHANG)
        return self._signal(0)

    def _signal(self, number: int) -> bool:
        try:
            os.killpg(self._tether.pid, number)
        except (ProcessLookupError, PermissionError):  # macOS says the latter of zombies.
            return False
        return True
