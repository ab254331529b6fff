"""Child processes that never outlive us, and nor does anything that they start."""

import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import Self

from jobcrawl import config
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.scheduling import logs
from jobcrawl.scheduling.logs import log_path

POLL_SECONDS = 0.05
_GRACE_SECONDS = 10
# Its input closes however we die, kill -9 included. It then ends its process group.
_TETHER = ("/bin/sh", "-c", "read -r _; kill -TERM 0")

logger = logging.getLogger(__name__)

_RESTART_SECONDS = 1
_LONGEST_RESTART_SECONDS = 300


def crawl_settings(*, lists_first: bool) -> list[str]:
    """For a crawl whose starter fills the queue. `lists_first` takes an integrate beside it."""
    return ["JOBCRAWL_ENQUEUE=0", f"JOBCRAWL_LISTS_FIRST={lists_first:d}"]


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


@dataclass
class _Service:
    start: Callable[[], Child]
    child: Child | None = None
    start_at: float = 0
    pause: float = 0


class Supervisor:
    """A signal only sets a flag, so that no delivery or transaction is cut in half."""

    def __init__(self, services: Mapping[str, Callable[[], Child]]) -> None:
        self._services = {name: _Service(start) for name, start in services.items()}
        self.is_stopping = False

    def __enter__(self) -> Self:
        signal.signal(signal.SIGTERM, self._on_signal)
        for number in (signal.SIGINT, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN:  # As nohup leaves it.
                signal.signal(number, self._on_signal)
        return self

    def __exit__(self, *details: object) -> None:
        Child.stop_all(each.child for each in self._services.values() if each.child)

    def wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        """Look after the children for that long, or until the condition or a signal."""
        deadline = time.monotonic() + seconds
        while not self.is_stopping:
            for name, service in self._services.items():
                self._tend(name, service)
            if until() or time.monotonic() >= deadline:
                return
            time.sleep(POLL_SECONDS * 2)

    def _tend(self, name: str, service: _Service) -> None:
        if service.child and service.child.status is not None:
            Child.stop_all([service.child])  # A dead scrapyd leaves its jobs running.
            cause = f"ended with status {service.child.status} (see {log_path(name)})"
            self._start_later(name, service, cause)
        elif not service.child and time.monotonic() >= service.start_at:
            service.start_at = time.monotonic()
            try:
                service.child = service.start()
            except (JobcrawlError, OSError) as error:
                self._start_later(name, service, f"cannot be started ({error})")

    def _start_later(self, name: str, service: _Service, cause: str) -> None:
        now = time.monotonic()
        had_settled = now - service.start_at > _LONGEST_RESTART_SECONDS
        doubled = min(service.pause * 2, _LONGEST_RESTART_SECONDS)
        service.pause = _RESTART_SECONDS if had_settled else max(doubled, _RESTART_SECONDS)
        service.child, service.start_at = None, now + service.pause
        logger.warning("%s %s; starting it again in %d s", name, cause, service.pause)

    def _on_signal(self, *details: object) -> None:
        self.is_stopping = True
