"""When a posting stops taking applications, and what counts as a change to that."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Final
from zoneinfo import ZoneInfo

ALWAYS_OPEN: Final[str] = "상시채용"
"""What a spider yields when the site says by a flag that there is no deadline."""

_MINUTE = 60
_DAY = 24 * 60 * _MINUTE


class DeadlineState(StrEnum):
    DATED = "dated"
    OPEN_ENDED = "open_ended"
    NOT_PROVIDED = "not_provided"
    UNPARSED = "unparsed"


@dataclass(frozen=True, slots=True)
class Deadline:
    """`at` is the last second in which one can apply; only a dated deadline has one.

    `day_only` means that the site named a day but no time, so `at` is the end of that day in
    the platform's zone.
    """

    state: DeadlineState
    at: datetime | None = None
    day_only: bool = False

    def has_passed(self, now: datetime) -> bool:
        return self.at is not None and now.timestamp() >= self.at.timestamp() + 1

    def updated_by(self, reading: Deadline) -> Deadline:
        """The deadline to keep: a reading that knows less never replaces what is stored."""
        if reading.state == DeadlineState.UNPARSED or reading._is_the_day_of(self):
            return self
        return reading

    def moved_to(self, other: Deadline) -> bool:
        """Whether `other` is news to a user, rather than another spelling of this deadline."""
        if DeadlineState.UNPARSED in (self.state, other.state):
            return False
        if self.at is None or other.at is None:
            return (self.at is None) != (other.at is None)
        if self._is_the_day_of(other) or other._is_the_day_of(self):
            return False
        return abs(self.at.timestamp() - other.at.timestamp()) >= _MINUTE

    def _is_the_day_of(self, exact: Deadline) -> bool:
        if self.at is None or exact.at is None or not self.day_only or exact.day_only:
            return False
        # A stored time comes back in the connection's zone, where its date may be another.
        return 0 <= self.at.timestamp() - exact.at.timestamp() < _DAY


@dataclass(frozen=True)
class DeadlineRules:
    """What a spider declares about its site's deadlines.

    `zone` applies to texts that name none. `formats` are `strptime` formats, tried before the
    common spellings. `sentinels` are beginnings of texts that mean "no deadline" on this site.
    With `is_global`, a text that names no zone is in that of the job's location instead.
    """

    zone: str = "Asia/Seoul"
    formats: tuple[str, ...] = ()
    sentinels: tuple[str, ...] = ()
    is_global: bool = False

    def __post_init__(self) -> None:
        ZoneInfo(self.zone)  # a misspelt zone fails where it is declared, not in a crawl
