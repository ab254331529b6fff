"""What the dates in a row mean: its deadline, and when it was published."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from jobcrawl.domain.crawl.raw_posting import RawJobPosting
from jobcrawl.domain.facts.deadline import Deadline, DeadlineRules, DeadlineState
from jobcrawl.domain.facts.deadline_parser import parse_deadline
from jobcrawl.domain.facts.place_names import COUNTRY_OF, HANGUL_WORD, KOREA, STATE_OF
from jobcrawl.domain.facts.places import parse_places
from jobcrawl.domain.facts.word_lists import read_word_lists

_LAST_ON_EARTH = "Etc/GMT+12"
_ZONE_OF = {
    area: zone for zone, areas in read_word_lists("zones")["zones"].items() for area in areas
}

_FIRST_REAL_YEAR = 2000
# "Today" and "3 days ago" name no year, and are often said of a posting that was only bumped.
_HAS_YEAR = re.compile(r"\d{4}|\d\d[./-]\d\d?[./-]\d")
_PERIOD_MARK = re.compile("[~∼〜]")
# A first sighting is dated by the start of its run, and a posting can go up during that run.
_LONGEST_RUN = timedelta(hours=1)
_RESTAMPED_WITHIN = timedelta(days=3)

_ANOTHER_YEAR = timedelta(days=400)


def read_deadline(
    text: str | None, location: object, fetched_at: datetime, rules: DeadlineRules
) -> Deadline:
    usual = parse_deadline(text, fetched_at, rules)
    if usual.at is None or not rules.is_global:
        return usual
    zone = _zone_of(location if isinstance(location, str) else "", usual.at)
    local = parse_deadline(text, fetched_at, replace(rules, zone=zone))
    # At home that day ends at some hour of another, so the hour must be shown.
    return usual if local.at == usual.at else replace(local, day_only=False)


def _zone_of(location: str, when: datetime) -> str:
    """Of several places, the one where the day ends last."""
    places = parse_places(location) or ([KOREA] if HANGUL_WORD.search(location) else [""])
    zones = (
        _ZONE_OF.get(STATE_OF.get(place, ""))
        or _ZONE_OF.get(COUNTRY_OF.get(place, place), _LAST_ON_EARTH)
        for place in places
    )
    return max(zones, key=lambda zone: when.replace(tzinfo=ZoneInfo(zone)).timestamp())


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


def reads_alike_every_day(
    row: RawJobPosting,
    deadline: Deadline,
    published: datetime | None,
    now: datetime,
    rules: DeadlineRules,
) -> bool:
    """Not so with "D-3", a date with no year, or a publish date that is still to come."""
    later = now + _ANOTHER_YEAR
    if row.published and not published and read_published(row.published, later, rules):
        return False
    return row.deadline is None or (
        deadline.state is not DeadlineState.UNPARSED
        and deadline == read_deadline(str(row.deadline), row.location, later, rules)
    )
