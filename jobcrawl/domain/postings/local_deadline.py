"""On a platform used all over the world, a deadline that names no zone is where the job is."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from jobcrawl.domain.fields.addresses import HANGUL_WORD
from jobcrawl.domain.fields.deadline import Deadline, DeadlineRules
from jobcrawl.domain.fields.deadline_parser import parse_deadline
from jobcrawl.domain.fields.place_names import COUNTRY_OF, KOREA, STATE_OF
from jobcrawl.domain.fields.places import parse_places
from jobcrawl.domain.fields.word_lists import read_word_lists

_LAST_ON_EARTH = "Etc/GMT+12"
_ZONE_OF = {
    area: zone for zone, areas in read_word_lists("zones")["zones"].items() for area in areas
}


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
