"""Why a posting meets a search, and what each clause keeps out."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import (
    Connection,
    FromClause,
    Integer,
    case,
    cast,
    false,
    func,
    literal,
    null,
    or_,
    select,
)

from jobcrawl.app.applications import service as applications
from jobcrawl.app.i18n import phrases
from jobcrawl.app.search.queries.matcher import EVERY_POSTING, Condition, Matcher
from jobcrawl.app.search.rules import filters
from jobcrawl.app.search.rules.criteria import Check, Clause
from jobcrawl.app.search.rules.matches import Match, Reason, Removed
from jobcrawl.app.search.tables import PAY_COLUMNS, by_position, open_postings
from jobcrawl.domain.terms import contains_term
from jobcrawl.store.postings import WITH_FACTS, is_in_view
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import positions, posting_facts, postings

_Key = tuple[int, int | None]
"""A posting, and the number of one of its positions if it has any."""


def removed_by_each(db: Connection, clauses: Sequence[Clause], now: datetime) -> list[Removed]:
    """For each clause, the open jobs that it alone keeps out."""
    if not clauses:
        return []
    rows = by_position(open_postings)
    matcher, job = Matcher(db, now, rows), rows.c
    failures = dict(enumerate(matcher.holding([clause], rows).is_not(True) for clause in clauses))
    quick = {number: it for number, it in failures.items() if not clauses[number].reads_bodies}
    first_failed = func.coalesce(*(case((it, number)) for number, it in quick.items()), null())
    near = db.execute(
        select(job.id, job.number, job.job_id, cast(first_failed, Integer))
        .where(is_in_view(job), applications.not_hidden(job.job_id))
        .where(sum((cast(fails, Integer) for fails in quick.values()), literal(0)) <= 1)
    ).all()
    # The one clause that each position fails, if any. One that fails a second drops out.
    failed: dict[_Key, int | None] = {(row[0], row[1]): row[3] for row in near}
    for number in failures.keys() - quick.keys():
        for key in _where(db, rows, failures[number], failed) & failed.keys():
            if failed.pop(key) is None:
                failed[key] = number
    job_ids = {row.id: row.job_id for row in near}
    by_clause: dict[int | None, set[_Key]] = defaultdict(set)
    for key, its_clause in failed.items():
        by_clause[its_clause].add(key)

    def jobs_of(keys: Collection[_Key]) -> set[int]:
        return {job_ids[posting_id] for posting_id, _ in keys}

    removed, kept = [], jobs_of(by_clause[None])
    for number, clause in enumerate(clauses):
        keys = by_clause[number]
        tests = [each.is_unstated(job) for each in clause.subjects if each.is_unstated]
        silent = _where(db, rows, or_(false(), *tests), keys if tests else ())
        jobs = jobs_of(keys) - kept
        removed.append(
            Removed(len(jobs), 0 if clause.excludes else len(jobs - jobs_of(keys - silent)))
        )
    return removed


def with_positions(db: Connection, posting_ids: Collection[int]) -> Sequence[int]:
    """Whether they could be read or not."""
    facts = posting_facts.c
    theirs = select(facts.posting_id).where(is_among(facts.posting_id, posting_ids))
    return db.scalars(theirs.where(filters.is_an_intake(facts))).all()


def why_matched(
    db: Connection, clauses: Sequence[Clause], posting_ids: Sequence[int], now: datetime
) -> dict[int, Match]:
    """For each posting: the positions that meet all the clauses, and the best one's reasons."""
    if not clauses:
        return {each: Match([], [], False) for each in posting_ids}
    rows, matcher = by_position(EVERY_POSTING), Matcher(db, now, ids=posting_ids)
    words = _words(db, posting_ids)
    passing = {
        check: _where(db, rows, matcher.check(check, rows), words)
        for check in set(_every_check(clauses))
    }

    def reasons_of(clause: Clause, key: _Key) -> list[Check] | None:
        """None where the clause does not hold."""
        found = [[check] for check in clause.checks if key in passing[check]]
        found += (all_ for term in clause.terms if (all_ := reasons_of_all(term.clauses, key)))
        if clause.excludes:
            return None if found else []
        return next(iter(found), None)

    def reasons_of_all(some: Sequence[Clause], key: _Key) -> list[Check] | None:
        each = [reasons_of(clause, key) for clause in some]
        return None if None in each else [check for checks in each for check in checks or ()]

    met: dict[int, list[tuple[list[Check], Mapping[str, Any]]]] = defaultdict(list)
    on_positions = [each for each in clauses if each.is_of_position]
    is_refuted = ~matcher.borne_out(on_positions, rows)
    refuted = _where(db, rows, is_refuted, words if matcher.copies_on_boards else ())
    for key, row in words.items():
        if key not in refuted and (checks := reasons_of_all(clauses, key)) is not None:
            met[key[0]].append((checks, row))
    return {each: _match(met[each]) for each in posting_ids}


def _match(met: Sequence[tuple[list[Check], Mapping[str, Any]]]) -> Match:
    """A position that is named goes before one whose roles are not stated."""
    unstated = set(map(Check, filters.ROLES_UNSTATED))
    best = [each for each in met if unstated.isdisjoint(each[0])] or met
    if not best:
        return Match([], [], False)
    checks, row = best[0]
    named = [row for checks, row in best if any(_singles_out(each, row) for each in checks)]
    return Match(
        [Reason(check, _evidence(check, row)) for check in dict.fromkeys(checks)],
        list(dict.fromkeys(each["name"] for each in named)),
        bool(named) and all(each["is_machine_read"] for each in named),
        # An office track has a name, which says more.
        not unstated.isdisjoint(checks) and bool(row["roles_not_stated"] or not named),
    )


def _singles_out(check: Check, row: Mapping[str, Any]) -> bool:
    """Whether it holds for a named position as such, and not for the words of its posting."""
    name = row.get("name", row["title"])
    is_shared = check.subject is filters.HEADING and not contains_term(name, check.value)
    return name != row["title"] and check.subject.is_of_position and not is_shared


def _every_check(clauses: Sequence[Clause]) -> Iterator[Check]:
    for clause in clauses:
        yield from (*clause.checks, *_every_check(clause.inner))


def _where(
    db: Connection, rows: FromClause, holds: Condition, among: Collection[_Key]
) -> set[_Key]:
    theirs = is_among(rows.c.id, {posting_id for posting_id, _ in among})
    query = select(rows.c.id, rows.c.number).where(theirs, holds)
    return {(row.id, row.number) for row in db.execute(query)} if among else set()


def _words(db: Connection, posting_ids: Sequence[int]) -> dict[_Key, Mapping[str, Any]]:
    """What each position says, with the evidence."""
    columns = (*postings.c["id", "title", "company", "location", *PAY_COLUMNS], posting_facts)
    query = select(*columns).select_from(WITH_FACTS).where(is_among(postings.c.id, posting_ids))
    whole = {row["id"]: dict(row) for row in db.execute(query).mappings()}
    own = select(positions).where(is_among(positions.c.posting_id, posting_ids))
    return {(each, None): row for each, row in whole.items() if not row["has_positions"]} | {
        (row["posting_id"], row["number"]): whole[row["posting_id"]] | dict(row)
        for row in db.execute(own.order_by(positions.c.number)).mappings()
    }


def _evidence(check: Check, row: Mapping[str, Any]) -> str | None:
    subject, value = check
    words = row.get(subject.evidence)
    if subject is filters.PAY:
        return phrases.pay(row) or phrases.pay(row, "body_")
    if subject is filters.PLACE:
        return "; ".join(filter(None, (words, row["title_place"])))
    return str(words[row[subject.column].index(value)]) if isinstance(words, list) else words
