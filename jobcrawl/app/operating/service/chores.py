"""Work that the schedule does once a day. Each `tick` is a new process, so a file remembers."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from filelock import FileLock, Timeout

from jobcrawl import config
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.files import disk, private

_TRIED, _DONE = "tried", "done"


@dataclass(frozen=True)
class Chore:
    name: str
    retry_after: timedelta

    def is_due(self, now: datetime) -> bool:
        try:
            outcome, written = self._note.read_text("utf-8").split()
            at = datetime.fromisoformat(written)
        except (OSError, ValueError):
            return True
        return at.date() != now.date() if outcome == _DONE else abs(now - at) >= self.retry_after

    def do(self, now: datetime, work: Callable[[], None]) -> None:
        """If it is due, and no other process is at it."""
        try:
            with suppress(Timeout), FileLock(self._note.with_suffix(".lock"), blocking=False):
                if self.is_due(now):
                    self._write(_TRIED, now)  # First, so that work that kills us also waits.
                    work()
                    self._write(_DONE, now)
        except OSError as error:
            raise JobcrawlError(f"cannot write {self._note}: {disk.reason_of(error)}") from error

    @property
    def _note(self) -> Path:
        return config.folder("chores") / self.name

    def _write(self, outcome: str, now: datetime) -> None:
        with private.replacing(self._note) as draft:
            draft.write_text(f"{outcome} {now.isoformat()}\n", "utf-8")
