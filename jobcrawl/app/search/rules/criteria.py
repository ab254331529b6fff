"""What a search or a watch asks of a job."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from enum import StrEnum

from jobcrawl.app.search.rules import typed as typed_rules
from jobcrawl.app.search.rules.typed import parse_query
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.facts.arrangement import Arrangement
from jobcrawl.domain.facts.employment import EmploymentType
from jobcrawl.domain.facts.roles import Level, Role
from jobcrawl.domain.facts.vocabulary import Kind, look_up
from jobcrawl.domain.terms import fold
from jobcrawl.domain.text import clean_line

LONGEST_TEXT = 100
MOST_VALUES = 100
MOST_YEARS = 60
MOST_DAYS = 3650

_ARRANGEMENTS = {each.replace("_", ""): each.value for each in Arrangement}
_CHOICES = {
    Kind.ROLE: f"use {', '.join(Role)}",
    Kind.LEVEL: f"use {', '.join(Level)}",
    Kind.EMPLOYMENT: f"use {', '.join(EmploymentType)}",
    Kind.SKILL: "require it as a word",
}
_SPLIT_BY = {
    "companies": typed_rules.companies,
    "exclude_companies": typed_rules.companies,
    "places": typed_rules.places,
}


class Due(StrEnum):
    TODAY = "today"
    THREE_DAYS = "3d"
    WEEK = "7d"
    MONTH = "30d"
    OPEN_ENDED = "open_ended"


DAYS_UNTIL = {Due.TODAY: 0, Due.THREE_DAYS: 3, Due.WEEK: 7, Due.MONTH: 30}


class Fault(StrEnum):
    MISSING = "missing"
    TAKEN = "taken"
    TOO_LONG = "too_long"
    TOO_MANY = "too_many"
    CONTRADICTED = "contradicted"
    UNKNOWN = "unknown"


class FieldError(InputError):
    """Says which field is at fault and how, so that a form can word it there."""

    def __init__(self, message: str, field: str, fault: Fault, typed: str = "") -> None:
        super().__init__(message)
        self.field, self.fault, self.typed = field, fault, typed


@dataclass(frozen=True, kw_only=True)
class Criteria:
    """Every criterion that is given must hold.

    Within one any value will do, except that all of `require` and of `skills` must hold.
    """

    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    companies: Sequence[str] = ()
    places: Sequence[str] = ()
    career: int | None = None
    arrangements: Sequence[str] = ()
    require: Sequence[str] = ()
    roles: Sequence[str] = ()
    levels: Sequence[str] = ()
    skills: Sequence[str] = ()
    employment: Sequence[str] = ()
    exclude_companies: Sequence[str] = ()
    source_id: int | None = None
    deadline: str | None = None
    descriptions: bool = True
    """Whether words that name no fact are looked for in the body too."""
    max_age: int | None = None
    """In days since the job was published or, failing a date, first seen."""
    pools: bool = True
    """Whether talent pools, and other rows that are no opening, are let through."""

    def with_query(self, typed: str) -> "Criteria":
        query = parse_query(typed)
        return replace(
            self, require=[*self.require, *query.required], exclude=[*self.exclude, *query.excluded]
        )

    def cleaned(self) -> "Criteria":
        """As typed by a user, made fit to match with and to store. Raises FieldError."""
        if self.career is not None and not 0 <= self.career <= MOST_YEARS:
            message = f"career is your years of experience, from 0 to {MOST_YEARS}"
            raise FieldError(message, "career", Fault.UNKNOWN, str(self.career))
        if self.max_age is not None and not 0 <= self.max_age <= MOST_DAYS:
            message = f"the age is a number of days, from 0 to {MOST_DAYS}"
            raise FieldError(message, "max_age", Fault.UNKNOWN, str(self.max_age))
        lists = {name: _within_limits(name, self.values(name)) for name in LISTS}
        wanted = set(map(fold, lists["include"] + lists["require"]))
        if both := [each for each in lists["exclude"] if fold(each) in wanted]:
            message = f"{both[0]!r} is both included and excluded"
            raise FieldError(message, "exclude", Fault.CONTRADICTED, both[0])
        return replace(
            self,
            include=lists["include"],
            require=lists["require"],
            exclude=lists["exclude"],
            companies=lists["companies"],
            exclude_companies=lists["exclude_companies"],
            places=lists["places"],
            arrangements=list(dict.fromkeys(map(_arrangement, lists["arrangements"]))),
            roles=_named("roles", Kind.ROLE, lists["roles"]),
            levels=_named("levels", Kind.LEVEL, lists["levels"]),
            skills=_named("skills", Kind.SKILL, lists["skills"]),
            employment=_named("employment", Kind.EMPLOYMENT, lists["employment"]),
        )

    def values(self, name: str) -> list[str]:
        """One list's values. A stored watch may still hold several in one."""
        return _SPLIT_BY.get(name, typed_rules.words)(getattr(self, name))


FIELDS = tuple(each.name for each in fields(Criteria))
LISTS = tuple(each.name for each in fields(Criteria) if each.default == ())


def _within_limits(field: str, values: list[str]) -> list[str]:
    if len(values) > MOST_VALUES:
        raise FieldError(f"give at most {MOST_VALUES} values of each kind", field, Fault.TOO_MANY)
    if any(len(each) > LONGEST_TEXT for each in values):
        raise FieldError(f"a value has at most {LONGEST_TEXT} characters", field, Fault.TOO_LONG)
    return values


def _named(field: str, kind: Kind, typed: Iterable[str]) -> list[str]:
    values = []
    for each in typed:
        if (meaning := look_up(each, kind)) is None:
            message = f"{each!r} is no {kind} that jobcrawl knows; {_CHOICES[kind]}"
            raise FieldError(message, field, Fault.UNKNOWN, each)
        values.append(str(meaning.value))
    return list(dict.fromkeys(values))


def _arrangement(typed: str) -> str:
    try:
        return _ARRANGEMENTS["".join(filter(str.isalpha, fold(typed)))]
    except KeyError:
        message = f"{typed!r} is no arrangement; use {', '.join(Arrangement)}"
        raise FieldError(message, "arrangements", Fault.UNKNOWN, typed) from None


@dataclass(frozen=True)
class Watch:
    id: int
    name: str
    criteria: Criteria


def watch_name(typed: str) -> str:
    name = clean_line(typed)
    if not fold(name):
        raise FieldError("a watch needs a name", "name", Fault.MISSING)
    if len(name) > LONGEST_TEXT:
        message = f"a watch's name has at most {LONGEST_TEXT} characters"
        raise FieldError(message, "name", Fault.TOO_LONG)
    return name
