"""What a search or a watch asks of a job, and how that is read: as clauses that must all hold."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from jobcrawl.app.search.rules import filters
from jobcrawl.app.search.rules.filters import FILTER, FILTERS, Filter, Subject, Takes
from jobcrawl.app.search.rules.query import (
    OR,
    as_query,
    kind_of,
    parse_query,
    pay_in,
    years_in,
)
from jobcrawl.domain.errors import Cause, InputError
from jobcrawl.domain.facts.arrangement import Arrangement
from jobcrawl.domain.facts.education import Education
from jobcrawl.domain.facts.levels import Level, is_a_rank
from jobcrawl.domain.facts.position_lines import POSITION_LISTS
from jobcrawl.domain.facts.vocabulary import Kind, look_up, other_spellings, roles_beside_mentions
from jobcrawl.domain.names.employer_kinds import kind_named
from jobcrawl.domain.names.known_words import nearest_words
from jobcrawl.domain.names.typed_lists import unquoted
from jobcrawl.domain.terms import fold
from jobcrawl.domain.text import clean_line

LONGEST_TEXT = 100
MOST_VALUES = 100
_READ_FROM_BODIES = (filters.BODY, filters.EMPLOYMENT, filters.SKILL)
_KNOWN_AS = {f.subject.known_as: f.subject for f in FILTERS if f.subject and f.subject.known_as}


class Criteria(dict[str, Any]):
    """The value of every filter, by its name. All that are given must hold."""

    def __init__(self, **given: Any) -> None:
        super().__init__({each.name: each.default for each in FILTERS} | given)

    def but(self, **changes: Any) -> "Criteria":
        return Criteria(**self | changes)

    def with_query(self, typed: str) -> "Criteria":
        required, excluded = parse_query(typed)
        return self.but(
            require=[*self["require"], *required], exclude=[*self["exclude"], *excluded]
        )

    def cleaned(self) -> "Criteria":
        """As typed by a user, made fit to match with and to store. An error names its field."""
        clean = Criteria(**{name: _cleaned(FILTER[name], typed) for name, typed in self.items()})
        wanted = set(map(fold, clean["include"] + clean["require"]))
        if both := [each for each in clean["exclude"] if fold(each) in wanted]:
            raise InputError(Cause("contradicted", typed=both[0]), field="exclude")
        return clean


@dataclass(frozen=True)
class Watch:
    """A saved search, which says what is news to the user."""

    id: int
    name: str
    criteria: Criteria
    added_at: datetime | None = None
    is_idle: bool = False
    """Its source was removed. It can match nothing, and so must not silence the digest."""


def watch_name(typed: str) -> str:
    if not fold(name := clean_line(typed)):
        raise InputError(Cause("missing", what="a watch's name"), field="name")
    if len(name) > LONGEST_TEXT:
        raise InputError(Cause("too_long", what="a watch's name", most=LONGEST_TEXT), field="name")
    return name


def _cleaned(of: Filter, typed: Any) -> Any:
    if of.takes is Takes.SWITCH:
        return typed
    if not of.is_list:
        text = "" if typed is None else str(typed).strip()
        return _value(of, text) if text else None
    if len(values := of.split(typed)) > MOST_VALUES:
        raise InputError(Cause("too_many", most=MOST_VALUES), field=of.name)
    if of.subject is filters.ROLE:  # 개발자 is several roles.
        values = [role for each in values for role in roles_beside_mentions(each) or [each]]
    return list(dict.fromkeys(_value(of, each) for each in values))


def _value(of: Filter, typed: str) -> str | int:
    subject = of.subject
    alternatives = typed.split(OR)
    if max(map(len, alternatives)) > LONGEST_TEXT or len(alternatives) > MOST_VALUES:
        raise InputError(Cause("too_long", what="a value", most=LONGEST_TEXT), field=of.name)
    if of.takes is Takes.NUMBER:
        number = of.read(typed) if of.read else int(typed) if typed.isdecimal() else None
        if of.read and (number is None or number > of.most):
            raise InputError(Cause("not_an_amount", typed=typed), field=of.name)
        if number is None or number > of.most:
            cause = Cause("not_a_number", option=of.option, help=of.help, most=of.most)
            raise InputError(cause, field=of.name)
        return number
    if subject and subject.names:
        spelled = (each for each in subject.names if _letters(each) == _letters(typed))
        known = next(spelled, None) or subject.named(typed)
    elif subject and subject.known_as and subject.column:
        meaning = look_up(typed, subject.known_as)
        known = meaning and meaning.value
    else:
        return typed
    if known is None:
        if near := subject.known_as and nearest_words(typed, subject.known_as):
            raise InputError(Cause("misspelt_value", typed=typed, meant=near[0]), field=of.name)
        choices = ", ".join([*subject.choices, *subject.names]) or "--require for any other word"
        what = subject.known_as or of.parameter
        raise InputError(
            Cause("unknown_value", typed=typed, what=what, choices=choices), field=of.name
        )
    return str(known)


def _letters(typed: str) -> str:
    return "".join(filter(str.isalnum, fold(typed)))


class Check(NamedTuple):
    subject: Subject
    value: str = ""


class Term(NamedTuple):
    """One thing that was typed. Any of its checks will do."""

    typed: str
    checks: tuple[Check, ...]
    clauses: tuple["Clause", ...] = ()
    """Or, for several words, what must all hold."""


class Clause(NamedTuple):
    """It holds when any of its terms does or, if it `excludes`, when none does."""

    filter: Filter
    terms: tuple[Term, ...]

    @property
    def excludes(self) -> bool:
        return self.filter.takes is Takes.NONE

    @property
    def checks(self) -> list[Check]:
        """Those that only give the benefit of the doubt come last."""
        checks = dict.fromkeys(check for term in self.terms for check in term.checks)
        return sorted(checks, key=lambda check: not check.value)

    @property
    def inner(self) -> list["Clause"]:
        return [clause for term in self.terms for clause in term.clauses]

    @property
    def subjects(self) -> set[Subject]:
        return {check.subject for check in self.checks}.union(*(c.subjects for c in self.inner))

    @property
    def reads_bodies(self) -> bool:
        return filters.BODY in self.subjects

    @property
    def may_hold_in_silence(self) -> bool:
        if self.excludes:
            return not self.subjects.isdisjoint(_READ_FROM_BODIES)
        return any(subject.in_doubt for subject in self.subjects)

    @property
    def is_of_position(self) -> bool:
        return any(subject.is_of_position for subject in self.subjects)


def read_criteria(criteria: Criteria) -> list[Clause]:
    """Those that read bodies come last, so that the others spare them most of their work."""
    clauses = (clause for each in FILTERS for clause in _clauses(each, criteria) if clause.terms)
    return sorted(clauses, key=lambda clause: (clause.reads_bodies, clause.excludes))


def with_exclusions_joined(clauses: Iterable[Clause]) -> list[Clause]:
    """They let the same postings through: to lack each of some words is to have none of them."""
    joined, excluded = [], list[Term]()
    for clause in clauses:
        if clause.excludes and clause.reads_bodies:
            excluded += clause.terms
        else:
            joined.append(clause)
    return [*joined, Clause(FILTER["exclude"], tuple(excluded))] if excluded else joined


def _clauses(of: Filter, criteria: Criteria) -> Iterator[Clause]:
    given = criteria[of.name]
    if of.takes is Takes.SWITCH:
        values = [""] if of.subject and given == of.ticked else []
    else:
        values = given if of.is_list else [] if given is None else [str(given)]
    if of.takes is Takes.ALL and not of.subject:
        yield from (clause for each in values for clause in _required(each, criteria))
        return
    terms = tuple(term for each in values for term in _terms(of, each, criteria))
    if of.takes is Takes.ANY:
        yield Clause(of, terms)
    else:
        yield from (Clause(of, (term,)) for term in terms)


def _required(value: str, criteria: Criteria) -> list[Clause]:
    require, exclude = FILTER["require"], FILTER["exclude"]
    required, excluded = as_query(value) or ([value], [])
    return [
        *(Clause(require, _words(require, each, criteria)) for each in required),
        *(Clause(exclude, _words(exclude, each, criteria)) for each in excluded),
    ]


def _terms(of: Filter, value: str, criteria: Criteria) -> tuple[Term, ...]:
    if of.subject:
        typed = unquoted(value)
        return (Term(typed, (Check(of.subject, typed), *_unstated(of.subject, typed))),)
    # To leave out more than the phrase that was typed would hide jobs.
    if of.takes is Takes.NONE or not as_query(value):
        return _words(of, value, criteria)
    clauses = _required(value, criteria)
    is_one = len(clauses) == 1 and not clauses[0].excludes
    return clauses[0].terms if is_one else (Term(value, (), tuple(clauses)),)


def _words(of: Filter, value: str, criteria: Criteria) -> tuple[Term, ...]:
    words = [unquoted(value)] if value.startswith('"') else value.split(OR)
    in_bodies, is_wanted = criteria["descriptions"], of.takes is not Takes.NONE
    terms = tuple(Term(word, _checks(word, in_bodies, is_wanted)) for word in words)
    return tuple(map(_like_its_filter, terms)) if of.takes is Takes.ALL else terms


def _like_its_filter(term: Term) -> Term:
    """정규직 and 대졸 narrow a search, and most jobs state neither. 학력무관 asks for the words."""
    doubts = (
        doubt
        for subject, value in term.checks
        if subject in (filters.EMPLOYMENT, filters.EDUCATION) and value != Education.NONE
        for doubt in _unstated(subject, value)
    )
    return term._replace(checks=(*term.checks, *doubts))


def _checks(word: str, in_bodies: bool, is_wanted: bool) -> tuple[Check, ...]:
    """A word that is asked for finds more than the same word would leave out."""
    checks = _meanings(word, is_wanted) or _mentions(word, in_bodies)
    if not is_wanted:
        return tuple(checks)
    if checks[0].subject is filters.HEADING:
        checks += _beside_mentions(word)
    if checks[0].subject is filters.PLACE:
        checks.append(Check(filters.UNPLACED_INTAKE))
    roles = [check.value for check in checks if check.subject is filters.ROLE]
    if in_bodies:
        checks += (Check(filters.TEAM, role) for role in roles)
    if Check(filters.ARRANGEMENT, Arrangement.REMOTE) in checks:
        checks.append(Check(filters.ARRANGEMENT, Arrangement.HYBRID))
    if kind_of(word) == Kind.ROLE:
        role = look_up(word, Kind.ROLE)
        checks += _unstated(filters.ROLE, role.value if role else "")
    if Check(filters.LEVEL, Level.ENTRY) in checks:
        checks += _unstated(filters.LEVEL, Level.ENTRY)
    return tuple(checks)


def _unstated(subject: Subject, value: str) -> list[Check]:
    doubt = subject.or_unstated(value)
    return [Check(doubt)] if doubt else []


def _beside_mentions(word: str) -> Iterator[Check]:
    """An everyday word finds what it stands for, as well as the texts that hold it."""
    yield from (Check(filters.ROLE, role.value) for role in roles_beside_mentions(word))
    if not word.isascii() and (kind := kind_named(word)):
        yield Check(filters.EMPLOYER_KIND, kind)
    if schooling := not word.isascii() and look_up(word, Kind.EDUCATION):
        yield Check(filters.EDUCATION, schooling.value)
    if word in POSITION_LISTS["typed"]["general"]:
        yield Check(filters.INTAKE)


def _meanings(word: str, is_wanted: bool) -> list[Check]:
    if is_wanted and (years := years_in(word)):
        return [Check(filters.CAREER, years)]
    if is_wanted and (pay := pay_in(word)):
        return list(_terms(FILTER["min_pay"], pay, Criteria())[0].checks)
    if word.endswith("*") or (meaning := look_up(word)) is None:
        return []
    subject = _KNOWN_AS[meaning.kind]
    # -신입 must not hide the jobs that are open to everyone, nor 주니어 miss one for 1~3년.
    if meaning.value == Level.ENTRY and (not is_wanted or is_a_rank(word)):
        subject = filters.TITLED_LEVEL
    # One site calls 인턴 a level, and another a kind of employment.
    also = look_up(word, Kind.EMPLOYMENT) if meaning.kind is Kind.LEVEL else None
    return [
        Check(subject, meaning.value),
        *([Check(_KNOWN_AS[also.kind], also.value)] if also else []),
    ]


def _mentions(word: str, in_bodies: bool) -> list[Check]:
    spellings = other_spellings(word) or (word,)
    return [
        *(Check(filters.HEADING, each) for each in spellings),
        Check(filters.COMPANY, word),
        *(Check(filters.ARRANGEMENT, each) for each in spellings if each == Arrangement.REMOTE),
        *(Check(filters.BODY, each) for each in spellings if in_bodies),
    ]


class Order(StrEnum):
    NEWEST = "newest"
    DEADLINE = "deadline"
    FIT = "fit"


@dataclass(frozen=True)
class Search:
    """Cleaned criteria, which a watch can keep, and the jobs among which to look."""

    criteria: Criteria = field(default_factory=Criteria)
    status: str | None = None
    """open, paused, closed or all. Unless a stage is asked for, None is open."""
    watch_id: int | None = None
    stage: str | None = None
    is_shared: bool = False
    """It is for other eyes, which may not see what the user added by hand."""

    @property
    def shown_status(self) -> str:
        return self.status or ("all" if self.stage else "open")

    def can_be_watched(self) -> bool:
        """A watch looks among all the open jobs."""
        return self.shown_status == "open" and not (self.watch_id or self.stage)
