"""The words of a search box: several words, "a phrase", -word, and one word or another."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from jobcrawl.domain.facts.pay import parse_wish
from jobcrawl.domain.facts.places import parse_places
from jobcrawl.domain.facts.vocabulary import Kind, look_up, other_spellings, roles_beside_mentions
from jobcrawl.domain.names.typed_lists import plain_quotes
from jobcrawl.domain.text import clean_line

OR = " | "
"""Between the words of one term, any of which will do."""
_LONGEST_NAME = 4
_TOKEN = re.compile(
    r'(?P<minus>[-−－](?=[\w".#]))?'
    r'(?:"(?P<phrase>[^"]*)"?|(?P<word>(?:[^\s",，、]|(?<=\d),(?=\d{3}))+|[,，、]))'
)
_DASHES_AND_BARS = "-−－–—|/&+·,，、"
_EITHER = frozenset({",", "，", "、", "/", "|", "or", "OR", "또는"})
# A bare "2년" may be the length of a contract.
_YEARS = re.compile(
    r"(?=경력|.*[차상하])(?:경력 ?)?(1?\d|20)(?:[~-]\d\d?)? ?년 ?차?(?: ?이[상하])?"
)


class Query(NamedTuple):
    required: list[str]
    excluded: list[str]


def parse_query(typed: str) -> Query:
    query = Query([], [])
    tokens = _TOKEN.finditer(plain_quotes(clean_line(typed)))
    for is_plain, run in groupby(tokens, lambda token: bool(token["word"] and not token["minus"])):
        if is_plain:
            words = [word for token in run for word in _parted(_bare(token["word"]))]
            query.required.extend(_alternatives_joined(list(_names_kept_whole(words))))
            continue
        for token in run:
            term = _bare(token["word"]) if token["word"] else _phrase(token["phrase"])
            (query.excluded if token["minus"] else query.required).extend(filter(None, [term]))
    return query


def as_query(value: str) -> Query | None:
    """A watch's value that names a fact among other words, as "백엔드 서울" does, is no phrase."""
    if value.startswith('"') or (query := parse_query(value)) == ([value], []):
        return None
    terms = (word for term in query.required + query.excluded for word in term.split(OR))
    return query if any(look_up(each) or years_in(each) or pay_in(each) for each in terms) else None


def years_in(word: str) -> str | None:
    """3 for 3년차."""
    found = _YEARS.fullmatch(word)
    return found and found[1]


def pay_in(words: str) -> str | None:
    """3600 for "월 300"."""
    is_pay = words.startswith(("연봉", "월", "시급")) or "만원" in words
    amount = parse_wish(words) if is_pay else None
    return str(amount) if amount else None


def kind_of(words: str) -> str | None:
    """The kind of fact or job that the words name."""
    if meaning := look_up(words):
        return meaning.kind
    if years_in(words) or pay_in(words):
        return "number"
    return Kind.ROLE if look_up(words, Kind.ROLE) or roles_beside_mentions(words) else None


def _are_alternatives(words: Sequence[str]) -> bool:
    """A job has one role, level or place, so whoever lists several means any of them."""
    kinds = set(map(kind_of, words))
    return len(kinds) == 1 and kinds <= {Kind.ROLE, Kind.LEVEL, Kind.PLACE, Kind.EMPLOYMENT}


def _bare(word: str) -> str:
    """A pasted title brings its brackets along."""
    return word.strip("'‘’()[]") or word


def _phrase(words: str) -> str:
    """It keeps its quotes only where it would be parted without them."""
    words = words.strip()
    return f'"{words}"' if re.search("[,，、|]", words) or as_query(words) else words


def _parted(word: str) -> list[str]:
    """신입개발자 and 백엔드/프론트엔드 are two words each."""
    if _is_a_name(word):
        return [word]
    if len(pieces := re.split("([/|])", word)) > 1 and _are_alternatives(pieces[::2]):
        return pieces
    halves = ([word[:at], word[at:]] for at in range(2, len(word) - 1) if not word.isascii())
    named = (pair for pair in halves if all(map(_is_a_name, pair)))
    return next((pair for pair in named if Kind.LEVEL in map(kind_of, pair)), [word])


def _names_kept_whole(words: list[str]) -> Iterator[str]:
    """서버 개발자 and New York each name one thing, with or without quotes."""
    start = 0
    while ahead := words[start : start + _LONGEST_NAME]:
        whole = (n for n in range(len(ahead), 1, -1) if all(map(_is_a_word, ahead[:n])))
        size = next((n for n in whole if _is_a_name(" ".join(ahead[:n]))), 1)
        yield " ".join(ahead[:size])
        start += size


def _is_a_word(typed: str) -> bool:
    return bool(typed.strip(_DASHES_AND_BARS))


def _is_a_name(words: str) -> bool:
    known = (look_up, roles_beside_mentions, other_spellings, years_in, pay_in)
    return any(names(words) for names in known)


def _alternatives_joined(names: Sequence[str]) -> list[str]:
    """Roles need a comma, since "게임 백엔드" is one job. "신입 인턴" and "서울 경기" need none."""
    groups: list[list[str]] = []
    for before, name, after in zip(["", *names], names, [*names[1:], ""], strict=False):
        is_between = name in _EITHER and _are_alternatives([before, after])
        if is_between or not _is_a_word(name):
            continue
        is_elsewhere = len(parse_places(f"{before} {name}")) > 1
        is_listed = before in _EITHER or kind_of(name) == Kind.LEVEL or is_elsewhere
        if groups and is_listed and _are_alternatives([groups[-1][-1], name]):
            groups[-1].append(name)
        else:
            groups.append([name])
    return list(map(OR.join, groups))
