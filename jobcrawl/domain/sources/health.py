"""Whether a source works: day by day, when most postings vanish or change, and over many runs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

ABNORMAL_DAYS_TO_BREAK = 3

_MANY = 10
_SHORT_HOLD = 2
_LONG_HOLD = 7

LOST_FIELD_IS_NEWS_FOR = timedelta(days=7)
"""After that it stays on show, but a site that has dropped a field for good needs nobody."""
LONGEST_WAIT = timedelta(hours=2)
"""For a due run to be crawled, or a staged one to be integrated."""
LONGEST_SILENCE = timedelta(hours=26)

FULL_TEXT = "full_text"
"""Counted as a field: a body that is more than a line or two."""
_ROWS_THAT_SHOW_A_LOSS = 3
_ROWS_THAT_SHOW_A_HABIT = 20
_NEARLY_ALL = 0.9


@dataclass
class JobSourceHealth:
    abnormal_days: int = 0
    last_abnormal_on: date | None = None
    broken: bool = False
    failure_episode: int = 0

    @property
    def label(self) -> str:
        return "broken" if self.broken else "abnormal" if self.abnormal_days else "healthy"

    def record_abnormal(self, day: date) -> bool:
        """True on the day that breaks the source, and on no other."""
        if day != self.last_abnormal_on or not self.abnormal_days:
            self.abnormal_days += 1
            self.last_abnormal_on = day
        return self.abnormal_days >= ABNORMAL_DAYS_TO_BREAK and self.record_broken()

    def record_broken(self) -> bool:
        """Break at once. True when that begins an episode."""
        if self.broken:
            return False
        self.broken = True
        self.failure_episode += 1
        return True

    def record_normal(self) -> bool:
        """True when that ends an episode."""
        recovered = self.broken
        self.abnormal_days = 0
        self.broken = False
        return recovered


@dataclass
class MissGuard:
    held_days: int = 0
    held_postings: int = 0

    def is_holding(self) -> bool:
        return self.held_days > 0

    def holds(self, *, listed: int, open_postings: int, newly_missing: int) -> bool:
        """Judge one complete listing: true when its misses must not count yet."""
        emptied = listed == 0 and newly_missing > 0
        halved = _is_most(newly_missing, open_postings)
        limit = _SHORT_HOLD if newly_missing < _MANY else _LONG_HOLD
        if (emptied or halved) and self.held_days < limit:
            self.held_days += 1
            self.held_postings = newly_missing
            return True
        self.held_days = self.held_postings = 0
        return False

    def accept(self) -> bool:
        """End a hold early. With none in force there is nothing to accept, now or later."""
        if not self.is_holding():
            return False
        self.held_days = self.held_postings = 0
        return True


@dataclass
class ChangeGuard:
    """When most postings change in one field at once, the site or the spider is at fault."""

    suspect_fields: list[str] = field(default_factory=list)
    suspect_days: int = 0

    def is_holding(self) -> bool:
        """If not, whatever the suspect fields now say is taken, and is no news."""
        return 0 < self.suspect_days <= _LONG_HOLD

    def judge(
        self, changed: Mapping[str, int], among: Mapping[str, int], *, is_partial: bool
    ) -> None:
        """By field: how many postings changed, and among how many that could have shown it."""
        most = {name for name, count in changed.items() if _is_most(count, among[name])}
        earlier = set(self.suspect_fields)
        if most - earlier and not self.is_holding():
            self.suspect_days, earlier = 0, set()
        # Unread details do not show that it is over, though some are never read.
        may_last = is_partial and self.suspect_days < 2 * _LONG_HOLD
        going_on = {
            name
            for name in earlier
            if may_last or changed.get(name, 0) >= min(_MANY, among[name] // 2 + 1)
        }
        self.suspect_fields = sorted(most | going_on)
        self.suspect_days = self.suspect_days + 1 if self.suspect_fields else 0

    def accept(self) -> bool:
        if not self.is_holding():
            return False
        self.suspect_days = _LONG_HOLD + 1
        return True


def _is_most(count: int, open_postings: int) -> bool:
    return count >= _MANY and count * 2 > open_postings


class Tally(NamedTuple):
    """How often one run did and did not read something."""

    run_date: date
    read: int
    missing: int

    def is_loss(self) -> bool:
        return self.missing >= _NEARLY_ALL * (self.read + self.missing)


def lost_since(name: str, newest_first: Sequence[Tally], open_postings: int) -> date | None:
    """The day from which a field that the source always had is no longer read.

    Only new and changed rows are counted, so most days add a row or two, or none.
    """
    losses = list(takewhile(Tally.is_loss, newest_first))
    size = max(open_postings, 1)
    # A healthy site has a few short postings in a row now and then.
    enough = _MANY if name == FULL_TEXT else min(_ROWS_THAT_SHOW_A_LOSS, size)
    if sum(each.missing for each in losses) < enough:
        return None
    read = rows = 0
    for tally in newest_first[len(losses) :]:
        read, rows = read + tally.read, rows + tally.read + tally.missing
        if rows >= min(_ROWS_THAT_SHOW_A_HABIT, size):
            break
    return losses[-1].run_date if read and read >= _NEARLY_ALL * rows else None


def failing_runs(newest_first: Sequence[Tally]) -> int:
    """For how many runs in a row more details have failed than were read."""
    return len(list(takewhile(lambda each: each.missing > each.read, newest_first)))


def is_lasting(runs_in_a_row: int) -> bool:
    return runs_in_a_row >= ABNORMAL_DAYS_TO_BREAK


def days_of_silence(last_successes: Iterable[datetime | None], today: date) -> int:
    """Since any of the sources was read, whatever the cause. 0 until a whole day is missed."""
    days = min(((today - each.date()).days for each in last_successes if each), default=0)
    return days if days > 1 else 0
