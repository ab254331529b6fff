"""Counting the values of the jobs that a search finds."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import (
    ARRAY,
    ColumnCollection,
    ColumnElement,
    Connection,
    FromClause,
    Text,
    case,
    cast,
    func,
    select,
)

from jobcrawl.app.search.queries.matcher import EVERY_POSTING, Condition, Matcher
from jobcrawl.app.search.rules.criteria import Criteria, read_criteria
from jobcrawl.app.search.rules.filters import Subject
from jobcrawl.app.search.tables import by_position
from jobcrawl.store.database import Query
from jobcrawl.store.tables.base import Texts


def count_values(db: Connection, jobs: Query, *columns: str) -> list[dict[str, int]]:
    """For each column or list, the number of jobs with each value, the commonest first."""
    found = jobs.subquery()
    # Gathering the values and counting them here takes one pass, and grouping one for each column.
    texts = (
        func.array_to_string(each, "\n") if isinstance(each.type, ARRAY) else cast(each, Text)
        for each in found.c[columns]
    )
    gathered = db.execute(select(*(func.string_agg(each, "\n") for each in texts))).one()
    counts = (Counter(filter(None, (each or "").split("\n"))) for each in gathered)
    return list(map(_commonest_first, counts))


def count_choices(
    db: Connection, jobs: Query, subjects: Sequence[Subject], criteria: Criteria, now: datetime
) -> list[dict[str, int]]:
    """For each subject, how many of the jobs each of its values would keep, the commonest first."""
    found = jobs.subquery()
    parts = by_position(EVERY_POSTING)
    meets = _on_positions(db, parts, criteria, now)

    def values(subject: Subject, job: ColumnCollection[str, Any]) -> ColumnElement[str]:
        doubts = _doubts(subject).items()
        marks = (case((each.test(job, ""), mark)) for each, mark in doubts if each.test)
        return func.concat_ws(",", func.array_to_string(job[subject.column], ","), *marks)

    def of_job(subject: Subject) -> ColumnElement[str]:
        if not subject.is_of_position:
            return values(subject, found.c)
        its_own = select(func.string_agg(values(subject, parts.c), ","))
        its_own = its_own.where(parts.c.id == found.c.id, *meets).correlate(found)
        return case(
            (found.c.has_positions, its_own.scalar_subquery()), else_=values(subject, found.c)
        )

    gathered = (func.string_agg(of_job(each), "\n") for each in subjects)
    texts = db.execute(select(*gathered).select_from(found)).one()
    return [_tally(subject, text or "") for subject, text in zip(subjects, texts, strict=True)]


def with_roles_met(db: Connection, jobs: Query, criteria: Criteria, now: datetime) -> Query:
    """The same jobs, each with the roles of only those positions that meet the search."""
    found, parts = jobs.subquery(), by_position(EVERY_POSTING)
    met = select(func.unnest(parts.c.roles)).distinct().correlate(found)
    met = met.where(parts.c.id == found.c.id, *_on_positions(db, parts, criteria, now))
    roles = case(
        (found.c.has_positions, func.array(met.scalar_subquery(), type_=Texts)), else_=found.c.roles
    )
    others = (each for each in found.c if each.name != "roles")
    return select(select(*others, roles.label("roles")).subquery())


def _on_positions(
    db: Connection, parts: FromClause, criteria: Criteria, now: datetime
) -> list[Condition]:
    matcher = Matcher(db, now, parts)
    return [matcher.clause(each) for each in read_criteria(criteria) if each.is_of_position]


def _doubts(subject: Subject) -> dict[Subject, str]:
    """What else passes for some of its values, each with a mark that is no value."""
    doubts = filter(None, map(subject.or_unstated, subject.choices))
    return {each: f"?{number}" for number, each in enumerate(dict.fromkeys(doubts))}


def _tally(subject: Subject, lines: str) -> dict[str, int]:
    """A job that does not say counts for every value that would let it pass."""
    kinds = [(set(line.split(",")), jobs) for line, jobs in Counter(lines.split("\n")).items()]
    marks = _doubts(subject)
    stated = {value for values, _ in kinds for value in values} - {"", *marks.values()}
    lenient = {value: marks[each] for value in stated if (each := subject.or_unstated(value))}
    counts = Counter[str]()
    for values, jobs in kinds:
        for value in values & stated | {each for each in lenient if lenient[each] in values}:
            counts[value] += jobs
    return _commonest_first(counts)


def _commonest_first(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))
