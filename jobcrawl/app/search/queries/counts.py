"""Counting the values of the jobs that a search finds."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from datetime import datetime
from typing import Any

from sqlalchemy import (
    ColumnCollection,
    ColumnElement,
    Connection,
    FromClause,
    case,
    func,
    select,
)

from jobcrawl.app.search.queries.matcher import EVERY_POSTING, ON_OWN_SITES, Condition, Matcher
from jobcrawl.app.search.rules.criteria import Criteria, read_criteria
from jobcrawl.app.search.rules.filters import Filter, Subject
from jobcrawl.app.search.tables import by_position
from jobcrawl.store.database import Query
from jobcrawl.store.tables.base import Texts, is_among
from jobcrawl.store.tables.jobs import job_dates


def count_choices(
    db: Connection, postings: Query, facets: Sequence[Filter], criteria: Criteria, now: datetime
) -> list[dict[str, int]]:
    """For each facet, how many jobs each of its values would keep, the commonest first.

    `postings` has every copy that meets the criteria, since any of them may have the value.
    """
    found, parts = postings.subquery(), by_position(EVERY_POSTING)
    matcher = Matcher(db, now, parts)
    meets = _on_positions(matcher, parts, criteria)
    has_copies = found.c.id.in_(select(job_dates.c.posting_id))
    ids = case((has_copies, func.concat(found.c.job_id, " ", found.c.id)))

    def line(subject: Subject) -> ColumnElement[str]:
        values = _values(subject, found.c)
        if subject.is_of_position:
            its_own = select(func.string_agg(_values(subject, parts.c), ","))
            its_own = its_own.where(parts.c.id == found.c.id, meets).correlate(found)
            values = case((found.c.has_positions, its_own.scalar_subquery()), else_=values)
        return func.concat(ids, ";", values)

    subjects = {each.name: each.subject for each in facets if each.subject}
    gathered = (func.string_agg(line(each), "\n") for each in subjects.values())
    texts = db.execute(select(*gathered).select_from(found)).one()
    counts = []
    for (name, subject), text in zip(subjects.items(), texts, strict=True):
        tally = _Tally(subject, text or "")
        for value, copies in tally.undecided(db, set(matcher.copies_on_boards)).items():
            narrower = read_criteria(criteria.but(**{name: [value]}))
            for each in Matcher(db, now, ids=copies).those_meeting(narrower, list(copies)):
                tally.kept[copies[each]].add(value)
        counts.append(tally.counts())
    return counts


def with_roles_met(db: Connection, jobs: Query, criteria: Criteria, now: datetime) -> Query:
    """The same jobs, each with the roles of only those positions that meet the search."""
    found, parts = jobs.subquery(), by_position(EVERY_POSTING)
    met = select(func.unnest(parts.c.roles)).distinct().correlate(found)
    met = met.where(
        parts.c.id == found.c.id, _on_positions(Matcher(db, now, parts), parts, criteria)
    )
    roles = case(
        (found.c.has_positions, func.array(met.scalar_subquery(), type_=Texts)), else_=found.c.roles
    )
    others = (each for each in found.c if each.name != "roles")
    return select(select(*others, roles.label("roles")).subquery())


def _on_positions(matcher: Matcher, parts: FromClause, criteria: Criteria) -> Condition:
    return matcher.holding([each for each in read_criteria(criteria) if each.is_of_position], parts)


def _values(subject: Subject, job: ColumnCollection[str, Any]) -> ColumnElement[str]:
    """Those that it states, and a mark for each kind of silence."""
    doubts = _doubts(subject).items()
    marks = (case((each.test(job, ""), mark)) for each, mark in doubts if each.test)
    return func.concat_ws(",", func.array_to_string(job[subject.column], ","), *marks)


def _doubts(subject: Subject) -> dict[Subject, str]:
    """What else passes for some of its values, each with a mark that is no value."""
    doubts = filter(None, map(subject.or_unstated, subject.choices))
    return {each: f"?{number}" for number, each in enumerate(dict.fromkeys(doubts))}


class _Tally:
    """One subject's lines: a posting's ids where its job has copies, and then its `_values`."""

    def __init__(self, subject: Subject, lines: str) -> None:
        self._subject = subject
        self._alone: list[tuple[set[str], int]] = []
        self._copies: dict[tuple[int, int], set[str]] = {}
        for line, postings in Counter(lines.split("\n")).items():
            ids, _, values = line.partition(";")
            if ids:
                job_id, posting_id = map(int, ids.split())
                self._copies[job_id, posting_id] = set(values.split(","))
            else:
                self._alone.append((set(values.split(",")), postings))
        marks = _doubts(subject)
        every = (*(values for values, _ in self._alone), *self._copies.values())
        self._stated = set().union(*every) - {"", *marks.values()}
        self._lenient = {v: marks[each] for v in self._stated if (each := subject.or_unstated(v))}
        self.kept: dict[int, set[str]] = defaultdict(set)
        """For each job that has copies, the values that would keep it."""

    def undecided(self, db: Connection, on_boards: Set[int]) -> dict[str, dict[int, int]]:
        """Fills `kept`, but for what turns on how an employer's own copy answers for a board's.

        That is returned: by value, the job of each such copy.
        """
        for (job_id, posting_id), values in self._copies.items():
            is_answered_for = posting_id in on_boards
            self.kept[job_id] |= self._passing(values) - (
                self._lenient.keys() if is_answered_for else set()
            )
        answered = {key: values for key, values in self._copies.items() if key[1] in on_boards}
        own = self._on_own_sites(db, {job_id for job_id, _ in answered})
        left: dict[str, dict[int, int]] = defaultdict(dict)
        for (job_id, posting_id), values in answered.items():
            for value in self._passing(values) - self.kept[job_id]:
                if value in own[job_id]:
                    left[value][posting_id] = job_id
                elif value in values:
                    self.kept[job_id].add(value)
        return left

    def counts(self) -> dict[str, int]:
        counts = Counter(value for values in self.kept.values() for value in values)
        for values, jobs in self._alone:
            counts.update(dict.fromkeys(self._passing(values), jobs))
        return commonest_first(counts)

    def _passing(self, values: Set[str]) -> set[str]:
        """A posting that does not say counts for every value that would let it pass."""
        return self._stated & values | {v for v, mark in self._lenient.items() if mark in values}

    def _on_own_sites(self, db: Connection, job_ids: Set[int]) -> dict[int, set[str]]:
        if not (job_ids and self._lenient):
            return {}
        own = ON_OWN_SITES.c
        query = select(own.job_id, func.string_agg(_values(self._subject, own), ","))
        rows = db.execute(query.where(is_among(own.job_id, job_ids)).group_by(own.job_id))
        return {job_id: self._passing(set(values.split(","))) for job_id, values in rows}


def commonest_first(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))
