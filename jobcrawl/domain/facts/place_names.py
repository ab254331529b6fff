"""The places of the word lists by each spelling, and reading a foreign address."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from jobcrawl.domain.facts.word_lists import read_word_lists

KOREA = "대한민국"


_PROVINCES = read_word_lists("korea")
PROVINCES_NAMED = {name: tuple(provinces) for name, provinces in _PROVINCES.pop("regions").items()}
UNPLACED = frozenset(_PROVINCES.pop("unplaced")["names"])
DISTRICT_AROUND = {
    quarter: district
    for district, quarters in _PROVINCES.pop("quarters").items()
    for quarter in quarters
}
DISTRICT_NAMED: dict[str, str] = {}
COUNTRY_NAMED: dict[str, str] = {}
CITY_NAMED: dict[str, str] = {}
STATES_NAMED: dict[str, list[str]] = {}
PROVINCE_OF: dict[str, str] = {}
COUNTRY_OF: dict[str, str] = {}
COUNTRY_OF_STATE: dict[str, str] = {}
STATE_OF: dict[str, str] = {}

HANGUL_WORD = re.compile(r"[가-힣]+")
_PART_BREAK = re.compile(r"[,·()\[\]>:]|\s[-–]|[-–]\s|(?<![a-z])\d{5}(?:-\d{4})?\b")
_NOT_A_PLACE = re.compile(
    r"\b(?:(?:fully |100% )?remote(?:ly)?(?:[ -](?:first|friendly|only|in|within))?|hybrid"
    r"|on[ _-]?site|in[ -](?:office|person)|telecommute|work from home|wfh|home|virtual|flexible"
    r"|(?:\d+|multiple|various|all|any|other) locations?|anywhere(?: in(?: the)?)?|worldwide|global"
    r"|distributed|head ?quarters?|head office|hq|offices?|unavailable|unspecified|unknown|other"
    r"|tbd|none|europe|emea|apac|latam|asia(?:[ -]pacific)?"
    r"|(?:north |south |latin )?americas?(?<!of america))\b"
)
_CITY_LIKE = re.compile(r"(?=.{4})[a-z]+(?:[ '-][a-z]+){0,2}")
_CODE = re.compile("[a-z]{2}")
_WORD_BREAK = re.compile("[ -]")
_PREFIXES = ("new", "port", "fort", "north", "south", "west", "east")
_LONGEST_PART = 60


def _by_spelling(entries: Iterable[str]) -> dict[str, str]:
    places = ([name.strip() for name in entry.split("=")] for entry in entries)
    return {name.lower(): names[0] for names in places for name in names}


for _province, _lists in _PROVINCES.items():
    PROVINCES_NAMED |= dict.fromkeys(map(str.lower, (_province, *_lists["names"])), (_province,))
    COUNTRY_OF[_province] = KOREA
    _districts = _by_spelling(_lists["districts"])
    DISTRICT_NAMED |= _districts
    PROVINCE_OF |= dict.fromkeys(_districts.values(), _province)

for _country, _lists in read_word_lists("countries").items():
    COUNTRY_NAMED |= dict.fromkeys(map(str.lower, (_country, *_lists.get("names", ()))), _country)
    _cities = _by_spelling(_lists.get("cities", ()))
    CITY_NAMED |= _cities
    COUNTRY_OF |= dict.fromkeys(_cities.values(), _country)
    for _spelling, _state in _by_spelling(_lists.get("states", ())).items():
        STATES_NAMED.setdefault(_spelling, []).append(_state)
        COUNTRY_OF_STATE[_state] = _country
        # A list under a state's own name holds its cities.
        _cities = _by_spelling(_lists.get(_state, ()))
        CITY_NAMED |= _cities
        COUNTRY_OF |= dict.fromkeys(_cities.values(), _country)
        STATE_OF |= dict.fromkeys(_cities.values(), _state)

COUNTRIES = frozenset(COUNTRY_NAMED.values())


class Address(NamedTuple):
    cities: frozenset[str]
    states: frozenset[str]
    countries: frozenset[str]


@lru_cache(maxsize=16384)
def read_address(folded: str) -> Address:
    """What a text in lower case says or implies: "hawthorne, ca" is in the United States."""
    parts = _PART_BREAK.split(_NOT_A_PLACE.sub("", folded.replace(".", "")))
    names = [
        name
        for part in parts
        for name in HANGUL_WORD.findall(part) or _separated(part.strip(" -"))
        if name
    ]
    is_korean = HANGUL_WORD.search(folded) or KOREA in map(COUNTRY_NAMED.get, names)
    if is_korean or not PROVINCES_NAMED.keys().isdisjoint(names):
        # In a Korean address "SK" is a building, not Saskatchewan.
        names = [name for name in names if not _CODE.fullmatch(name) or name in ("kr", "us", "uk")]
    city_names = _city_names(names, may_be_unlisted=not is_korean)
    cities = {CITY_NAMED.get(name) or name.title() for name in city_names}
    of_cities = {COUNTRY_OF[city] for city in cities if city in COUNTRY_OF}

    choices = [_areas_named(name) for name in names if name not in city_names and _is_area(name)]
    certain = {_country_of(areas[0]) for areas in choices if len(areas) == 1}
    # After a region's code comes a country's: "Kochi, KL, IN" is not in Indiana.
    if len(names) == 3 and _CODE.fullmatch(names[1]) and names[2] in COUNTRY_NAMED:
        certain.add(COUNTRY_NAMED[names[2]])
        choices[-1:] = [[COUNTRY_NAMED[names[2]]]]
    areas = {
        # "CA" is Canada beside Ontario or Toronto, and otherwise California.
        max(areas, key=lambda area: (_country_of(area) in certain, _country_of(area) in of_cities))
        for areas in choices
    }
    countries = set(map(_country_of, areas))
    # "Paris, TX" is not in France, but "Paris, Austin, TX" is a list.
    if not countries or len(cities) > 1:
        countries |= of_cities
    return Address(*map(frozenset, (cities, areas & COUNTRY_OF_STATE.keys(), countries)))


def _is_area(name: str) -> bool:
    return name in COUNTRY_NAMED or name in STATES_NAMED


def _areas_named(name: str) -> list[str]:
    return [*STATES_NAMED.get(name, ()), *filter(None, [COUNTRY_NAMED.get(name)])]


def _country_of(area: str) -> str:
    return COUNTRY_OF_STATE.get(area, area)


def _separated(part: str) -> Iterator[str]:
    """Take a country or state off either end: "kyoto japan", "austin tx", "us-ca-irvine"."""
    is_whole = _is_area(part) or part in CITY_NAMED or len(part) > _LONGEST_PART
    for gap in () if is_whole else _WORD_BREAK.finditer(part):
        left, right = part[: gap.start()], part[gap.end() :]
        # Not the "la" of La Jolla, nor the "kansas" of Kansas City.
        leads = _is_area(left) and (
            right in CITY_NAMED
            or (left in COUNTRY_NAMED and (gap[0] == "-" or left not in STATES_NAMED))
        )
        # Not the "ro" of Teheran-ro, nor the "washington" of Port Washington.
        follows = _is_area(right) and (gap[0] == " " or len(right) > 2) and left not in _PREFIXES
        if leads or follows:
            yield from (*_separated(left), *_separated(right))
            return
    yield part


def _city_names(names: list[str], *, may_be_unlisted: bool) -> list[str]:
    candidates = [
        name
        for name in names
        if name in CITY_NAMED
        or (may_be_unlisted and not _is_area(name) and _CITY_LIKE.fullmatch(name))
    ]
    if not candidates:
        return []
    # The city comes first; what follows is its region or campus, or more of a list of cities.
    first, *others = candidates
    listed = [name for name in others if name in CITY_NAMED]
    if first not in CITY_NAMED:
        return [name for name in listed if name not in STATES_NAMED or name == "dc"] or [first]
    return [first, *(name for name in listed if name != "washington")]
