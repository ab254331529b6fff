"""A time of day as a person types it: 오후 2시 반, PM 2:00, 2~3pm, 14:00 KST."""

import re
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

_NUMERALS = "한|두|세|네|다섯|여섯|일곱|여덟|아홉|열|열한|열두".split("|")  # noqa: SIM905
# The hours that each word may go with. 오전 12시 and 밤 1시 are none: people mean either by them.
_HOURS = {
    **dict.fromkeys(("오전", "아침", "am"), range(12)),
    **dict.fromkeys(("오후", "pm"), range(12, 24)),
    **{"새벽": range(7), "낮": range(10, 18), "저녁": range(16, 24), "밤": range(18, 25)},
}
# Said alone, "2시" is hardly ever at night, and "7시" may be either.
_UNCLEAR_HOURS = range(1, 8)
_ZONES = {
    "Asia/Seoul": r"kst|한국 ?(?:시간|시각|표준시)(?: - 서울)?|korea(?:n)? (?:standard )?time",
    "Asia/Tokyo": "jst",
    "UTC": "utc|gmt|z",
    "Europe/Berlin": "ces?t",
    "America/New_York": "e[sd]?t",
    "America/Los_Angeles": "p[sd]?t",
}
_MERIDIEM = r"[ap]\.?m(?![a-z])\.?"
_ONE = (
    rf"(?:(?P<before>{'|'.join(w for w in _HOURS if not w.isascii())}|{_MERIDIEM}) ?)?"
    rf"(?P<hour>\d\d?(?![\d/월일]|\.\d)|(?:{'|'.join(_NUMERALS[::-1])})(?= ?시))"
    r"(?P<unit> ?: ?(?P<minute>\d\d)(?!\d)(?::(?P<second>\d\d)(?:\.\d+)?)?(?:분|시(?![간작]))?"
    r"| ?시(?![간작])(?: ?(?P<half>반)"
    r"| ?(?P<minutes>\d\d?(?= ?분)|\d\d(?![\d/.:월일시-]))(?: ?분)?)?"
    rf")?(?: ?(?P<after>{_MERIDIEM}))?"
)
_CLOCK = re.compile(_ONE)
_UNTIL = re.compile(rf" ?(?:[~-]|부터(?: ?~)?|에서|to|until) ?{_ONE}")
ZONE = re.compile(
    rf"(?P<name>{'|'.join(_ZONES.values())})(?![a-z]| ?[+-]\d)"
    r"|(?:(?:utc|gmt) ?|(?:(?<=:\d\d)|(?<=:\d\d )(?=\+))(?=.\d\d))(?P<offset>[+-](?:0?\d|1[0-4]))"
    r"(?::?(?P<minutes>[0-5]\d))?(?![\d:])"
)


class UnclearTime(Exception):
    """It is no time of day, or may be two."""


def times_at(text: str, at: int) -> tuple[list[time], int] | None:
    """The time that begins there, or both ends of a span, and where the text goes on."""
    if not (start := _CLOCK.match(text, at)):
        return None
    # After a T or seconds, -05:00 is an offset.
    is_iso = start["second"] or text[at - 1 : at] == "t"
    end = None if is_iso and ZONE.match(text, start.end()) else _UNTIL.match(text, start.end())
    if not end or not (_is_marked(end) or start["unit"]):
        return ([_alone(start)], start.end()) if _is_marked(start) else None
    if _half(end) and not _half(start):  # 2~3pm
        last = _alone(end)
        first = max((each for each in _readings(start) if each < last), default=None)
    else:
        first = _alone(start)
        last = min((each for each in _readings(end) if each > first), default=first)
    if first is None or last == first:
        raise UnclearTime
    return [first, last], end.end()


def zone_on(day: date, named: re.Match[str]) -> tzinfo:
    if offset := named["offset"]:
        minutes = int(offset[0] + (named["minutes"] or "0"))
        return timezone(timedelta(hours=int(offset), minutes=minutes))
    name = named["name"]
    zone = ZoneInfo(next(key for key, names in _ZONES.items() if re.fullmatch(names, name)))
    # PST in July is an hour off what its writer is likely to mean.
    is_seasonal = name in ("pst", "pdt", "est", "edt", "cet", "cest")
    if is_seasonal and datetime.combine(day, time(12), zone).tzname() != name.upper():
        raise UnclearTime
    return zone


def _is_marked(clock: re.Match[str]) -> bool:
    return bool(clock["unit"] or _half(clock))


def _half(clock: re.Match[str]) -> list[str]:
    return [each.replace(".", "") for each in (clock["before"], clock["after"]) if each]


def _alone(clock: re.Match[str]) -> time:
    readings = _readings(clock)
    if not readings or (not _half(clock) and len(readings) > 1 and _hour(clock) in _UNCLEAR_HOURS):
        raise UnclearTime
    return readings[0]


def _hour(clock: re.Match[str]) -> int:
    return int(hour) if (hour := clock["hour"]).isdigit() else _NUMERALS.index(hour) + 1


def _readings(clock: re.Match[str]) -> list[time]:
    """What it may be, the earliest first. A minute lasts to its 59th second, as a deadline does."""
    hour, halves = _hour(clock), _half(clock)
    minute = 30 if clock["half"] else int(clock["minute"] or clock["minutes"] or 0)
    second = int(clock["second"] or 59)
    is_of_twelve = 0 < hour <= 12 and (halves or not clock["hour"].startswith("0"))
    return [
        time(each, minute, second) if each < 24 else time(23, 59, 59)
        for each in ((hour, hour + 12) if is_of_twelve else (hour,))
        if all(each in _HOURS[half] for half in halves)
        and (each, minute) <= (24, 0)
        and max(minute, second) < 60
    ]
