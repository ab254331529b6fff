"""The dates in a spreadsheet's cells. Unlike a date that is being typed, one may be long past."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Self, TypeVar

from jobcrawl.app.applications.rules import typed_dates
from jobcrawl.app.applications.rules.marks import EARLIEST_YEAR, JobDate
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.facts import deadline_parser
from jobcrawl.domain.facts.deadline import Deadline

_T = TypeVar("_T")

_EXCELS_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_SERIAL = re.compile(r"[45]\d{4}(?:\.\d+)?")
_MIDNIGHT = re.compile(r"[ T](?:0?0:00(?::00)?|오전 12:00(?::00)?|12:00(?::00)? ?AM)$", re.I)
# 25.03.02 begins with its year, and 3/2/25 ends with it.
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?)([-./])(\d\d?)\2(\d{4}|\d\d)(?![\d:])")
_MONTH_NAME_AND_YEAR = re.compile(r"^(\d\d?-[a-z]{3})-(\d\d|\d{4})\b", re.I)
_MONTHS = 12
_FURTHEST_AHEAD = timedelta(days=120)
_LONGEST_HIRING = timedelta(days=270)
_HAS_YEAR = re.compile(r"\d{4}|\d\d[-./] ?\d\d?[-./] ?\d\d?(?![\d:])|\d ?년")
_YEAR = timedelta(days=365)


@dataclass(frozen=True)
class DateReader:
    """Each method raises InputError for a cell that it cannot be sure of."""

    now: datetime
    zone: str
    is_day_first: bool | None
    """In 3/2/2026. None where the sheet does not show it."""

    @classmethod
    def of(cls, cells: Iterable[str], now: datetime, zone: str) -> Self:
        dates = [each for cell in cells if (each := _YEAR_LAST.match(cell)) and _ends_in_year(each)]
        orders = {int(each[1]) > _MONTHS for each in dates if _shows_order(each)}
        return cls(now, zone, orders.pop() if len(orders) == 1 else None)

    def past_day(self, cell: str) -> date:
        day = self._read(typed_dates.read_past_day, cell, None, lambda day: day)
        if day > self.now.date() or day.year < EARLIEST_YEAR:
            raise InputError(f"nobody has applied on {day}")
        return day

    def job_date(self, cell: str, applied_on: date | None) -> JobDate:
        """Our export puts what it is for after a dot."""
        when, _, what = cell.partition(" · ")
        read = self._read(typed_dates.read_date, when, applied_on, lambda it: it.date.at.date())
        is_too_early = applied_on and read.date.at.date() < applied_on
        if is_too_early and not _HAS_YEAR.search(self._usual(when)):
            raise InputError("it would be before the application")
        return replace(read.date, what=what or read.date.what)

    def deadline(self, cell: str, applied_on: date | None) -> Deadline:
        if deadline_parser.OPEN_WORDS.search(cell.lower()):
            return typed_dates.read_deadline(cell, self.now, self.zone)
        return self._read(
            typed_dates.read_deadline, cell, applied_on, lambda each: (each.at or self.now).date()
        )

    def _read(
        self,
        read: Callable[[str, datetime, str], _T],
        cell: str,
        applied_on: date | None,
        day_of: Callable[[_T], date],
    ) -> _T:
        """A day with no year is last year's, if this year's is far ahead or the wrong weekday."""
        text = self._usual(cell)
        if not any(each.search(text.lower()) for each in deadline_parser.DATES):
            raise InputError("nobody knows on which day 내일 or 금요일 was written")
        near = datetime.combine(applied_on or self.now, time(12), self.now.tzinfo)
        furthest = self.now.date() + _FURTHEST_AHEAD
        if applied_on:
            furthest = max(furthest, applied_on + _LONGEST_HIRING)
        with suppress(InputError):
            if day_of(found := read(text, near, self.zone)) <= furthest:
                return found
        return read(text, near - _YEAR, self.zone)

    def _usual(self, cell: str) -> str:
        """Without the spellings that only a spreadsheet has."""
        if _SERIAL.fullmatch(cell):
            minutes = round(float(cell) * 24 * 60)
            cell = f"{_EXCELS_DAY_ZERO + timedelta(minutes=minutes):%Y-%m-%d %H:%M}"
        cell = re.sub(r"^(\d\d)(\d\d)(\d\d)$", r"20\1-\2-\3", cell)
        cell = _MONTH_NAME_AND_YEAR.sub(lambda found: f"{found[1]} {_year(found[2])}", cell)
        cell = re.sub(r"(?<=:\d\d:\d\d)\.\d+", "", cell)
        return _YEAR_LAST.sub(self._year_first, without_midnight(cell))

    def _year_first(self, found: re.Match[str]) -> str:
        if not _ends_in_year(found):
            return found[0]
        first, second = found[1], found[3]
        is_day_first = int(first) > _MONTHS if _shows_order(found) else self.is_day_first
        if is_day_first is None and int(first) != int(second):
            raise InputError("either number could be the month", code="day_or_month")
        month, day = (second, first) if is_day_first else (first, second)
        return f"{_year(found[4])}-{month}-{day}"


def without_midnight(cell: str) -> str:
    """To a spreadsheet, a day is its first moment."""
    return _MIDNIGHT.sub("", cell)


def _ends_in_year(found: re.Match[str]) -> bool:
    return len(found[4]) == 4 or int(found[1]) < 20


def _shows_order(found: re.Match[str]) -> bool:
    return max(int(found[1]), int(found[3])) > _MONTHS


def _year(digits: str) -> str:
    return f"20{digits}"[-4:]
