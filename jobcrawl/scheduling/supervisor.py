"""Keeping children alive until a signal says to stop."""

import logging
import signal
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.scheduling.logs import log_path
from jobcrawl.scheduling.processes import POLL_SECONDS, Child

logger = logging.getLogger(__name__)

_RESTART_SECONDS = 1
_LONGEST_RESTART_SECONDS = 300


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
