"""Where a job is, in one vocabulary: Korean provinces, foreign cities, or else countries."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from jobcrawl.domain.fields.place_names import (
    CITY_NAMED,
    COUNTRIES,
    COUNTRY_NAMED,
    COUNTRY_OF,
    COUNTRY_OF_STATE,
    DISTRICT_AROUND,
    DISTRICT_NAMED,
    KOREA,
    PROVINCE_OF,
    PROVINCES_NAMED,
)

_LONGEST_TEXT = 2000

# "OR" in capitals is Oregon.
_PLACE_BREAK = re.compile(r"[;|/\n•]|\s(?:or|또는|및)\s")
_KOREAN_LIST_BREAK = re.compile(r"[,·ㆍ]")
_PART_BREAK = re.compile(r"[,·()\[\]>:]|\s[-–]\s?|^\s*-|-\s*$")
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[가-힣]+|[a-z]+(?:-(?:daero|ro|gil)\b)?")
_HANGUL_WORD = re.compile(r"[가-힣]+")
_SUFFIXED = re.compile(
    r"(.{2,}?)(?:(?:특별|광역|통합|특례)\w*|[시도군구동역권]|전체|전?지역|오피스|본사|지사|사옥"
    r"|센터|캠퍼스|연구소|공장|근무|테크노밸리|디지털단지)"
)
_STREET_NUMBER = re.compile(r"[로길동]\s?\d")
_ROMAN_SUFFIXES = frozenset({"si", "do", "gu", "gun", "dong", "city", "province"})
_GYEONGGI_GWANGJU = re.compile(r"(경기도?[\s>]*)광주시?|gwangju(?:-si)?(?=,? gyeonggi)")
_NOT_A_PLACE = re.compile(
    r"\b(?:(?:fully |100% )?remote(?:ly)?(?:[ -](?:first|friendly|only|in|within))?|hybrid"
    r"|on[ _-]?site|in[ -](?:office|person)|telecommute|work from home|wfh|home|virtual|flexible"
    r"|(?:\d+|multiple|various|all|any|other) locations?|anywhere|worldwide|global|distributed"
    r"|head ?quarters?|head office|hq|offices?|unavailable|unspecified|unknown|other|tbd|none"
    r"|europe|emea|apac|latam|asia(?:[ -]pacific)?"
    r"|(?:north |south |latin )?americas?(?<!of america))\b"
)
_STATES_TOO = ("new york", "washington")
_CITY_LIKE = re.compile(r"(?=.{4})[a-z]+(?:[ '-][a-z]+){0,2}")


def parse_places(text: str | None) -> tuple[str, ...]:
    """The distinct places that a location names, sorted. A way of working is not a place."""
    return _parse(text[:_LONGEST_TEXT]) if text else ()


def places_conflict(a: Sequence[str], b: Sequence[str]) -> bool:
    """Whether both are known and no place of one can be a place of the other."""
    return bool(a and b) and not any(
        one == other or _may_contain(one, other) or _may_contain(other, one)
        for one in a
        for other in b
    )


def is_in_place(wanted: str, places: Sequence[str], location: str | None) -> bool:
    """Whether a posting is where a user asked: in a country, a province, a city or a district."""
    return _is_in_place(wanted, tuple(places), (location or "")[:_LONGEST_TEXT])


def _may_contain(country: str, place: str) -> bool:
    if country not in COUNTRIES or place in COUNTRIES:
        return False
    # Every Korean place is in the tables, so a city that is not may be in any other country.
    return COUNTRY_OF[place] == country if place in COUNTRY_OF else country != KOREA


@lru_cache(maxsize=16384)
def _parse(text: str) -> tuple[str, ...]:
    places: set[str] = set()
    for segment in map(_fold, _PLACE_BREAK.split(text)):
        provinces = set(_provinces(segment))
        foreign = _cities_or_countries(segment)
        # Beside a Korean place an unknown name is a street or a building.
        places |= provinces | (foreign & COUNTRY_OF.keys() if provinces else foreign)
        if _HANGUL_WORD.search(segment):
            places |= foreign & COUNTRIES
    return tuple(sorted(places - {COUNTRY_OF.get(place) for place in places}))


def _fold(text: str) -> str:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("ㆍ", "·")))
    return " ".join(unicodedata.normalize("NFC", plain).lower().split())


def _words(text: str) -> list[str]:
    """The words without their administrative endings: 서울특별시 is 서울, 강남구 is 강남."""
    return [_stem(word) for word in _WORD.findall(text) if word not in _ROMAN_SUFFIXES]


def _stem(word: str) -> str:
    if word in PROVINCES_NAMED or word in DISTRICT_NAMED:
        return word
    suffixed = _SUFFIXED.fullmatch(word)
    return suffixed[1] if suffixed else word


def _provinces(segment: str) -> Iterator[str]:
    in_address = False
    for item in _KOREAN_LIST_BREAK.split(_GYEONGGI_GWANGJU.sub(r"\1", segment)):
        words = _words(item)
        if named := [province for word in words for province in PROVINCES_NAMED.get(word, ())]:
            yield from named
        elif not in_address:
            yield from [PROVINCE_OF[DISTRICT_NAMED[w]] for w in words if w in DISTRICT_NAMED][:1]
        # After a street number come floors and buildings, which may be named after anywhere.
        in_address = in_address or bool(named and _STREET_NUMBER.search(item))


def _cities_or_countries(segment: str) -> set[str]:
    parts = _PART_BREAK.split(_NOT_A_PLACE.sub("", segment.replace(".", "")))
    names = [name for part in parts for name in _HANGUL_WORD.findall(part) or [part.strip(" -")]]
    countries = {COUNTRY_NAMED.get(name) or COUNTRY_OF_STATE.get(name, "") for name in names} - {""}
    may_be_unlisted = KOREA not in countries and not _HANGUL_WORD.search(segment)
    candidates = [
        name
        for name in names
        if name not in COUNTRY_NAMED
        and name not in COUNTRY_OF_STATE
        and (name in CITY_NAMED or (may_be_unlisted and _CITY_LIKE.fullmatch(name)))
    ]
    if not candidates:
        return countries
    # The city comes first; what follows is its region or campus, or more of a list of cities.
    first, *others = candidates
    if first not in CITY_NAMED:
        known = [name for name in others if name in CITY_NAMED and name not in _STATES_TOO]
        return {CITY_NAMED[name] for name in known} or {first.title()}
    listed = (name for name in others if name in CITY_NAMED and name != "washington")
    return {CITY_NAMED[name] for name in (first, *listed)}


@lru_cache(maxsize=16384)
def _is_in_place(wanted: str, places: tuple[str, ...], location: str) -> bool:
    places = places or parse_places(location)
    return any(
        _is_in_one_place(choice, places, _fold(location))
        for segment in _PLACE_BREAK.split(wanted)
        for choice in (segment.split(",") if len(parse_places(segment)) > 1 else [segment])
    )


def _is_in_one_place(wanted: str, places: tuple[str, ...], location: str) -> bool:
    areas = parse_places(wanted)
    if places_conflict(areas, places) and any(a in COUNTRY_OF or a in COUNTRIES for a in areas):
        return False
    wanted = _fold(wanted)
    words = _words(wanted)
    if areas and (wanted in COUNTRY_NAMED or wanted in CITY_NAMED or _is_abroad(areas, wanted)):
        details = []
    else:
        details = [w for w in words if w not in PROVINCES_NAMED and w not in COUNTRY_NAMED]
    if details or not areas:
        return bool(details) and all(_names_district(location, word) for word in details)
    named = {*places, *(COUNTRY_OF.get(place) for place in places)}
    named |= _countries_named(location)
    return any(area in named or COUNTRY_OF.get(area) in places for area in areas)


def _is_abroad(areas: tuple[str, ...], wanted: str) -> bool:
    """Whether the wish is a known foreign city with its region, such as "Austin, TX"."""
    return "," in wanted and all(COUNTRY_OF.get(area, KOREA) != KOREA for area in areas)


def _countries_named(location: str) -> set[str]:
    parts = (part for place in _PLACE_BREAK.split(location) for part in _PART_BREAK.split(place))
    return {COUNTRY_NAMED.get(part.strip(), "") for part in parts}


def _names_district(location: str, word: str) -> bool:
    words = _words(location)
    if word not in DISTRICT_NAMED:
        return word in words or (not word.isascii() and word in location)
    wanted = DISTRICT_NAMED[word]
    named = {DISTRICT_NAMED[each] for each in words if each in DISTRICT_NAMED}
    # A job "in 성남" may well be in 판교, unless the address goes on to another part of 성남.
    finest = named - {around for district in named for around in _around(district)}
    return not finest.isdisjoint(_around(wanted)) or any(
        wanted in (district, *_around(district)) for district in named
    )


def _around(district: str) -> Iterator[str]:
    while district := DISTRICT_AROUND.get(district, ""):
        yield district
