"""When the daily digest goes out, and how text from sites is made harmless in it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from urllib.parse import quote

from jobcrawl.domain.text import clean_line

_BACK_OFF_MINUTES = (5, 15, 30, 60)
MOST_DAYS_SHOWN = 30
"""On the Today page."""

# Slack has no escape character, so whatever could ping or format becomes its full-width twin.
# C#, snake_case, 3~5년 and [서울] mean nothing to any service, and stay.
_ACTIVE = re.compile(
    r"[@<>*`\\]"
    r"|(?<![^\W_])[_~#]|[_~](?![^\W_])"  # emphasis, headings and channel names
    r"|\|(?=\|)|(?<=\])\("  # spoilers and disguised links
    r"|(?<!\S)/(?=[A-Za-z])|&(?=#?\w+;)"  # bot commands and entities
)
_TO_FULL_WIDTH = 0xFEE0


def inert(text: str) -> str:
    return _ACTIVE.sub(lambda match: chr(ord(match[0]) + _TO_FULL_WIDTH), clean_line(text))


def inert_url(url: str) -> str:
    return quote(url, safe=":/?&=#%+,;")


def retry_at(failures: int, now: datetime) -> datetime:
    return now + timedelta(minutes=_BACK_OFF_MINUTES[min(failures, len(_BACK_OFF_MINUTES)) - 1])


def today_page(read_at: datetime, now: datetime) -> str:
    """The page with all that a notification sums up, also after days without one."""
    days = min((now.date() - read_at.date()).days, MOST_DAYS_SHOWN)
    return f"/?days={days}" if days > 1 else "/"


def is_time_to_send(
    now: datetime,
    hour: datetime,
    patience: timedelta,
    began_at: datetime | None,
    unfinished: Iterable[datetime],
) -> bool:
    """`began_at` is when today's collection began, and `unfinished` when each run left is due.

    The wait counts from the later of the hour and that beginning, for a machine that wakes late,
    and ends before the day does.
    """
    last_call = now.replace(hour=23, minute=30)
    limit = min(max(hour, began_at or hour) + patience, last_call)
    return now >= hour and (now >= limit or all(due > limit for due in unfinished))


def split(lines: Sequence[str], room: int, cost: Callable[[str], int], most: int) -> list[str]:
    """Pack lines into parts of at most `most` lines, each costing no more than `room`."""
    parts: list[list[str]] = [[]]
    used = 0
    for line in (piece for whole in lines for piece in _pieces(whole, room, cost)):
        price = cost(line + "\n")
        if used + price > room or len(parts[-1]) == most:
            parts.append([])
            used = 0
        parts[-1].append(line)
        used += price
    return [text for part in parts if (text := "\n".join(part).strip())]


def _pieces(line: str, room: int, cost: Callable[[str], int]) -> Iterator[str]:
    """A line too long for any part is halved, at a space if it has one."""
    if len(line) < 2 or cost(line + "\n") <= room:
        yield line
        return
    middle = len(line) // 2
    cut = next(
        (at for at in (line.rfind(" ", 0, middle), line.find(" ", middle)) if at > 0), middle
    )
    yield from _pieces(line[:cut], room, cost)
    yield from _pieces(line[cut:].lstrip(), room, cost)
