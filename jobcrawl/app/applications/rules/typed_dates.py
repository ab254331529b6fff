"""A date as a person types or pastes it. Every word is accounted for, or the text is refused."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from jobcrawl.app.applications.rules.marks import JobDate
from jobcrawl.app.applications.rules.typed_times import ZONE, UnclearTime, times_at, zone_on
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.facts import deadline_parser
from jobcrawl.domain.facts.deadline import Deadline, DeadlineRules, DeadlineState
from jobcrawl.domain.facts.word_lists import read_word_lists

_LONGEST_TEXT = 200
_LONGEST_MINUTES = 7 * 24 * 60
# Where a past day is asked for, 3/5 on 3/2 is more likely a slip than last year's.
_SLIP = timedelta(days=30)
_DAY_KINDS = ("date", "ahead", "countdown", "ago", "day")
_DOUBTS = {
    "not_a_date": "{typed!r} is no date, or could be two; write it like {example}",
    "unread_words": "{typed!r} has {part!r}, which is not understood; write it like {example}",
    "unclear_time": "{typed!r} has no time, or one that could be two; write it like {example}",
    "two_dates": "{typed!r} has more than one day or time; give one, such as {example}",
    "wrong_weekday": "{typed!r} has the wrong weekday or day: {day:%Y-%m-%d} is a {day:%A}",
}

_AS_PLAIN = str.maketrans("∼〜–—−’\u119e月火水木金土日", "~~---' 월화수목금토일")
_SAID_OTHERWISE = {
    r"(?<!\d)(20\d{6})t?(\d\d)(\d\d)(\d\d)?(?!\d)": lambda m: f"{m[1]} {m[2]}:{m[3]}:{m[4] or 59}",
    r"(?:밤 ?)?자정|\bmidnight\b": lambda _: " 24:00 ",
    r"(?:낮 ?)?정오|(?:12 ?)?\bnoon\b": lambda _: " 12:00 ",
}
_DAYS_AHEAD = {
    **deadline_parser.DAYS_AHEAD,
    **{"낼": 1, "내일모레": 2, "내일 모레": 2, "글피": 3},
    **{"어제": -1, "yesterday": -1, "그제": -2, "그저께": -2},
    **{"하루 전": -1, "이틀 전": -2, "사흘 전": -3, "열흘 전": -10, "보름 전": -15},
}
# Weeks or months.
_AHEAD = {
    **{"이번": 0, "금": 0, "this": 0, "다음": 1, "담": 1, "차": 1, "next": 1, "다다음": 2},
    **{"지난": -1, "저번": -1, "last": -1, "지지난": -2},
}
_COUNTS = {"일": 1, "한": 1, "a": 1, "두": 2, "세": 3}
_AROUND = read_word_lists("typed_dates")["around"]


def _any_of(words: list[str]) -> str:
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(rf"{each}(?![a-z])" if each.isascii() else each for each in longest_first)


_OTHER_PARTS = re.compile(
    rf"(?P<ahead>{_any_of(list(_DAYS_AHEAD))})"
    r"|(?P<countdown>d ?- ?(?:\d{1,3}(?!\d)|day)|\d{1,3} ?(?:일 ?(?:남음|후|뒤)|days? left))"
    rf"|(?P<ago>(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)}) ?"
    r"(?P<unit>일|주일?|달|개월|day|week|month)s? ?(?:전|ago))"
    r"|(?P<week>(?:이번|다다음|다음|담|지?지난|저번)(?= ?주)|[금차](?=주)|this|next|last(?= week))"
    r"(?: ?주| week)?"
    r"|(?:(?P<month>이번|다음|지난|저번) ?달 ?)?(?P<day>\d\d?) ?(?:일|(?=\([월화수목금토일]\)))"
    r"|(?P<last>지난|저번|last)"
    r"|(?P<length>\d+(?:\.5)? ?(?:시간(?: ?(?:반|\d+ ?분))?|hours?|min(?:ute)?s?)"
    r"|(?<=[(약] )\d+ ?분|(?<=[(약])\d+ ?분|\d+ ?분(?=간| ?소요))간?"
    rf"|(?P<open>(?:{deadline_parser.OPEN_WORDS.pattern})(?: ?채용)?)"
    rf"|(?P<purpose>\d ?차|{_any_of(_AROUND['purposes'])})"
    rf"|(?P<filler>{_any_of(_AROUND['fillers'])}|t(?=\d))"
    r"|(?P<weekday>[월화수목금토일](?=요일|욜|(?![가-힣]))|(?:mon|tue|wed|thu|fri|sat|sun)"
    r"(?=(?:[a-z]{0,3}day|s|rs?)?(?![a-z])))(?:요일|욜|[a-z]*)"
    r"|(?P<since>~|부터|(?<!\w)-(?!\w)|(?<=[\d)])-(?=\d)|(?:to|until)(?![a-z]))"
    r"|\W"
)
_YEAR_LAST = re.compile(r"\d\d?[-./]\d\d?[-./]\d{4}(?!\d)")


class Reading(NamedTuple):
    date: JobDate
    """Its `what` is the words beside it that say what it is for, such as 1차 면접."""
    left_out: list[str]
    """What was typed and is not kept, such as a length that has no start."""


class _Part(NamedTuple):
    kind: str
    text: str
    found: re.Match[str] | None = None
    times: tuple[time, ...] = ()


def read_date(typed: str, now: datetime, zone: str, on: date | None = None) -> Reading:
    """`3월 10일 오후 2시 반`, `3/10 14:00~15:00`, `3/7~3/9`. Raises InputError in doubt.

    `on` is the day of a time that comes alone.
    """
    reader = _Reader(typed, now.astimezone(ZoneInfo(zone)).date(), zone)
    parts = reader.parts()
    if _of("open", parts):
        raise reader.doubt("not_a_date")
    first, last = _period(parts)
    if first and _names_a_day(last):
        start, *end = reader.period(first, last)
    else:
        day = on if on and _is_only_a_time(parts) else reader.day(parts)
        start, *end = reader.moments(day, parts)
    assert start.at
    at, lengths = start.at.replace(second=0), _of("length", parts)
    ends = [each.at.replace(second=0) for each in end if each.at]
    left_out = []
    for length in lengths:
        minutes = _minutes_in(length.text)
        is_usable = len(lengths) == 1 and not start.day_only and 0 < minutes <= _LONGEST_MINUTES
        if is_usable and ends in ([], [end_at := at + timedelta(minutes=minutes)]):
            ends = [end_at]
        else:
            left_out.append(length.text)
    purpose = " ".join(each.text for each in _of("purpose", parts))
    read = JobDate(
        at=at, day_only=start.day_only, ends_at=min(ends, default=None), what=purpose or None
    )
    return Reading(read, left_out)


def read_past_day(typed: str, now: datetime, zone: str) -> date:
    """`어제`, `지난주 금요일`, `3주 전`. `12/20`, `15일` and `금요일` are the latest such days."""
    reader = _Reader(typed, now.astimezone(ZoneInfo(zone)).date(), zone, looks_back=True)
    return reader.day(reader.parts())


def read_deadline(typed: str, now: datetime, zone: str) -> Deadline:
    """As `read_date`, or 상시채용. Of a period it is the end."""
    reader = _Reader(typed, now.astimezone(ZoneInfo(zone)).date(), zone)
    parts = reader.parts()
    if lengths := _of("length", parts):
        raise reader.doubt("unread_words", part=lengths[0].text)
    before, end = _period(parts)
    start = reader.day(before) if before else None
    if _of("open", parts) and not _names_a_day(end):
        return Deadline(DeadlineState.OPEN_ENDED)
    if start and not _names_a_day(end) and _of("times", end):
        return reader.moments(start, end)[-1]
    return reader.moments(reader.day(end, since=start), end)[-1]


def _of(kind: str, parts: list[_Part]) -> list[_Part]:
    return [each for each in parts if each.kind == kind]


def _period(parts: list[_Part]) -> tuple[list[_Part], list[_Part]]:
    """Its start, which is empty if there is none, and the rest."""
    marks = [at for at, part in enumerate(parts) if part.kind == "since"]
    cut = next((at for at in marks if _names_a_day(parts[:at])), 0)
    return parts[:cut], parts[cut:]


def _is_only_a_time(parts: list[_Part]) -> bool:
    kinds = {each.kind for each in parts}
    return "times" in kinds and kinds.isdisjoint((*_DAY_KINDS, "weekday", "week", "last"))


def _minutes_in(length: str) -> float:
    counts = re.findall(r"([\d.]+) ?(시간|hour)?", length)
    half_hour = 30 if "반" in length else 0
    return half_hour + sum(float(count) * (60 if hours else 1) for count, hours in counts)


def _names_a_day(parts: list[_Part]) -> bool:
    return any(each.kind in (*_DAY_KINDS, "weekday") for each in parts)


@dataclass
class _Reader:
    typed: str
    today: date
    zone: str
    looks_back: bool = False

    def doubt(self, code: str, **values: object) -> InputError:
        example = str(self.today) if self.looks_back else f"{self.today} 14:00"
        values |= {"typed": self.typed[:_LONGEST_TEXT], "example": example}
        return InputError(_DOUBTS[code].format(**values), code=code, field="when", **values)

    def parts(self) -> list[_Part]:
        text = " ".join(unicodedata.normalize("NFKC", self.typed).translate(_AS_PLAIN).split())
        if len(text) > _LONGEST_TEXT:
            raise self.doubt("not_a_date")
        text = re.sub("작년|지난 ?해", f"{self.today.year - 1}년", text.lower())
        for spelling, plain in _SAID_OTHERWISE.items():
            text = re.sub(spelling, plain, text)
        parts: list[_Part] = []
        at = 0
        while at < len(text):
            try:
                part = _part_at(text, at)
            except UnclearTime:
                raise self.doubt("unclear_time") from None
            if part is None:
                if not _names_a_day(parts):
                    raise self.doubt("not_a_date")
                raise self.doubt("unread_words", part=text[at:])
            parts.append(part)
            at += len(part.text)
        return parts

    def day(self, parts: list[_Part], since: date | None = None) -> date:
        """The one day that they all name. `since` is the first of a period that it ends."""
        days = {self._day_of(part, since) for part in parts if part.kind in _DAY_KINDS}
        weekdays = {deadline_parser.WEEKDAYS[_group(p)] for p in _of("weekday", parts)}
        weeks = {_AHEAD[_group(part)] for part in _of("week", parts)}
        if max(len(days), len(weekdays), len(weeks)) > 1:
            raise self.doubt("two_dates")
        if not (days or weekdays) or (_of("last", parts) and not self.looks_back):
            raise self.doubt("not_a_date")
        monday = self.today - timedelta(self.today.weekday())
        if days:
            day = days.pop()
        elif weeks:
            day = monday + timedelta(min(weekdays), weeks=min(weeks))
        elif self.looks_back:
            last = self.today - timedelta(bool(_of("last", parts)))
            day = last - timedelta((last.weekday() - min(weekdays)) % 7)
        else:
            first = since or self.today
            day = first + timedelta((min(weekdays) - first.weekday()) % 7)
        if weekdays - {day.weekday()}:
            raise self.doubt("wrong_weekday", day=day)
        if weeks - {(day - monday).days // 7} or (since and day < since):
            raise self.doubt("two_dates")
        return day

    def moments(self, day: date, parts: list[_Part]) -> list[Deadline]:
        """That whole day, or the time on it, or both ends of a span."""
        spans, home = _of("times", parts), ZoneInfo(self.zone)
        try:
            zones = [zone_on(day, part.found) for part in _of("zone", parts) if part.found]
        except UnclearTime:
            raise self.doubt("unclear_time") from None
        noons = {datetime.combine(day, time(12), each) for each in zones + [home] * (not spans)}
        if len({each.times for each in spans}) > 1 or len(noons) > 1:
            raise self.doubt("two_dates" if spans else "unclear_time")
        if not spans:
            end = datetime.combine(day, deadline_parser.END_OF_DAY, home)
            return [Deadline(DeadlineState.DATED, end, day_only=True)]
        moments = (datetime.combine(day, each, (*zones, home)[0]) for each in spans[0].times)
        return [Deadline(DeadlineState.DATED, each.astimezone(home)) for each in moments]

    def period(self, first: list[_Part], last: list[_Part]) -> list[Deadline]:
        """Its two ends. A zone that is named at either holds for each that has a time."""
        day, zones = self.day(first), _of("zone", first + last)
        ends = [
            each
            for on, parts in ((day, first), (self.day(last, since=day), last))
            for each in self.moments(on, parts + (zones if _of("times", parts) else []))
        ]
        if len(ends) > 2 or not (ends[0].at and ends[1].at and ends[0].at < ends[1].at):
            raise self.doubt("two_dates")
        return ends

    def _day_of(self, part: _Part, since: date | None) -> date:
        found, near = part.found, since or self.today
        assert found
        if part.kind == "ahead":
            return self.today + timedelta(_DAYS_AHEAD[part.text])
        if part.kind == "countdown":
            return self.today + timedelta(int(re.sub(r"\D", "", part.text) or 0))
        if part.kind == "ago":
            count, unit = int(_COUNTS.get(found["count"], found["count"])), found["unit"]
            if unit in ("달", "개월", "month"):
                first = _month_from(self.today, -count)
                last = _month_from(first, 1) - timedelta(1)
                return first.replace(day=min(self.today.day, last.day))
            return self.today - timedelta(count * (1 if unit in ("일", "day") else 7))
        if part.kind == "day":
            number = int(found["day"])
            unnamed = -(number > near.day) if self.looks_back else number < near.day
            with suppress(ValueError):
                return _month_from(near, _AHEAD.get(found["month"], unnamed)).replace(day=number)
        else:  # Without its weekday, which a site's reader would pick the year by.
            text = f"{since} ~ {part.text}" if since else part.text
            noon = datetime.combine(self.today, time(12), ZoneInfo(self.zone))
            if at := deadline_parser.parse_deadline(text, noon, DeadlineRules(self.zone)).at:
                if found.groupdict().get("year") or _YEAR_LAST.fullmatch(part.text):
                    return at.date()
                if since and _is_far(since, at.date()):
                    raise self.doubt("two_dates")
                is_last_years = self.looks_back and at.date() > self.today + _SLIP
                with suppress(ValueError):
                    return at.date().replace(year=at.year - is_last_years)
        raise self.doubt("not_a_date")


def _month_from(day: date, months: int) -> date:
    """The first day of the month that is so many later."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)


def _is_far(first: date, last: date) -> bool:
    """12/20~1/5 ends next year, but 7/8~7/1 is a slip."""
    return last.year > first.year and last - first > timedelta(weeks=26)


def _group(part: _Part) -> str:
    assert part.found
    return part.found[part.kind]


def _part_at(text: str, at: int) -> _Part | None:
    dates = (each.match(text, at) for each in (_YEAR_LAST, *deadline_parser.DATES))
    # In "12.10. 2pm", 12 is no year.
    day = next((d for d in dates if d and int(d.groupdict().get("year") or 99) > 12), None)
    # 3-10 is a day, and 3-10pm a span of hours.
    if day and not re.match(r" ?[ap]\.?m(?![a-z.]| ?\d)", text[day.end() :]):
        return _Part("date", day[0], day)
    if clock := times_at(text, at):
        return _Part("times", text[at : clock[1]], times=tuple(clock[0]))
    if zone := ZONE.match(text, at):
        return _Part("zone", zone[0], zone)
    if other := _OTHER_PARTS.match(text, at):
        return _Part(other.lastgroup or "filler", other[0], other)
    return None
