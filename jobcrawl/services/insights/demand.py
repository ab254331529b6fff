"""The roles and skills that the jobs of a search ask for, and what they pay."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.domain.insights import figures
from jobcrawl.domain.insights.stays import Counted
from jobcrawl.services.insights import companies
from jobcrawl.store.insights import demand, stays
from jobcrawl.store.reading.reports import Query, Record
from jobcrawl.store.search import counts, finding
from jobcrawl.store.search.finding import Search
from jobcrawl.store.tables.postings import postings

Subject = Literal["role", "skill"]

_PAIRED = 15
"""Pairs are counted among this many of the commonest skills."""


@dataclass(frozen=True)
class Demand:
    jobs: Query
    total: int
    counts: dict[str, int]
    """The number of jobs with each role or skill, the commonest first."""


def asked_for(db: Connection, search: Search, subject: Subject) -> Demand:
    now = config.now()
    jobs = finding.jobs_query(db, search, now)
    tally = counts.tally(db, jobs, now, facets={subject: counts.FACETS[subject]})
    return Demand(jobs, tally.total, tally.facets[subject])


def pairs(db: Connection, skills: Demand) -> Counter[tuple[str, str]]:
    return demand.asked_together(db, skills.jobs, list(skills.counts)[:_PAIRED])


def pay(db: Connection, roles: Demand) -> list[figures.Pay]:
    return demand.pay_by_role(db, roles.jobs)


def paid_in(db: Connection, search: Search, currency: str | None, period: str | None) -> list[int]:
    """The postings behind one figure of pay, the newest first."""
    jobs = finding.jobs_query(db, search, config.now()).where(demand.states_pay(currency, period))
    return list(db.scalars(jobs.with_only_columns(postings.c.id).order_by(postings.c.id.desc())))


def records(db: Connection, search: Search, subject: Subject, since: date | None) -> list[Record]:
    """One for each role or skill, the one with the most open jobs first."""
    asked = asked_for(db, replace(search, status="open"), subject)
    period = companies.period_since(db, since)
    ever = finding.jobs_query(db, replace(search, status="all"), config.now())
    in_search = postings.c.job_id.in_(ever.with_only_columns(postings.c.job_id).correlate(None))
    moved: dict[str, list[Counted]] = defaultdict(list)
    found = stays.load(db, stays.moved_since(period.first), in_search, topics=f"{subject}s")
    for job in companies.count(db, found, period):
        for value in job.stay.topics or ():
            moved[value].append(job)
    numbered = demand.requisitions(db, asked.jobs, counts.FACETS[subject])
    key, extras = (
        ("pay", _pay(db, asked)) if subject == "role" else ("asked_with", _with(db, asked))
    )
    return [
        {
            subject: value,
            "open": asked.counts.get(value, 0),
            **companies.turnover_record(figures.turnover(moved[value], period)),
            "requisitions": numbered.get(value),
            key: extras.get(value, []),
        }
        for value in dict.fromkeys([*asked.counts, *sorted(moved)])
    ]


def _pay(db: Connection, roles: Demand) -> dict[str, list[Record]]:
    by_role = defaultdict(list)
    for each in pay(db, roles):
        jobs = len(each.amounts)
        by_role[each.role].append(
            {"median": each.median, "currency": each.currency, "period": each.period}
            | {"jobs": jobs, "from_few": figures.is_few(jobs)}
        )
    return by_role


def _with(db: Connection, skills: Demand) -> dict[str, list[Record]]:
    partners = defaultdict(list)
    for (one, other), jobs in pairs(db, skills).most_common():
        partners[one].append({"skill": other, "jobs": jobs})
        partners[other].append({"skill": one, "jobs": jobs})
    return partners
