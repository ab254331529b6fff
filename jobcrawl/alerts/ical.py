"""Events in iCalendar's syntax (RFC 5545). icalendar needs many seconds for a large feed."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from urllib.parse import quote

from icalendar import vDuration

_LONGEST_LINE = 75
_NOT_IN_A_URL = re.compile(r"[^\w.~:/?#\[\]@!$&'()*+,;=%-]+", re.ASCII)


def component(name: str, lines: Iterable[str]) -> str:
    return f"BEGIN:{name}\r\n{''.join(lines)}END:{name}\r\n"


def text(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace(";", "\\;").replace(",", "\\,")
    return _folded(f"{name}:" + escaped.replace("\r", "").replace("\n", "\\n"))


def uri(name: str, encoded_url: str) -> str:
    return _folded(f"{name}:{encoded_url}")


def encoded(url: str) -> str:
    return _NOT_IN_A_URL.sub(lambda found: quote(found[0]), url)


def moment(name: str, at: date) -> str:
    if isinstance(at, datetime):
        return f"{name}:{at.astimezone(UTC):%Y%m%dT%H%M%SZ}\r\n"
    return f"{name};VALUE=DATE:{at:%Y%m%d}\r\n"


def duration(name: str, length: timedelta) -> str:
    return f"{name}:{vDuration(length).to_ical().decode()}\r\n"  # type: ignore[no-untyped-call]


def _folded(line: str) -> str:
    """A line goes on after a break and a space. It is counted in bytes, and cut between letters."""
    data = line.encode()
    if len(data) <= _LONGEST_LINE:
        return line + "\r\n"
    pieces, start = [], 0
    while start < len(data):
        pieces.append(data[start : start + _LONGEST_LINE - 1].decode(errors="ignore"))
        start += len(pieces[-1].encode())
    return "\r\n ".join(pieces) + "\r\n"
