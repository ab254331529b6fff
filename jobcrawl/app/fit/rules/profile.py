"""What the user wants and brings, and how their own words for it are read."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from jobcrawl.domain.errors import Cause, InputError
from jobcrawl.domain.facts.education import Education
from jobcrawl.domain.facts.places import parse_places
from jobcrawl.domain.facts.roles import Role
from jobcrawl.domain.facts.vocabulary import Kind, look_up, roles_beside_mentions
from jobcrawl.domain.facts.word_lists import read_word_lists
from jobcrawl.domain.names import typed_lists
from jobcrawl.domain.names.known_words import nearest_places, nearest_words
from jobcrawl.domain.terms import fold

MOST_YEARS, MOST_VALUES, LONGEST_VALUE = 60, 100, 100
FIT_LISTS = read_word_lists("fit")

_YEARS = re.compile(
    r"(?:경력 ?)?(?:(\d+(?:\.\d+)?) ?(?:년 ?차?|y(?:ea)?rs?|$))? ?(?:(\d+) ?(?:개월|months?))?"
)
_SHORTEST_SLIP = 6
_NO_YEARS = ("신입", "없음", "경력 없음", "none")


@dataclass(frozen=True, kw_only=True)
class Profile:
    """The field names are the keys of the JSON."""

    roles: list[str] = field(default_factory=list)
    """Those that are wanted, which need not be those held so far."""
    career: float | None = None
    """Years in those roles."""
    skills: list[str] = field(default_factory=list)
    education: str | None = None
    places: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    """Specialities and industries, which are looked for in titles and tags."""

    def __bool__(self) -> bool:
        return self != Profile()

    def corrected(self, typed: Mapping[str, Any]) -> Self:
        """With the fields that are given, as a user types them. An error names its field."""
        read = {name: _READERS[name](value) for name, value in typed.items()}
        profile = replace(self, **read)
        # No list has every skill, and a title may still name it.
        unlisted = [each for each in profile.skills if not look_up(each, Kind.SKILL)]
        return replace(
            profile,
            skills=[each for each in profile.skills if each not in unlisted],
            words=_words([*profile.words, *unlisted]),
        )

    def employers(self) -> list[str]:
        """Well-known ones that hire for the wanted roles."""
        lines = [(roles.split(", "), names) for roles, names in FIT_LISTS["employers"].items()]
        return next((names for role in self.roles for roles, names in lines if role in roles), [])


def related_roles(roles: Iterable[str], section: str) -> set[str]:
    """Those that a section of fit.ini pairs with any of them."""
    pairs = {(one, other) for one, others in FIT_LISTS[section].items() for other in others}
    pairs |= {(other, one) for one, other in pairs}
    return {other for one, other in pairs if one in roles}


def _each(values: list[str], name: str) -> list[str]:
    if len(values) > MOST_VALUES:
        raise InputError(Cause("too_many", most=MOST_VALUES), field=name)
    if any(len(each) > LONGEST_VALUE for each in values):
        raise InputError(Cause("too_long", what="a value", most=LONGEST_VALUE), field=name)
    return [typed_lists.unquoted(each) for each in values if fold(typed_lists.unquoted(each))]


def _refusal(typed: str, name: str, near: list[str], what: str, choices: str) -> InputError:
    if near:
        return InputError(Cause("misspelt_value", typed=typed, meant=near[0]), field=name)
    return InputError(Cause("unknown_value", typed=typed, what=what, choices=choices), field=name)


def _known(typed: str, kind: Kind, name: str, choices: Iterable[str]) -> str:
    if meaning := look_up(typed, kind):
        return meaning.value
    raise _refusal(typed, name, nearest_words(typed, kind), kind, ", ".join(choices))


def _roles(typed: Iterable[str]) -> list[str]:
    names = _each(typed_lists.words(typed), "roles")
    each = (role for name in names for role in roles_beside_mentions(name) or [name])
    return list(dict.fromkeys(_known(role, Kind.ROLE, "roles", Role) for role in each))


def _career(typed: object) -> float | None:
    if not (text := "" if typed is None else fold(str(typed))):
        return None
    if text in _NO_YEARS:
        return 0
    found = _YEARS.fullmatch(text[:LONGEST_VALUE].replace("반", "6개월"))
    if found and any(found.groups()):
        years = float(found[1] or 0) + int(found[2] or 0) / 12
        if years <= MOST_YEARS:
            return round(years, 2)
    raise InputError(Cause("not_years", most=MOST_YEARS), field="career")


def _skills(typed: Iterable[str]) -> list[str]:
    skills = []
    for each in _each(typed_lists.words(typed), "skills"):
        meaning = look_up(each, Kind.SKILL)
        # A short word, or any Korean one, is one slip away from too many others: REST from Rust.
        may_be_a_slip = not meaning and each.isascii() and len(each) >= _SHORTEST_SLIP
        if may_be_a_slip and (near := nearest_words(each, Kind.SKILL)):
            raise _refusal(each, "skills", near, Kind.SKILL, "")
        skills.append(meaning.value if meaning else each)
    return list(dict.fromkeys(skills))


def _education(typed: str | None) -> str | None:
    given = _each([typed or ""], "education")
    return _known(given[0], Kind.EDUCATION, "education", Education) if given else None


def _places(typed: Iterable[str]) -> list[str]:
    places = _each(typed_lists.places(typed), "places")
    for each in places:
        if not (look_up(each, Kind.PLACE) or (parse_places(each) and not nearest_places(each))):
            raise _refusal(each, "places", nearest_places(each), Kind.PLACE, "a city or province")
    return list(dict.fromkeys(places))


def _words(typed: Iterable[str]) -> list[str]:
    return list({fold(each): each for each in _each(typed_lists.words(typed), "words")}.values())


_READERS: dict[str, Any] = {
    "roles": _roles,
    "career": _career,
    "skills": _skills,
    "education": _education,
    "places": _places,
    "words": _words,
}
