"""Lists as people type them: a comma in `Hanbit Co., Ltd.` does not separate two values.

A migration calls `words`, `companies` and `places`, so those names must stay.
"""

import re
from collections.abc import Callable, Iterable

from jobcrawl.domain.facts.place_names import HANGUL_WORD, read_address
from jobcrawl.domain.facts.places import is_in_place, parse_places
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.terms import fold
from jobcrawl.domain.text import clean_line

_QUOTES = str.maketrans("“”„＂", '""""')
_VALUE = re.compile(r'\s*"[^"]*"\s*(?=[,，、]|$)|(?:[^,，、]|(?<=\d),(?=\d{3}))+')
_REGION_CODE = re.compile("[A-Z]{2,3}|[a-z]{2}")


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
