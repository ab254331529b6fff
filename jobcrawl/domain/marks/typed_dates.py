"""Reading a date that is to come, as a person types it."""

import re
import unicodedata
from datetime import date, datetime, timedelta

from jobcrawl.domain.fields.deadline import Deadline, DeadlineRules, DeadlineState
from jobcrawl.domain.fields.deadline_parser import parse_deadline

_KOREAN_DAYS = "월화수목금토일"
_ENGLISH_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = re.compile(
    r"(?:(?P<next>다음 ?주|담주|차주|next)|(?P<this>이번 ?주|금주|this))? ?"
    rf"(?:(?P<korean>[{_KOREAN_DAYS}])(?:요일|\b)|(?P<english>{'|'.join(_ENGLISH_DAYS)})"
    r"(?:[a-z]*day|s|rs)?\b)"
    r"(?!.*(?:\d[-./월] ?\d|[a-z]{3} \d{1,2}(?![\d:]| ?[ap]m)))"  # unless a date follows
)
_UNTIL = re.compile(r"(?<=[\d시분반m]) ?[~–].*|(?<= \d\d:\d\d) ?- ?\d\d:\d\d$")
_SMALL_HOUR = re.compile(r"(?<![\d:])[1-6](?: ?시|:\d\d)")
_HALF_OF_DAY = re.compile(r"오전|오후|저녁|밤|\d ?[ap]\.?m\b")


def read_date(typed: str, now: datetime, zone: str) -> Deadline:
    """`3월 10일 오후 2시 반`, `3/10 14:00`, `내일`, `next Tue 2pm`. Unparsed where in doubt."""
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    text = re.sub(r"시 ?반", "시 30분", _UNTIL.sub("", text))
    if _SMALL_HOUR.search(text) and not _HALF_OF_DAY.search(text):
        return Deadline(DeadlineState.UNPARSED)  # An interview at "2시" is not at night.
    if named := _WEEKDAY.match(text):
        text = f"{_day_named(named, now.date())} {text[named.end() :]}"
    read = parse_deadline(text, now, DeadlineRules(zone=zone))
    if read.at is None:
        return Deadline(DeadlineState.UNPARSED)
    return Deadline(read.state, read.at.replace(second=0), read.day_only)


def _day_named(named: re.Match[str], today: date) -> date:
    korean, english = named["korean"], named["english"]
    weekday = _KOREAN_DAYS.index(korean) if korean else _ENGLISH_DAYS.index(english)
    ahead = weekday - today.weekday()
    return today + timedelta(ahead + 7 if named["next"] else ahead if named["this"] else ahead % 7)
