"""The days on which a source was followed, and those on which it could not be read."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple, Self

DAY = timedelta(days=1)


class Period(NamedTuple):
    """Both ends count."""

    first: date
    last: date

    def has(self, day: date | None) -> bool:
        return day is not None and self.first <= day <= self.last

    def days(self) -> Iterator[date]:
        return (self.first + DAY * n for n in range((self.last - self.first).days + 1))

    def weeks(self) -> Iterator["Period"]:
        """From Monday to Sunday. The first and the last may be shorter."""
        start = self.first
        while start <= self.last:
            sunday = start + DAY * (6 - start.weekday())
            yield Period(start, min(sunday, self.last))
            start = sunday + DAY


@dataclass(frozen=True)
class Followed:
    period: Period
    unread: frozenset[date]

    @classmethod
    def of(cls, period: Period, read: Set[date], *, is_last_day_pending: bool) -> Self:
        """A day with no run at all is unread too, unless its run is still to come."""
        unread = frozenset(period.days()) - read
        return cls(period, unread - {period.last} if is_last_day_pending else unread)

    @cached_property
    def doubts(self) -> dict[date, Period]:
        """By day: the unread days around it with the reading that ended them.

        What that reading found may have happened on any of them.
        """
        doubts: dict[date, Period] = {}
        for first in (day for day in self.unread if day - DAY not in self.unread):
            last = first
            while last in self.unread and last < self.period.last:
                last += DAY
            doubts |= dict.fromkeys(Period(first, last).days(), Period(first, last))
        return doubts


def together(sources: Iterable[Followed]) -> Followed | None:
    """Several sources of one company. A day is unread if any of them missed it."""
    if not (each := list(sources)):
        return None
    period = Period(min(s.period.first for s in each), max(s.period.last for s in each))
    return Followed(period, frozenset().union(*(source.unread for source in each)))
