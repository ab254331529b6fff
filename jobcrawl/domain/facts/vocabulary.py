"""What a word that a person types names: a role, level, skill, place or kind of employment."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import Literal, NamedTuple

from jobcrawl.domain.facts.education import EDUCATION_LISTS, Education
from jobcrawl.domain.facts.employment import EmploymentType
from jobcrawl.domain.facts.levels import LEVEL_LISTS, Level
from jobcrawl.domain.facts.places import place_named
from jobcrawl.domain.facts.requirements import EMPLOYMENT_LISTS
from jobcrawl.domain.facts.roles import (
    EVERYDAY_ROLES,
    ROLE_LISTS,
    TECHNICAL_ROLES,
    Role,
    plain_title,
    role_of_job,
)
from jobcrawl.domain.facts.skills import SKILL_SPELLINGS
from jobcrawl.domain.facts.word_lists import read_word_lists, spelling_key


class Kind(StrEnum):
    ROLE = "role"
    LEVEL = "level"
    EMPLOYMENT = "employment"
    SKILL = "skill"
    PLACE = "place"
    EDUCATION = "education"


class Meaning(NamedTuple):
    """`value` is the stored fact; for a place it is what to give to `is_in_place`."""

    kind: Kind
    value: str


_LISTS = {
    Kind.ROLE: ROLE_LISTS,
    Kind.LEVEL: LEVEL_LISTS,
    Kind.EMPLOYMENT: EMPLOYMENT_LISTS,
    Kind.EDUCATION: EDUCATION_LISTS,
}
_KIND_OF = {
    Role: Kind.ROLE,
    Level: Kind.LEVEL,
    EmploymentType: Kind.EMPLOYMENT,
    Education: Kind.EDUCATION,
}
# As a search word, 고졸 is also looked for in titles.
_OF_ANY_WORD = [kind for kind in Kind if kind is not Kind.EDUCATION]
_SPELLINGS = {
    **{
        kind: {
            value: (value, *lists["shown"], *lists["names"], *lists.get("typed", ()))
            for value, lists in sections.items()
            if "shown" in lists
        }
        for kind, sections in _LISTS.items()
    },
    Kind.SKILL: SKILL_SPELLINGS,
}
_VALUES = {
    kind: {spelling_key(name): value for value, names in spellings.items() for name in names}
    for kind, spellings in _SPELLINGS.items()
}
_NARROWER = read_word_lists("narrower")
_SAME_JOB = {
    spelling_key(name): (job, *others)
    for job, others in _NARROWER["jobs"].items()
    for name in (job, *others)
}
_ANY_PERSON = re.compile(
    r"(?:software)?(?:engineer(?:s|ing)?|develop(?:ers?|ment)|programmer|dev|jobs?)$"
    r"|(?:개발자?|엔지니어링?|프로그래머|담당자?|직무|직군)$"
)
_ANY_STAFF = re.compile(r" ?(?:담당자?|직무|직군|직원|사원|직|팀)$")


def look_up(typed: str, kind: Kind | None = None) -> Meaning | None:
    """What the whole of `typed` names, in either language. `kind` asks for one kind only.

    Only one who asks for a role gets that of a narrower job (회계사) or an everyday word (건설).
    """
    typed = plain_title(typed)
    meaning = _look_up(typed, kind)
    if kind is Kind.ROLE:
        return meaning or _wider_role(typed)
    return None if meaning and meaning.value in EVERYDAY_ROLES else meaning


def roles_beside_mentions(typed: str) -> tuple[Role, ...]:
    """The roles that a search word finds as well as the texts that mention it."""
    if (spellings := other_spellings(typed)) and spellings[0] in _NARROWER["roles"]:
        return tuple(map(Role, _NARROWER["roles"][spellings[0]]))
    meaning = _look_up(plain_title(typed), Kind.ROLE)
    return (Role(meaning.value),) if meaning and meaning.value in EVERYDAY_ROLES else ()


def other_spellings(typed: str) -> tuple[str, ...]:
    """The words for a job narrower than any role, such as 회계 and accounting; else none."""
    return _SAME_JOB.get(spelling_key(plain_title(typed)), ())


def known_words(only: Kind | None) -> list[str]:
    """Every spelling of what is of that kind, or of any. Places are not among them."""
    lists = [_SPELLINGS[kind] for kind in _SPELLINGS if only in (None, kind)]
    lists += [_SAME_JOB] if only in (None, Kind.ROLE) else []
    return [name for each in lists for names in each.values() for name in names]


def display_name(value: StrEnum, language: Literal["en", "ko"]) -> str:
    english, korean = _LISTS[_KIND_OF[type(value)]][value]["shown"]
    return korean if language == "ko" else english


def _wider_role(typed: str) -> Meaning | None:
    names = (typed, _ANY_STAFF.sub("", typed), *other_spellings(typed))
    role = next(filter(None, map(role_of_job, names)), None)
    return Meaning(Kind.ROLE, role.value) if role else None


@lru_cache(maxsize=4096)
def _look_up(typed: str, only: Kind | None) -> Meaning | None:
    key = spelling_key(typed)
    for kind in [only] if only else _OF_ANY_WORD:
        value = place_named(typed) if kind is Kind.PLACE else _VALUES[kind].get(key)
        # A short code is a word more often than a place: "in", "or", "it".
        is_code = kind is Kind.PLACE and not only and len(key) < 3 and key.isascii()
        if value and (not is_code or key in ("us", "uk")):
            return Meaning(kind, value)
    if person := _ANY_PERSON.search(key):
        # A "product engineer" is no product manager, and an "IT 개발자" may have any software role.
        is_engineer = not person[0].startswith(("담당", "직", "job"))
        for kind in (Kind.ROLE, Kind.SKILL):
            value = _VALUES[kind].get(key[: person.start()]) if only in (None, kind) else None
            if value and not (is_engineer and kind is Kind.ROLE and value not in TECHNICAL_ROLES):
                return Meaning(kind, value)
    return None
