"""The known word or place that a typed one may be a slip for."""

import re
from functools import cache
from unicodedata import normalize

from jobcrawl.domain.facts.place_names import (
    CITY_NAMED,
    COUNTRY_NAMED,
    DISTRICT_NAMED,
    PROVINCES_NAMED,
    STATES_NAMED,
    UNPLACED,
)
from jobcrawl.domain.facts.places import place_named
from jobcrawl.domain.facts.vocabulary import Kind, known_words
from jobcrawl.domain.names.company_names import spelling_key
from jobcrawl.domain.names.near_misses import Spellings

_PLACE_NAME = re.compile(r"[가-힣ㄱ-ㅣ]+|[a-z]+(?:[ .-]+[a-z]+)*", re.IGNORECASE)
_ENDINGS = ("시", "도", "군", "구", "동", "특별시", "광역시", "si", "do", "gu")


def nearest_words(typed: str, kind: Kind | None = None) -> list[str]:
    return _word_spellings(kind).near(spelling_key(typed))


@cache
def _word_spellings(kind: Kind | None) -> Spellings:
    return Spellings({spelling_key(word): word for word in known_words(kind)}.items())


def nearest_places(typed: str) -> list[str]:
    """The text with its first misspelt place put right: "서울 강남" for "서울 강남그"."""
    text = normalize("NFC", typed)
    for name in _PLACE_NAME.finditer(text):
        if place_named(name[0]) or not UNPLACED.isdisjoint((name[0], name[0][:-1])):
            continue
        if near := _place_spellings().near(spelling_key(name[0])):
            return [text[: name.start()] + each + text[name.end() :] for each in near]
    return []


@cache
def _place_spellings() -> Spellings:
    korean = (*PROVINCES_NAMED, *DISTRICT_NAMED)
    plain = [(name, name.title()) for name in (*korean, *COUNTRY_NAMED, *CITY_NAMED, *STATES_NAMED)]
    with_endings = [
        (name + ending, name.title())
        for name in korean
        for ending in _ENDINGS
        if name.isascii() == ending.isascii()
    ]
    return Spellings((spelling_key(each), name) for each, name in (*plain, *with_endings))
