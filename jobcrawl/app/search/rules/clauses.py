"""How criteria are read: as clauses that must all hold, each made of checks on a posting."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from jobcrawl.app.search.rules.criteria import Criteria
from jobcrawl.app.search.rules.typed import unquoted
from jobcrawl.domain.facts.arrangement import Arrangement
from jobcrawl.domain.facts.employment import EmploymentType
from jobcrawl.domain.facts.vocabulary import Kind, look_up, other_spellings


class Subject(StrEnum):
    """What a check looks at."""

    ROLE = "role"
    LEVEL = "level"
    EMPLOYMENT = "employment"
    SKILL = "skill"
    PLACE = "place"
    COMPANY = "company"
    CAREER = "career"
    ARRANGEMENT = "arrangement"
    SOURCE = "source"
    DEADLINE = "deadline"
    AGE = "age"
    OPENING = "opening"
    HEADING = "heading"
    """The words of the title, the location and the tags."""
    BODY = "body"
    NO_PLACE = "no_place"
    NO_EMPLOYMENT = "no_employment"


class Check(NamedTuple):
    subject: Subject
    value: str = ""


class Term(NamedTuple):
    """One thing that was typed. Any of its checks will do."""

    typed: str
    checks: tuple[Check, ...]

    @property
    def is_text(self) -> bool:
        return self.checks[0].subject is Subject.HEADING


class Clause(NamedTuple):
    """It holds when any of its terms does or, if it `excludes`, when none does."""

    field: str
    terms: tuple[Term, ...]

    @property
    def excludes(self) -> bool:
        return self.field in ("exclude", "exclude_companies")

    @property
    def checks(self) -> list[Check]:
        """Those that only give the benefit of the doubt come last."""
        checks = dict.fromkeys(check for term in self.terms for check in term.checks)
        return sorted(checks, key=lambda check: not check.value)

    @property
    def reads_bodies(self) -> bool:
        return any(check.subject is Subject.BODY for check in self.checks)


_CHOICES = {
    "roles": Subject.ROLE,
    "levels": Subject.LEVEL,
    "employment": Subject.EMPLOYMENT,
    "places": Subject.PLACE,
    "companies": Subject.COMPANY,
    "arrangements": Subject.ARRANGEMENT,
}
_DEMANDS = {"skills": Subject.SKILL, "exclude_companies": Subject.COMPANY}
_SINGLES = {
    "career": Subject.CAREER,
    "source_id": Subject.SOURCE,
    "deadline": Subject.DEADLINE,
    "max_age": Subject.AGE,
}


def read_criteria(criteria: Criteria) -> list[Clause]:
    """Those that read bodies come last, so that the others spare them most of their work."""
    clauses = (clause for clause in _clauses(criteria) if clause.terms)
    return sorted(clauses, key=lambda clause: clause.reads_bodies)


def with_exclusions_joined(clauses: Iterable[Clause]) -> list[Clause]:
    """They let the same postings through: to lack each of some words is to have none of them."""
    joined, excluded = [], list[Term]()
    for clause in clauses:
        if clause.excludes and clause.reads_bodies:
            excluded += clause.terms
        else:
            joined.append(clause)
    return [*joined, Clause("exclude", tuple(excluded))] if excluded else joined


def _clauses(criteria: Criteria) -> Iterator[Clause]:
    def words(field: str) -> Iterator[Term]:
        for typed in map(unquoted, criteria.values(field)):
            yield Term(typed, tuple(_meanings(typed) or _mentions(typed, criteria.descriptions)))

    yield Clause("include", tuple(words("include")))
    yield from (Clause("require", (term,)) for term in words("require"))
    for field, subject in _CHOICES.items():
        yield Clause(field, _terms(subject, criteria.values(field)))
    for field, subject in _SINGLES.items():
        if (value := getattr(criteria, field)) is not None:
            yield Clause(field, _terms(subject, [str(value)]))
    if not criteria.pools:
        yield Clause("pools", _terms(Subject.OPENING, [""]))
    for field, subject in _DEMANDS.items():
        yield from (Clause(field, (term,)) for term in _terms(subject, criteria.values(field)))
    yield from (Clause("exclude", (term,)) for term in words("exclude"))


def _terms(subject: Subject, values: Iterable[str]) -> tuple[Term, ...]:
    checks = (Check(subject, unquoted(value)) for value in values)
    return tuple(Term(check.value, (check, *_benefit_of_the_doubt(check))) for check in checks)


def _benefit_of_the_doubt(check: Check) -> list[Check]:
    """A filter lets a posting through that does not say: hiding a job costs more."""
    if check.subject is Subject.PLACE:
        return [Check(Subject.NO_PLACE)]
    if check == (Subject.EMPLOYMENT, EmploymentType.FULL_TIME):
        return [Check(Subject.NO_EMPLOYMENT)]
    return []


def _meanings(word: str) -> list[Check]:
    if word.endswith("*") or (meaning := look_up(word)) is None:
        return []
    # One site calls 인턴 a level, and another a kind of employment.
    also = look_up(word, Kind.EMPLOYMENT) if meaning.kind is Kind.LEVEL else None
    return [Check(Subject(each.kind), each.value) for each in (meaning, also) if each]


def _mentions(word: str, in_bodies: bool) -> list[Check]:
    spellings = other_spellings(word) or (word,)
    return [
        *(Check(Subject.HEADING, each) for each in spellings),
        Check(Subject.COMPANY, word),
        *(Check(Subject.ARRANGEMENT, each) for each in spellings if each == Arrangement.REMOTE),
        *(Check(Subject.BODY, each) for each in spellings if in_bodies),
    ]
