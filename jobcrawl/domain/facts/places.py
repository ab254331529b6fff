"""Where a job is, in one vocabulary: Korean provinces, foreign cities, or else countries."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from jobcrawl.domain.facts.place_names import (
    CITY_NAMED,
    COUNTRIES,
    COUNTRY_NAMED,
    COUNTRY_OF,
    DISTRICT_AROUND,
    DISTRICT_NAMED,
    HANGUL_WORD,
    KOREA,
    PROVINCE_OF,
    PROVINCES_NAMED,
    STATE_OF,
    STATES_NAMED,
    Address,
    read_address,
)

CUT_SHORT = r"(^|\s)외(\s?[0-9]+\s?(곳|개)?)?(\s?지역)?$"
"""How a location ends that names only some of its places: "대전 외 1". PostgreSQL reads it too."""

_LONGEST_TEXT = 2000

# "OR" is Oregon after a comma, or where no name follows.
_PLACE_BREAK = re.compile(r"[;|/\n•]|\s(?:or|또는|및)\s|(?<!,)\sO[Rr]\s(?=[^\W\d])")
_KOREAN_LIST_BREAK = re.compile(r"[,·ㆍ]")
_ASIDE = re.compile(r"[(\[]([^()\[\]]+)[)\]]|(?: [-–—|]|_) ?([^-–—|_()\[\]]+)$|(\w+) ?근무")
_ASIDE_BREAK = re.compile(r"[/,·ㆍ|]|근무지?")
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[가-힣]+|[a-z]+(?:-(?:daero|ro|gil)\b)?")
_SUFFIXED = re.compile(
    r"(.{2,}?)(?:(?:특별|광역|통합|특례)\w*|[시도군구동역권]|전체|전?지역|오피스|본사|지사|사옥"
    r"|센터|캠퍼스|연구소|공장|근무|테크노밸리|디지털단지)"
)
_STREET_NUMBER = re.compile(r"[로길동]\s?\d")
_ROMAN_SUFFIXES = frozenset({"si", "do", "gu", "gun", "dong", "city", "province"})
_GYEONGGI_GWANGJU = re.compile(r"(경기도?[\s>]*)광주시?|gwangju(?:-si)?(?=,? gyeonggi)")
_KOREAN_NAME = "|".join(
    sorted((n for n in (*PROVINCES_NAMED, *DISTRICT_NAMED) if not n.isascii()), key=len)[::-1]
)
# 경기성남시, 서울특별시강남구
_RUN_TOGETHER = re.compile(
    rf"((?>{_KOREAN_NAME})(?:특별자치|특별|광역|특례)?[시도구]?)"
    rf"(?=(?:{_KOREAN_NAME})(?:[시군구동]|\b)|(?:[중동서남북]|강서)구)"
)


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


def place_named(typed: str) -> str | None:
    """The one known place that the whole text names: 강남 for "Gangnam-gu" or "서울 강남구"."""
    folded = _fold(typed[:_LONGEST_TEXT]).replace(".", "")
    address = read_address(folded)
    if folded in CITY_NAMED or folded in COUNTRY_NAMED or folded in STATES_NAMED:
        return min(address.cities or address.states or address.countries)
    *around, last = _words(folded) or [""]
    if _WORD.sub("", folded).strip(" ,-") or not all(
        word in PROVINCES_NAMED or word in DISTRICT_NAMED for word in around
    ):
        return None
    if provinces := PROVINCES_NAMED.get(last):
        return None if around else provinces[0] if len(provinces) == 1 else last
    return DISTRICT_NAMED.get(last)


@lru_cache(maxsize=4096)
def places_in_title(title: str) -> str | None:
    """Those that it sets apart, as "[판교] 개발자" and "영업 (부산/대구 근무)" do."""
    asides = (
        part for aside in _ASIDE.findall(title) for part in _ASIDE_BREAK.split("".join(aside))
    )
    named = [part for part in map(str.strip, asides) if len(part) > 2 - (not part.isascii())]
    return "; ".join(dict.fromkeys(filter(place_named, named))) or None


def is_known_place(typed: str) -> bool:
    """Whether each place in the text is, or lies in, one that the word lists hold."""
    segments = [_fold(segment) for segment in _PLACE_BREAK.split(typed[:_LONGEST_TEXT])]
    return all(any(_provinces(each)) or read_address(each).countries for each in segments)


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
        address = read_address(segment)
        foreign = address.cities or address.countries
        # Beside a Korean place an unknown name is a street or a building.
        places |= provinces | (foreign & COUNTRY_OF.keys() if provinces else foreign)
        if HANGUL_WORD.search(segment):
            places |= foreign & COUNTRIES
    return tuple(sorted(places - {COUNTRY_OF.get(place) for place in places}))


def _fold(text: str) -> str:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("ㆍ", "·")))
    return _RUN_TOGETHER.sub(r"\1 ", " ".join(unicodedata.normalize("NFC", plain).lower().split()))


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


@lru_cache(maxsize=16384)
def _is_in_place(wanted: str, places: tuple[str, ...], location: str) -> bool:
    places = places or parse_places(location)
    return any(
        _is_in_one_place(choice, places, location)
        for segment in set(_PLACE_BREAK.split(wanted))
        for choice in set(_choices(segment))
    )


def _choices(segment: str) -> list[str]:
    """A list such as "강남, 서초" is a choice, but "Gangnam, Seoul" is one place."""
    parts = segment.split(",")
    are_districts = all(place_named(part) in PROVINCE_OF for part in parts)
    return parts if are_districts or len(parse_places(segment)) > 1 else [segment]


def _is_in_one_place(wanted: str, places: tuple[str, ...], location: str) -> bool:
    areas = parse_places(wanted)
    wanted = _fold(wanted)
    wish = read_address(wanted)
    if wish.countries and all(COUNTRY_OF.get(area, area) != KOREA for area in areas):
        # Without a location, the places are all that is known.
        addresses = _addresses(location) if location else map(read_address, map(_fold, places))
        return any(_is_within(wish, each) or _goes_by(wanted, each) for each in addresses)
    if places_conflict(areas, places) and any(a in COUNTRY_OF or a in COUNTRIES for a in areas):
        return False
    words = [] if wanted in COUNTRY_NAMED else _words(wanted)
    details = [word for word in words if word not in PROVINCES_NAMED and word not in COUNTRY_NAMED]
    if details or not areas:
        return bool(details) and all(_names_district(location, word) for word in set(details))
    named = {*places, *(COUNTRY_OF.get(place) for place in places)}
    return any(area in named or COUNTRY_OF.get(area) in places for area in areas)


@lru_cache(maxsize=64)
def _addresses(location: str) -> list[Address]:
    return [read_address(_fold(segment)) for segment in set(_PLACE_BREAK.split(location))]


@lru_cache(maxsize=64)
def _worded(location: str) -> tuple[str, set[str]]:
    folded = _fold(location)
    return folded, set(_words(folded))


def _goes_by(name: str, address: Address) -> bool:
    """A name alone means every place of that name: both Georgias, and Dublin in Ohio too."""
    named = {CITY_NAMED.get(name), COUNTRY_NAMED.get(name), *STATES_NAMED.get(name, ())}
    return len(name) > 2 and any(named & level for level in address)


def _is_within(wish: Address, address: Address) -> bool:
    """A job "in Japan" may well be in Tokyo: only what both name has to agree."""
    levels = list(zip(wish, address, strict=True))
    if wish.states and not wish.cities and address.cities and not address.states:
        return any(STATE_OF.get(city) in wish.states for city in address.cities)
    return any(wanted & named for wanted, named in levels) and all(
        wanted & named for wanted, named in levels if wanted and named
    )


def _names_district(location: str, word: str) -> bool:
    folded, words = _worded(location)
    if word not in DISTRICT_NAMED:
        return word in words or (not word.isascii() and word in folded)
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
