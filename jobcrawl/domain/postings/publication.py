"""When a site says that a posting went up, and how far that is believed."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from jobcrawl.domain.fields.deadline import DeadlineRules
from jobcrawl.domain.fields.deadline_parser import parse_deadline

_FIRST_REAL_YEAR = 2000
# "Today" and "3 days ago" name no year, and are often said of a posting that was only bumped.
_HAS_YEAR = re.compile(r"\d{4}|\d\d[./-]\d\d?[./-]\d")
_PERIOD_MARK = re.compile("[~∼〜]")
# A first sighting is dated by the start of its run, and a posting can go up during that run.
_LONGEST_RUN = timedelta(hours=1)
_RESTAMPED_WITHIN = timedelta(days=3)


def read_published(text: object, fetched_at: datetime, rules: DeadlineRules) -> datetime | None:
    """A bare date is the start of that day, and a period gives its beginning. Never raises."""
    start = _PERIOD_MARK.split(str(text))[0].strip()
    at = _moment(start, fetched_at, rules) if _HAS_YEAR.search(start) else None
    return at if at and at.year >= _FIRST_REAL_YEAR and at <= fetched_at else None


def believed(
    held: datetime | None, claimed: datetime | None, first_seen_at: datetime, seen_at: datetime
) -> datetime | None:
    """The date to keep, now that the site claims this one: the earliest that can be true."""
    if claimed is None or claimed == held:
        return held
    if claimed <= first_seen_at + _LONGEST_RUN:
        return min(held or claimed, claimed)
    says_today_again = (
        held is not None
        and seen_at - first_seen_at <= _RESTAMPED_WITHIN
        and _is_same_day(held, first_seen_at)
        and _is_same_day(claimed, seen_at)
    )
    return None if says_today_again else held


def _moment(text: str, fetched_at: datetime, rules: DeadlineRules) -> datetime | None:
    with suppress(ValueError):
        if not text.isdigit():  # That may be Unix time.
            at = datetime.fromisoformat(text).replace(microsecond=0)
            return at if at.tzinfo else at.replace(tzinfo=ZoneInfo(rules.zone))
    # A deadline lasts to the end of its day or minute. A beginning does not wait for that.
    read = parse_deadline(text, fetched_at, rules)
    if read.at and read.day_only:
        return read.at.replace(hour=0, minute=0, second=0)
    return read.at.replace(second=0) if read.at and read.at.second == 59 else read.at


def _is_same_day(one: datetime, other: datetime) -> bool:
    return one.astimezone(other.tzinfo).date() == other.date()
