"""Clauses as SQL. Every search and every watch is matched by these conditions."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from itertools import chain

from sqlalchemy import (
    ARRAY,
    Column,
    ColumnElement,
    Connection,
    FromClause,
    and_,
    case,
    exists,
    false,
    func,
    literal_column,
    or_,
    select,
    true,
    union,
)

from jobcrawl import config, employers
from jobcrawl.app.search.rules import filters
from jobcrawl.app.search.rules.criteria import Check, Clause, with_exclusions_joined
from jobcrawl.app.search.rules.names import Companies, locations_in
from jobcrawl.app.search.tables import SEARCHED, by_position, open_postings
from jobcrawl.domain import sketches, terms
from jobcrawl.domain.crawl.descriptors import SourceType
from jobcrawl.domain.facts.deadline import DeadlineState
from jobcrawl.store import aliases
from jobcrawl.store.sources import stand_in_ids
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.jobs import job_dates
from jobcrawl.store.tables.postings import bodies, known_names, positions, posting_facts, postings
from jobcrawl.store.tables.sources import sources

Condition = ColumnElement[bool]
EVERY_POSTING = SEARCHED.subquery("searched")
_OWN_SITES = (
    select(sources.c.id)
    .filter_by(source_type=SourceType.COMPANY_BOUND, disabled_at=None)
    .correlate(None)
)
ON_OWN_SITES = by_position(
    select(open_postings).where(open_postings.c.source_id.in_(_OWN_SITES)).subquery()
)
"""The open positions that employers' own sites list."""


class Matcher:
    """Its conditions are on `rows`. They hold for all of those or, more cheaply, for a few `ids`.

    The rules for companies and places are too rich for SQL, so each name that postings
    carry is put to those rules once.
    """

    def __init__(
        self,
        db: Connection,
        now: datetime,
        rows: FromClause = EVERY_POSTING,
        ids: Collection[int] | None = None,
    ) -> None:
        self._db, self._now, self._rows, self._ids = db, now, rows, ids

    def all_of(self, clauses: Iterable[Clause]) -> Condition:
        """Those on positions must hold for the same one."""
        joined = with_exclusions_joined(clauses)
        conditions = [
            self.holding([each for each in joined if not each.is_of_position], self._rows)
        ]
        if asked := [each for each in joined if each.is_of_position]:
            job, parts = self._rows.c, by_position(self._rows)
            is_its_own = (parts.c.id == job.id) & parts.c.has_positions
            one_does = exists().where(is_its_own, self.holding(asked, parts)).correlate(self._rows)
            # An AND goes on past a NULL, and would read the bodies of postings that have failed.
            in_turn = (each.is_(True) for each in self._each_of(asked, self._rows))
            conditions.append(case((job.has_positions, one_does), else_=and_(*in_turn)))
        return and_(*conditions)

    def holding(self, clauses: Sequence[Clause], rows: FromClause) -> Condition:
        """For each row."""
        return and_(*self._each_of(clauses, rows))

    def _each_of(self, clauses: Sequence[Clause], rows: FromClause) -> list[Condition]:
        return [*(self.clause(each, rows) for each in clauses), self.borne_out(clauses, rows)]

    def borne_out(self, clauses: Sequence[Clause], rows: FromClause) -> Condition:
        """False where a job board's copy passes by its silence, and the employer's own fails.

        The own copy answers by the positions that agree with what the board states, if any do.
        """
        doubted = [each for each in clauses if each.may_hold_in_silence]
        if not (doubted and self.copies_on_boards):
            return true()
        pairs = [(self._stated(each, rows), self.clause(each, ON_OWN_SITES)) for each in doubted]
        fills_the_gaps = and_(*(is_stated | own_holds for is_stated, own_holds in pairs))
        agrees = [is_stated.is_not(True) | own_holds for is_stated, own_holds in pairs]
        if "number" in rows.c:
            agrees.append(rows.c.number.is_(None) | rows.c.roles.overlap(ON_OWN_SITES.c.roles))
        any_does = func.bool_or(fills_the_gaps.is_(True))
        verdict = (
            select(func.coalesce(any_does.filter(*agrees), any_does))
            .where(ON_OWN_SITES.c.job_id == rows.c.job_id)
            .correlate(rows)
        )
        is_a_copy = is_among(rows.c.id, self.copies_on_boards)
        return case((is_a_copy, verdict.scalar_subquery())).is_not(False)

    def those_meeting(self, clauses: Iterable[Clause], posting_ids: Sequence[int]) -> Sequence[int]:
        """Bodies are read for one clause at a time: see `_body_mentions`."""
        joined = with_exclusions_joined(clauses)
        quick = [each for each in joined if not each.reads_bodies]
        for step in [[*quick, each] for each in joined if each.reads_bodies] or [quick]:
            posting_ids = self.those_where(self.all_of(step), posting_ids)
        return posting_ids

    def those_where(self, condition: Condition, posting_ids: Collection[int]) -> Sequence[int]:
        query = select(self._rows.c.id).where(is_among(self._rows.c.id, posting_ids), condition)
        return self._db.scalars(query).all() if posting_ids else []

    def clause(self, clause: Clause, rows: FromClause) -> Condition:
        """For each row by itself."""
        is_met = self._any_term(clause, rows, self.check, self.clause)
        return is_met.is_not(True) if clause.excludes else is_met

    def _stated(self, clause: Clause, rows: FromClause) -> Condition:
        """The clause holds by what the row says, and not by what it leaves unsaid."""

        def check(each: Check, rows: FromClause) -> Condition:
            holds, in_doubt = self.check(each, rows), each.subject.in_doubt
            return holds & ~and_(in_doubt(rows.c)) if in_doubt else holds

        return false() if clause.excludes else self._any_term(clause, rows, check, self._stated)

    @staticmethod
    def _any_term(
        clause: Clause,
        rows: FromClause,
        check: Callable[[Check, FromClause], Condition],
        inner: Callable[[Clause, FromClause], Condition],
    ) -> Condition:
        checks = clause.checks
        conditions = [check(each, rows) for each in checks if each.subject is not filters.BODY]
        for term in (term for term in clause.terms if term.clauses):
            conditions.append(and_(*(inner(each, rows) for each in term.clauses)))
        if words := [each.value for each in checks if each.subject is filters.BODY]:
            conditions.append(_body_mentions(rows, *words))
        return or_(*conditions)

    def check(self, check: Check, rows: FromClause) -> Condition:
        """It may be NULL in place of false."""
        (subject, value), job = check, rows.c
        match subject:
            case filters.COMPANY:
                return _is_one_of(job.company, self.companies.called(value))
            case filters.PLACE:
                places = self.locations_in(value)
                return _is_one_of(job.location, places) | _is_one_of(job.title_place, places)
            case filters.HEADING:
                return _mentions(job.search_text, value)
            case filters.BODY:
                return _body_mentions(rows, value)
            case filters.DEADLINE:
                return self._is_due(rows, value)
            case filters.AGE:
                return job.up_since >= config.start_of(self._now.date() - timedelta(int(value)))
            case filters.SOURCE:
                return is_among(job.source_id, self._with_stand_ins(int(value)))
        if subject.test:
            return and_(subject.test(job, value))
        column = job[subject.column]
        return column.contains([value]) if isinstance(column.type, ARRAY) else column == value

    def locations_in(self, place: str) -> list[str]:
        return locations_in(place, self._locations)

    @cached_property
    def companies(self) -> Companies:
        declared = chain.from_iterable(aliases.names(self._db))
        names = self._distinct("company", postings.c.company)
        return Companies(names, aliases.in_force(self._db), declared, employers.directory())

    @cached_property
    def copies_on_boards(self) -> Sequence[int]:
        """The job boards' postings of the jobs that an employer's own site has open too."""
        copy, own = postings.c, open_postings.c
        # Unlike EXISTS, the planner cannot begin with this, and gather every open job for it.
        on_own_site = select(own.id).where(own.job_id == copy.job_id, own.source_id.in_(_OWN_SITES))
        query = (
            select(copy.id)
            .join(job_dates, job_dates.c.posting_id == copy.id)
            .join(sources, sources.c.id == copy.source_id)
            .where(sources.c.source_type == SourceType.AGGREGATOR)
            .where(on_own_site.limit(1).scalar_subquery().is_not(None))
        )
        if self._ids is not None:
            query = query.where(is_among(copy.id, self._ids))
        return self._db.scalars(query).all()

    @cached_property
    def _locations(self) -> list[str]:
        own = (postings.c.location, posting_facts.c.title_place)
        return self._distinct("location", *own, *positions.c["location", "title_place"])

    def _distinct(self, field: str, *columns: Column[str]) -> list[str]:
        """The names in those columns, or else all that are known."""
        if self._ids is None:
            return list(self._db.scalars(select(known_names.c.name).filter_by(field=field)))
        theirs = (
            select(each).where(is_among(next(iter(each.table.primary_key)), self._ids))
            for each in columns
        )
        return [
            each for each in self._db.scalars(select(union(*theirs).subquery()).distinct()) if each
        ]

    def _with_stand_ins(self, source_id: int) -> list[int]:
        """An employer's jobs are still its own while a job board stands in for its site."""
        return [source_id, *self._db.scalars(stand_in_ids(source_id))]

    def _is_due(self, rows: FromClause, when: str) -> Condition:
        job = rows.c
        if when not in filters.DAYS_UNTIL_DUE:
            return (job.deadline_state == DeadlineState.OPEN_ENDED) & job.due_at.is_(None)
        day_after = self._now.date() + timedelta(days=filters.DAYS_UNTIL_DUE[when] + 1)
        return (job.due_at >= self._now) & (job.due_at < config.start_of(day_after))


def _body_mentions(rows: FromClause, *any_of: str) -> Condition:
    """A body's sketch says whether it is worth reading, and whether it must be folded.

    PostgreSQL keeps 32 compiled patterns. A query that puts more to each row compiles every one
    again for every row, so words share a pattern, or take turns in queries of their own.
    """
    body, pattern = bodies.c.body_text, "|".join(map(terms.pattern_of, any_of))
    folded = func.normalize(
        func.regexp_replace(body, terms.INVISIBLE, "", "g"), literal_column("NFKC")
    )
    own, facts = postings.alias(), posting_facts.alias()

    def has(bits: Iterable[int]) -> Condition:
        return and_(true(), *(func.get_bit(facts.c.sketch, bit) == 1 for bit in sorted(bits)))

    is_found = body.regexp_match(pattern, "i") | (
        has([sketches.NEEDS_FOLDING]) & folded.regexp_match(pattern, "i")
    )
    # Scalar subqueries, so that only the bodies of postings still in question are read.
    if_read = select(is_found).join_from(own, bodies).where(own.c.id == facts.c.posting_id)
    may_be_there = or_(*(has(sketches.bits_of(each)) for each in any_of))
    its_own = select(if_read.correlate(facts).scalar_subquery())
    its_own = its_own.where(facts.c.posting_id == rows.c.id, may_be_there)
    return its_own.correlate(rows).scalar_subquery().is_(True)


def _is_one_of(column: ColumnElement[str], values: Sequence[str]) -> Condition:
    return is_among(column, values) if values else false()


def _mentions(text: ColumnElement[str], term: str) -> Condition:
    """The pattern is slow, so plain comparisons settle most postings first, one way or other."""
    is_plainly_there = func.strpos(" " + text + " ", terms.plain_mention_of(term)) > 0
    may_be_there = text.like(terms.like_pattern_of(term))
    return may_be_there & (is_plainly_there | text.regexp_match(terms.pattern_of(term)))
