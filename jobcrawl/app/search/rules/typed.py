"""What people type: lists of values, and the words of a search box."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from jobcrawl.domain.facts.place_names import HANGUL_WORD, read_address
from jobcrawl.domain.facts.places import is_in_place, parse_places
from jobcrawl.domain.facts.vocabulary import look_up, other_spellings
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.terms import fold
from jobcrawl.domain.text import clean_line

_QUOTES = str.maketrans("“”„＂", '""""')
_VALUE = re.compile(r'\s*"[^"]*"\s*(?=[,，、]|$)|(?:[^,，、]|(?<=\d),(?=\d{3}))+')
_REGION_CODE = re.compile("[A-Z]{2,3}|[a-z]{2}")

_LONGEST_NAME = 4
_TOKEN = re.compile(
    r'(?P<minus>[-−－](?=[\w".#]))?'
    r'(?:"(?P<phrase>[^"]*)"?|(?P<word>(?:[^\s",，、]|(?<=\d),(?=\d{3}))+))'
)
_DASHES_AND_BARS = "-−－–—|/&+·"


def words(typed: Iterable[str]) -> list[str]:
    return _split(typed, lambda _before, _part: False)


def companies(typed: Iterable[str]) -> list[str]:
    """Two in "Coupang, 당근마켓", and one in "Hanbit Co., Ltd."."""
    return _split(typed, lambda _before, part: company_key(f"name, {part}") == "name")


def places(typed: Iterable[str]) -> list[str]:
    """Two in "강남, 서초", and one in "Hawthorne, CA"."""
    return _split(typed, _is_around)


def plain_quotes(typed: str) -> str:
    """Phones curl the quotation marks that are typed on them."""
    return typed.translate(_QUOTES)


def unquoted(value: str) -> str:
    return value.strip('" ')


def _split(typed: Iterable[str], continues: Callable[[str, str], bool]) -> list[str]:
    values: list[str] = []
    for line in typed:
        parts: list[str] = []
        for part in map(clean_line, _VALUE.findall(plain_quotes(line))):
            if parts and continues(parts[-1], part):
                parts[-1] += f", {part}"
            elif fold(unquoted(part)):
                parts.append(part)
        values += parts
    return list(dict.fromkeys(values))


def _is_around(before: str, part: str) -> bool:
    """An address goes from small to large only in Latin letters."""
    if HANGUL_WORD.search(before + part) or len(parse_places(f"{before}, {part}")) > 1:
        return False
    if is_in_place(part, (), before):
        return True
    is_region = _is_region(part) or bool(_REGION_CODE.fullmatch(part))
    return is_region and not _is_region(before)


def _is_region(name: str) -> bool:
    address = read_address(fold(name))
    return bool(address.countries and not address.cities)


class Query(NamedTuple):
    required: list[str]
    excluded: list[str]


def parse_query(typed: str) -> Query:
    query = Query([], [])
    tokens = _TOKEN.finditer(plain_quotes(clean_line(typed)))
    for is_plain, run in groupby(tokens, lambda token: bool(token["word"] and not token["minus"])):
        if is_plain:
            words = [_bare(token["word"]) for token in run if token["word"].strip(_DASHES_AND_BARS)]
            query.required.extend(_names_kept_whole(words))
            continue
        for token in run:
            term = _bare(token["word"]) if token["word"] else _phrase(token["phrase"])
            (query.excluded if token["minus"] else query.required).extend(filter(None, [term]))
    return query


def _bare(word: str) -> str:
    """A pasted title brings its brackets along."""
    return word.strip("'‘’()[]") or word


def _phrase(words: str) -> str:
    """Only a comma needs the quotes kept, or a list of terms would part there."""
    return f'"{words.strip()}"' if re.search("[,，、]", words) else words.strip()


def _names_kept_whole(words: list[str]) -> Iterator[str]:
    """서버 개발자 and New York each name one thing, with or without quotes."""
    start = 0
    while ahead := words[start : start + _LONGEST_NAME]:
        size = next((n for n in range(len(ahead), 1, -1) if _is_a_name(" ".join(ahead[:n]))), 1)
        yield " ".join(ahead[:size])
        start += size


def _is_a_name(words: str) -> bool:
    return bool(look_up(words) or other_spellings(words))
