"""Why each of some postings met a search, and what else a list says of its jobs."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, RowMapping, select

from jobcrawl.domain.search.clauses import Check, Clause, Subject
from jobcrawl.store import marks
from jobcrawl.store.matcher import Matcher
from jobcrawl.store.reading import reports
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import postings
from jobcrawl.store.tables.sources import sources

_QUOTED_FROM = {
    Subject.LEVEL: "level_evidence",
    Subject.EMPLOYMENT: "employment_evidence",
    Subject.CAREER: "career_evidence",
    Subject.ARRANGEMENT: "arrangement_evidence",
    Subject.PLACE: "location",
    Subject.COMPANY: "company",
}
_LISTS = {Subject.ROLE: ("roles", "role_evidence"), Subject.SKILL: ("skills", "skill_evidence")}
_READ = postings.c["id", *_QUOTED_FROM.values(), *(n for pair in _LISTS.values() for n in pair)]


class Reason(NamedTuple):
    check: Check
    evidence: str | None
    """The posting's own words."""


def why_matched(
    db: Connection, clauses: Sequence[Clause], posting_ids: Sequence[int], now: datetime
) -> dict[int, list[Reason]]:
    """For each posting, the first check that it passes of each clause that asks for something."""
    asking = [clause.checks for clause in clauses if not clause.excludes]
    checks = list(dict.fromkeys(check for each in asking for check in each))
    if not checks:
        return {posting_id: [] for posting_id in posting_ids}
    these = is_among(postings.c.id, posting_ids)
    matcher = Matcher(db, now, these)
    passing = {each: set(matcher.those_where(matcher.check(each), posting_ids)) for each in checks}
    reasons = {}
    for row in db.execute(select(*_READ).where(these)).mappings():
        passes = {check: row["id"] in ids for check, ids in passing.items()}
        firsts = dict.fromkeys(next(filter(passes.get, each), None) for each in asking)
        reasons[row["id"]] = [Reason(check, _evidence(check, row)) for check in firsts if check]
    return reasons


def listed_jobs(db: Connection, posting_ids: Sequence[int]) -> list[reports.Record]:
    """In that order. `copies` are the `id` and `platform` of a job's postings, oldest first."""
    query = reports.postings_query(db, "all").where(is_among(postings.c.id, posting_ids))
    query = query.add_columns(
        *postings.c["deadline_day_only", "body_deadline_day_only"],
        sources.c.disabled_at,
        marks.stage,
    )
    jobs = {row["id"]: dict(row) for row in db.execute(query).mappings()}
    copies: dict[int, list[dict[str, Any]]] = {job["job_id"]: [] for job in jobs.values()}
    theirs = select(postings.c.id, postings.c.job_id, sources.c.platform).join(sources)
    theirs = theirs.where(is_among(postings.c.job_id, copies)).order_by(postings.c.id)
    for posting_id, job_id, platform in db.execute(theirs):
        copies[job_id].append({"id": posting_id, "platform": platform})
    return [jobs[each] | {"copies": copies[jobs[each]["job_id"]]} for each in posting_ids]


def _evidence(check: Check, row: RowMapping) -> str | None:
    if check.subject in _LISTS:
        values, words = (row[name] for name in _LISTS[check.subject])
        return str(words[values.index(check.value)])
    return row[_QUOTED_FROM[check.subject]] if check.subject in _QUOTED_FROM else None
