"""Figures over the jobs of one company, role or skill."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import median
from typing import NamedTuple

from jobcrawl.domain.insights.days import Followed, Period
from jobcrawl.domain.insights.stays import Counted, Stay

FEW = 10
"""A figure from fewer jobs than this may be chance, and says so."""

LIFE_BANDS = ((0, 7), (8, 30), (31, 90), (91, 180), (181, None))


def is_few(jobs: int) -> bool:
    return jobs < FEW


@dataclass(frozen=True)
class Turnover:
    """The jobs that opened and closed in a period."""

    opened: list[Stay]
    closed: list[Stay]

    @property
    def change(self) -> int:
        return len(self.opened) - len(self.closed)

    @property
    def back_in_view(self) -> int:
        return sum(stay.is_back_in_view for stay in self.opened)

    @property
    def median_days_open(self) -> float | None:
        if not self.closed:
            return None
        days = median(stay.life for stay in self.closed)
        return int(days) if days == int(days) else days

    @property
    def may_be_longer(self) -> bool:
        """Whether the median rests on jobs whose beginning nobody saw."""
        return any(stay.may_be_older for stay in self.closed)

    def lived(self, least: int, most: int | None) -> list[Stay]:
        lasting = (stay for stay in self.closed if stay.life >= least)
        return [stay for stay in lasting if most is None or stay.life <= most]


def turnover(jobs: Sequence[Counted], period: Period) -> Turnover:
    return Turnover(
        [job.stay for job in jobs if period.has(job.opened_on)],
        [job.stay for job in jobs if period.has(job.closed_on)],
    )


def open_on(jobs: Iterable[Counted], day: date) -> list[Stay]:
    return [job.stay for job in jobs if job.was_open_on(day)]


class Week(NamedTuple):
    period: Period
    open: int | None
    """On its last day. None where no day of it could be read."""
    opened: int
    closed: int
    days_unread: int


def by_week(jobs: Sequence[Counted], followed: Followed) -> Iterator[Week]:
    """From the first collection to today, or to the day on which the sources were switched off."""
    for week in followed.period.weeks():
        days, moves = set(week.days()), turnover(jobs, week)
        still_open = None if days <= followed.unread else len(open_on(jobs, week.last))
        unread = len(days & followed.unread)
        yield Week(week, still_open, len(moves.opened), len(moves.closed), unread)


class Pay(NamedTuple):
    """Amounts of different currencies or periods are never mixed."""

    role: str
    currency: str | None
    period: str | None
    amounts: Sequence[float]
    """The middle of each job's range, or the one end that it states."""

    @property
    def median(self) -> float:
        return median(self.amounts)
