"""Times at which an operator has declared a platform to be down."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from jobcrawl.domain.errors import InputError

_DAY = timedelta(days=1)
_WEEK = timedelta(days=7)
_WEEKDAYS = (
    *("monday 월요일", "tuesday 화요일", "wednesday 수요일", "thursday 목요일"),
    *("friday 금요일", "saturday 토요일", "sunday 일요일"),
)
_MOMENT = re.compile(
    r"(?:(?P<date>20\d\d[-./] ?\d\d?[-./] ?\d\d?)\.?|(?P<weekday>[a-z]{3,}|[가-힣]+),?)?[ t]*"
    r"(?:(?P<hour>\d\d?)(?P<rest>:\d\d(?::\d\d)?(?:z|[+-]\d\d:?\d\d)?))?"
)


@dataclass(frozen=True)
class Downtime:
    starts_at: datetime
    ends_at: datetime
    weekly: bool = False

    @classmethod
    def parse(cls, start: str, end: str, now: datetime, *, weekly: bool = False) -> "Downtime":
        """Each end is a date, a weekday or neither, with a time or as a whole day.

        A weekday at the start makes it weekly.
        """
        starts_at, recurs = _moment(start, now, is_end=False)
        if weekly := weekly or recurs == _WEEK:
            starts_at = starts_at.astimezone(now.tzinfo)
        ends_at, recurs_at_end = _moment(end, starts_at, is_end=True)
        if recurs_at_end and ends_at <= starts_at:
            ends_at += recurs_at_end
        if recurs == _WEEK:  # This week's may have begun already.
            starts_at, ends_at = starts_at - _WEEK, ends_at - _WEEK
        if ends_at <= starts_at:
            raise InputError("a downtime must end after it starts")
        if weekly and ends_at - starts_at >= _WEEK:
            raise InputError("a weekly downtime must be shorter than a week")
        if not weekly and ends_at <= now:
            raise InputError(f"that downtime is over already: it ended at {ends_at:%Y-%m-%d %H:%M}")
        return cls(starts_at, ends_at, weekly)

    def upcoming(self, now: datetime) -> "Downtime":
        """The occurrence in force, or the next. A weekly one keeps to the wall clock."""
        start, end = (each.astimezone(now.tzinfo) for each in (self.starts_at, self.ends_at))
        weeks = max(0, (now - end) // _WEEK + 1) if self.weekly else 0
        return Downtime(start + weeks * _WEEK, end + weeks * _WEEK, self.weekly)

    def covers(self, now: datetime) -> bool:
        upcoming = self.upcoming(now)
        return upcoming.starts_at <= now < upcoming.ends_at


def back_up_at(downtimes: Sequence[Downtime], now: datetime) -> datetime:
    """The first moment from now that none of them covers."""
    moment = now
    # Weekly downtimes may join up into one that never ends.
    while moment < now + _WEEK and (down := [each for each in downtimes if each.covers(moment)]):
        moment = max(each.upcoming(moment).ends_at for each in down)
    return moment


def _moment(text: str, base: datetime, *, is_end: bool) -> tuple[datetime, timedelta | None]:
    """What the text means on or after the day of `base`, and how often it comes round."""
    found = _MOMENT.fullmatch(" ".join(text.lower().split()))
    try:
        if not found or not found[0]:
            raise ValueError(text)
        day, recurs = base, None
        if found["date"]:
            year, month, day_of_month = map(int, re.findall(r"\d+", found["date"]))
            day = base.replace(year, month, day_of_month)
        elif found["weekday"]:
            day, recurs = base + (_weekday(found["weekday"]) - base.weekday()) % 7 * _DAY, _WEEK
        else:
            recurs = _DAY
        hour, rest = int(found["hour"] or (24 if is_end else 0)), found["rest"] or ":00"
        if hour == 24:
            day, hour = day + _DAY, 0
        clock = time.fromisoformat(f"{hour:02}{rest.upper()}")
    except ValueError:
        raise InputError(
            f"{text[:40]!r} is not a time such as '2026-03-02 14:00', 'sun 02:00' or '14:00'"
        ) from None
    return datetime.combine(day, clock, clock.tzinfo or base.tzinfo), recurs


def _weekday(word: str) -> int:
    for number, names in enumerate(_WEEKDAYS):
        if any(name.startswith(word) for name in names.split()):
            return number
    raise ValueError(word)
