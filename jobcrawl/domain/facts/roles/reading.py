"""Which of a title's words decide its roles, and when the site's tags do."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from jobcrawl.domain.facts.roles.phrases import Phrase, neighbours, read_phrases
from jobcrawl.domain.facts.roles.words import (
    CLEAR,
    IMPLIED,
    LONGEST_TITLE,
    PERSONS,
    ROLES_OF,
    TECHNICAL_ROLES,
    WEAK,
    WHOLE,
    Kind,
    Role,
    Word,
    is_only_technology,
    plain_title,
)
from jobcrawl.domain.facts.word_lists import Quoted

_MOST_CATEGORIES = 8


class _Reading(NamedTuple):
    named: list[Word]
    implied: list[Word]
    """By the word for the person alone, as in "개발자" and "연구원"."""
    person: Kind | None


_MAKES_GAMES = (Role.BACKEND, Role.DESIGN)
# One person often does two of a group, and a Korean title then runs them together: 인사회계.
_PEERS = (
    {Role.HR, Role.FINANCE, Role.LEGAL, Role.ADMIN},
    {Role.SALES, Role.MARKETING},
    {Role.IT, Role.ADMIN},
)


def read_roles(title: str, tags: Iterable[str] = ()) -> tuple[Quoted[Role], ...]:
    """The roles that the title names; where it names no job, those that the site's tags name."""
    return _roles_of(title, tuple(tags))


@lru_cache(maxsize=4096)
def _roles_of(title: str, tags: tuple[str, ...]) -> tuple[Quoted[Role], ...]:
    named, implied, person = _read(title[:LONGEST_TITLE])
    if not (named or person) and is_only_technology(title):
        named, implied, person = _read(f"{plain_title(title)} 엔지니어")
    if not named and person is not Kind.JOBS:
        named, also_implied = _from_tags(list(dict.fromkeys(tags)), person)
        implied = [*also_implied, *implied]
    if any(word.role in TECHNICAL_ROLES for word in named):
        implied = [word for word in implied if word.role is not Role.IT]
    roles = {w.role: Quoted(w.role, w.text) for w in (*named, *implied) if w.role}
    return tuple(roles.values())


def _from_tags(tags: list[str], person: Kind | None) -> tuple[list[Word], list[Word]]:
    named: list[Word] = []
    implied: list[Word] = []
    for tag in tags:
        reading = _read(tag[:LONGEST_TITLE])
        named += (word._replace(text=tag) for word in reading.named)
        implied += (word._replace(text=tag) for word in reading.implied)
    if len(tags) > _MOST_CATEGORIES:
        # So many are keywords, with industries and products among them: one 전자 proves nothing.
        times = Counter(word.role for word in named)
        named = [word for word in named if word.kind not in WEAK or times[word.role] > 1]
    if person in ROLES_OF:
        named = [word for word in named if word.role in ROLES_OF[person]]
        implied = [word for word in implied if word.role is Role.IT]
    return named, implied


@lru_cache(maxsize=16384)
def _read(title: str) -> _Reading:
    phrases = read_phrases(plain_title(title))
    main, person = _main(phrases)
    rest = [phrase for phrase in phrases if phrase not in main]
    decided = {phrase: list(_deciding(phrase.words, phrase.person)) for phrase in main}
    words = [word for each in decided.values() for word in each]
    implied = [word for phrase in main for word in _implied(phrase, decided[phrase])]
    if person is not Kind.JOBS and all(word.is_broad for word in words):
        words += _from_the_rest(rest, person, clear_only=bool(words))
    if person in ROLES_OF and all(word.kind in WHOLE for word in words):
        words = [w for phrase in phrases for w in phrase.words if w.kind is Kind.TOOLS] or words
    if person in ROLES_OF and not words and not implied:
        implied = [word for phrase in rest for word in _implied(phrase, [])]
    return _Reading(words, implied, person)


def _main(phrases: list[Phrase]) -> tuple[list[Phrase], Kind | None]:
    """The phrases that say who is wanted, and the most telling kind of person among them."""
    with_person = [p for p in phrases if p.person and (p.roles or p.person is not Kind.ANYONE)]
    main = [phrase for phrase in with_person if not phrase.in_brackets] or with_person
    person = next((kind for kind in PERSONS if any(p.person is kind for p in main)), None)
    if person is Kind.ANYONE:
        return main, person
    # In "Backend Engineer, Marketing Team Lead" the second phrase only says where.
    listed = {p for pair in neighbours(phrases) if pair[1].opened_by == "and" for p in pair}
    return [p for p in main if p.person is not Kind.ANYONE or p in listed], person


def _from_the_rest(phrases: list[Phrase], person: Kind | None, clear_only: bool) -> list[Word]:
    """The first list of fields beside a bare "Engineer" or "사무직"; brackets come last."""
    words: list[Word] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.in_brackets):
        if words and phrase.opened_by not in ("and", "comma"):
            if any(word.kind not in WEAK for word in words):
                break
            clear_only = True
        own = person if person in ROLES_OF else phrase.person
        deciding = _deciding(phrase.words, own)
        words += (word for word in deciding if not clear_only or word.kind not in WEAK)
    return words


def _implied(phrase: Phrase, decided: list[Word]) -> list[Word]:
    """`it` of "ERP 개발", which names no narrower work, and `research` of "반도체 연구원" too."""
    if phrase.person not in ROLES_OF or any(word.role in TECHNICAL_ROLES for word in decided):
        return []
    roles = (Role.RESEARCH,) if decided else IMPLIED
    return [word for word in phrase.words if word.role in roles]


def _deciding(words: list[Word], person: Kind | None) -> Iterator[Word]:
    naming = [word for word in words if _names_the_job(word, person)]
    if not naming:
        return
    # "HR Operations" is HR, and a "Machine Learning Infrastructure Engineer" is ML.
    last = ([word for word in naming if word.kind not in WEAK] or naming)[-1]
    if last.kind is Kind.BUILT:
        fields = (
            w for w in reversed(naming) if w.kind is Kind.FIELDS and w.role in TECHNICAL_ROLES
        )
        last = next(fields, last)
    yield from (word for word in naming if word.kind is Kind.BESIDE and word is not last)
    yield from (word for word, after in pairwise(words) if word in naming and _are_two(word, after))
    yield last
    if last.role in _MAKES_GAMES:
        yield from (word for word in words if word.role is Role.GAME)


def _are_two(word: Word, following: Word) -> bool:
    """Whether they are a list with nothing between its parts: "간호사 요양보호사", "인사총무"."""
    if following.before.strip() or word.text.isascii():
        return False
    if word.kind is following.kind is Kind.JOBS:
        return following.role not in (Role.HR, Role.EDUCATION)
    are_peers = any({word.role, following.role} <= peers for peers in _PEERS)
    return word.kind in CLEAR and following.kind in CLEAR and are_peers


def _names_the_job(word: Word, person: Kind | None) -> bool:
    if word.kind is Kind.JOBS:
        return True
    if person in ROLES_OF:
        return word.role in ROLES_OF[person] and word.kind is not Kind.TOOLS
    return word.kind in (*CLEAR, *WEAK)
