"""Clauses as conditions on `postings`. Every search and every watch is matched by these."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from itertools import chain

from sqlalchemy import (
    ColumnElement,
    Connection,
    and_,
    case,
    exists,
    false,
    func,
    literal,
    literal_column,
    or_,
    select,
    true,
)

from jobcrawl import config, employers
from jobcrawl.app.search.rules.clauses import Check, Clause, Subject, with_exclusions_joined
from jobcrawl.app.search.rules.criteria import DAYS_UNTIL, Due
from jobcrawl.app.search.rules.names import Companies, locations_in
from jobcrawl.domain import terms
from jobcrawl.domain.facts.deadline import DeadlineState
from jobcrawl.domain.facts.roles import VETERAN_WORDS, VETERAN_YEARS
from jobcrawl.store import aliases
from jobcrawl.store.postings import due_at, up_since
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import known_names, posting_bodies, postings

Condition = ColumnElement[bool]

_LISTED_IN = {
    Subject.ROLE: postings.c.roles,
    Subject.SKILL: postings.c.skills,
    Subject.EMPLOYMENT: postings.c.employment_types,
}
_HELD_IN = {Subject.LEVEL: postings.c.level, Subject.ARRANGEMENT: postings.c.arrangement}


class Matcher:
    """Its conditions are right for every posting or, more cheaply, for the few that are `among`.

    The rules for companies and places are too rich for SQL, so each name that postings
    carry is put to the domain once.
    """

    def __init__(self, db: Connection, now: datetime, among: Condition | None = None) -> None:
        self._db, self._now, self._among = db, now, among

    def all_of(self, clauses: Iterable[Clause]) -> Condition:
        return and_(true(), *map(self.clause, with_exclusions_joined(clauses)))

    def those_meeting(self, clauses: Iterable[Clause], posting_ids: Sequence[int]) -> Sequence[int]:
        """Bodies are read for one clause at a time: see `_body_mentions`."""
        joined = with_exclusions_joined(clauses)
        quick = self.all_of(each for each in joined if not each.reads_bodies)
        for condition in (quick, *(self.clause(each) for each in joined if each.reads_bodies)):
            posting_ids = self.those_where(condition, posting_ids)
        return posting_ids

    def those_where(self, condition: Condition, posting_ids: Collection[int]) -> Sequence[int]:
        query = select(postings.c.id).where(is_among(postings.c.id, posting_ids), condition)
        return self._db.scalars(query).all() if posting_ids else []

    def clause(self, clause: Clause) -> Condition:
        checks = clause.checks
        conditions = [self.check(each) for each in checks if each.subject is not Subject.BODY]
        if words := [each.value for each in checks if each.subject is Subject.BODY]:
            conditions.append(_body_mentions(*words))
        is_met = or_(*conditions)
        return is_met.is_not(True) if clause.excludes else is_met

    def check(self, check: Check) -> Condition:
        """It may be NULL in place of false."""
        subject, value = check
        match subject:
            case Subject.COMPANY:
                return _is_one_of(postings.c.company, self.companies.called(value))
            case Subject.PLACE:
                return _is_one_of(postings.c.location, self.locations_in(value))
            case Subject.HEADING:
                return _heading_mentions(value)
            case Subject.BODY:
                return _body_mentions(value)
            case Subject.DEADLINE:
                return is_due(Due(value), self._now)
            case Subject.AGE:
                return is_within_age(int(value), self._now)
        return _has_fact(subject, value)

    def locations_in(self, place: str) -> list[str]:
        return locations_in(place, self._locations)

    @cached_property
    def companies(self) -> Companies:
        declared = chain.from_iterable(aliases.names(self._db))
        names = self._distinct(postings.c.company)
        return Companies(names, aliases.in_force(self._db), declared, employers.directory())

    @cached_property
    def _locations(self) -> list[str]:
        return self._distinct(postings.c.location)

    def _distinct(self, column: ColumnElement[str]) -> list[str]:
        if self._among is None:
            query = select(known_names.c.name).where(known_names.c.field == column.name)
        else:
            query = select(column).where(self._among).distinct()
        return [each for each in self._db.scalars(query) if each]


def is_due(due: Due, now: datetime) -> Condition:
    if due is Due.OPEN_ENDED:
        return (postings.c.deadline_state == DeadlineState.OPEN_ENDED) & due_at.is_(None)
    day_after = now.date() + timedelta(days=DAYS_UNTIL[due] + 1)
    return (due_at >= now) & (due_at < config.start_of(day_after))


def is_within_age(days: int | ColumnElement[int], now: datetime) -> Condition:
    """A job is as old as its oldest posting."""
    earliest = literal(now.date()) - days
    copy = postings.alias()
    since = func.least(copy.c.published_at, copy.c.first_seen_at)
    has_older_copy = exists().where(copy.c.job_id == postings.c.job_id, since < earliest)
    return (up_since >= earliest) & ~has_older_copy.correlate_except(copy)


def _is_one_of(column: ColumnElement[str], values: Sequence[str]) -> Condition:
    return is_among(column, values) if values else false()


def _has_fact(subject: Subject, value: str) -> Condition:
    match subject:
        case Subject.CAREER:
            least, most = postings.c["career_min", "career_max"]
            years = int(value)
            is_for_veterans = func.lower(postings.c.level_evidence).in_(VETERAN_WORDS)
            implied = case((is_for_veterans & most.is_(None), VETERAN_YEARS), else_=0)
            return (func.coalesce(least, implied) <= years) & (func.coalesce(most, years) >= years)
        case Subject.SOURCE:
            return postings.c.source_id == int(value)
        case Subject.OPENING:
            return postings.c.non_opening.is_(None)
        case Subject.NO_PLACE:
            return postings.c.location.is_(None)
        case Subject.NO_EMPLOYMENT:
            return func.coalesce(func.cardinality(postings.c.employment_types), 0) == 0
        case _ if subject in _LISTED_IN:
            return _LISTED_IN[subject].contains([value])
    return _HELD_IN[subject] == value


def _heading_mentions(term: str) -> Condition:
    """The pattern is slow, so plain comparisons settle most postings first, one way or other."""
    text = postings.c.search_text
    is_plainly_there = func.strpos(" " + text + " ", terms.plain_mention_of(term)) > 0
    may_be_there = text.like(f"%{'%'.join(terms.pieces_of(term))}%")
    return may_be_there & (is_plainly_there | text.regexp_match(terms.pattern_of(term)))


def _body_mentions(*any_of: str) -> Condition:
    """Bodies are stored as they came. Folding is slow, so only one that needs it is folded.

    PostgreSQL keeps 32 compiled patterns. A query that puts more to each row compiles every one
    again for every row, so words share a pattern, or take turns in queries of their own.
    """
    body, pattern = posting_bodies.c.body_text, "|".join(map(terms.pattern_of, any_of))
    folded = func.normalize(
        func.regexp_replace(body, terms.INVISIBLE, "", "g"), literal_column("NFKC")
    )
    is_found = body.regexp_match(f"{pattern}|{terms.NEEDS_FOLDING}", "i") & (
        body.regexp_match(pattern, "i") | folded.regexp_match(pattern, "i")
    )
    # A scalar subquery, so that only the bodies of postings still in question are read.
    its_own = select(is_found).where(posting_bodies.c.posting_id == postings.c.id)
    return its_own.correlate(postings).scalar_subquery().is_(True)
