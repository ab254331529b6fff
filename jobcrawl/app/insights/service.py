"""Who is hiring, and for which roles and skills. The keys of the records are public."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import combinations
from typing import Literal

from sqlalchemy import Connection, select

from jobcrawl import config, employers
from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.rules.marks import APPLICATIONS
from jobcrawl.app.insights import queries, rules
from jobcrawl.app.insights.rules import (
    Counted,
    Followed,
    JobSpan,
    Period,
    counted,
    identity,
    together,
)
from jobcrawl.app.search.rules.criteria import Search
from jobcrawl.app.search.service import searching
from jobcrawl.domain.errors import InputError, NotFoundError
from jobcrawl.store import aliases
from jobcrawl.store.database import Query, Record
from jobcrawl.store.tables.postings import postings

_WEEKS_SHOWN = 52

Subject = Literal["role", "skill"]

_PAIRED = 15
"""Pairs are counted among this many of the commonest skills."""


@dataclass
class Company:
    period: Period
    names: Counter[str] = field(default_factory=Counter)
    """With the number of jobs under each."""
    listed: Sequence[tuple[str, int]] = ()
    jobs: list[Counted] = field(default_factory=list)
    standing: list[queries.Standing] = field(default_factory=list)
    requisitions: set[str] = field(default_factory=set)
    sources: dict[int, Followed] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return min(self.names, key=lambda name: (-self.names[name], name))

    def open_now(self) -> list[JobSpan]:
        return [job.span for job in self.jobs if not (job.closed_on or job.span.is_lost)]

    def weeks(self) -> list[rules.Week]:
        followed = together(self.sources.values())
        return list(rules.by_week(self.jobs, followed)) if followed else []

    def record(self) -> Record:
        moves, followed = rules.turnover(self.jobs, self.period), together(self.sources.values())
        unnumbered = sum(each.without_requisition for each in self.standing)
        return {
            "company": self.name,
            "open": sum(each.jobs for each in self.standing),
            **turnover_record(moves),
            "days_unread": len(followed.unread) if followed else 0,
            "requisitions": len(self.requisitions) + unnumbered if self.requisitions else None,
            "non_openings": sum(each.non_openings for each in self.standing),
            "followed_from": followed and followed.period.first,
            "followed_until": followed and followed.period.last,
        }


def turnover_record(moves: rules.Turnover) -> Record:
    hiring = moves.of_hiring()
    return {
        "opened": len(moves.opened),
        "closed": len(moves.closed),
        "median_days_open": moves.median_days_open,
        "median_from_few": bool(moves.closed) and rules.is_few(len(moves.closed)),
        "median_may_be_longer": moves.may_be_longer,
        "back_in_view": moves.back_in_view,
        "hiring_opened": len(hiring.opened),
        "hiring_closed": len(hiring.closed),
    }


def period_since(db: Connection, since: date | None) -> Period:
    """Up to today, and never further back than the history that has not been archived."""
    today = config.today()
    if since and since > today:
        raise InputError(f"{since} lies in the future")
    return Period(max(since or date.min, min(queries.history_begins(db) or today, today)), today)


def _counted(db: Connection, found: Sequence[JobSpan], period: Period) -> list[Counted]:
    followed = queries.followed(db, period, {span.source_id for span in found})
    return [counted(span, followed.get(span.source_id)) for span in found]


def company_records(
    db: Connection, since: date | None, *, with_requisitions: bool = True
) -> list[Record]:
    """Those with a job that is open, or that opened or closed since then. The largest first."""
    period = period_since(db, since)
    moved = queries.spans(db, queries.moved_since(period.first))
    numbers = queries.requisitions(db) if with_requisitions else {}
    found = (each.record() for each in _companies(db, period, moved, queries.standing(db), numbers))
    active = [each for each in found if each["open"] or each["opened"] or each["closed"]]
    return sorted(active, key=lambda each: (-each["open"], each["company"]))


def company_named(db: Connection, name: str, since: date | None = None) -> Company:
    """With all of its jobs, under any of its names. By default, over the last year."""
    known_as = aliases.in_force(db)
    everyone = queries.companies(db)
    # A company that is called just so comes before the one that the name is short for.
    for meant in (name, *(each.name for each in employers.directory().meant_by(name))):
        wanted = identity(meant, known_as)
        if listed := [each for each in everyone if identity(each[0], known_as) == wanted]:
            break
    else:
        raise NotFoundError(f"no job has been collected from a company called {name!r}")
    today, theirs = config.today(), queries.of_companies(listed)
    period = period_since(db, since or today - timedelta(today.weekday(), weeks=_WEEKS_SHOWN - 1))
    found, numbers = queries.spans(db, theirs, topics="roles"), queries.requisitions(db, theirs)
    standing = queries.standing(db, theirs)
    (company,) = _companies(db, period, found, standing, numbers) or [Company(period)]
    company.names.update({spelling: 0 for spelling, _ in listed})
    company.listed = listed
    return company


def applied_to(db: Connection, company: Company) -> list[int]:
    """The postings that show the user's applications there, those added by hand too."""
    return queries.shown_by(
        db,
        queries.of_companies(company.listed),
        applications.in_stage(postings.c.job_id, *APPLICATIONS),
    )


def _companies(
    db: Connection,
    period: Period,
    found: Sequence[JobSpan],
    standing: Sequence[queries.Standing],
    requisitions: Mapping[str, set[str]],
) -> list[Company]:
    known_as = aliases.in_force(db)
    companies: dict[str, Company] = defaultdict(lambda: Company(period))
    source_ids = {span.source_id for span in found} | {each.source_id for each in standing}
    followed = queries.followed(db, period, source_ids)

    def company_of(name: str, source_id: int | None = None) -> Company:
        company = companies[identity(name, known_as)]
        if source_id in followed:
            company.sources[source_id] = followed[source_id]
        return company

    by_origin = defaultdict(list)
    for span in found:
        by_origin[span.company, span.source_id].append(span)
    for (name, source_id), theirs in by_origin.items():
        company, source = company_of(name, source_id), followed.get(source_id)
        company.names[name] += len(theirs)
        company.jobs += [counted(span, source) for span in theirs]
    for each in standing:
        company = company_of(each.company, each.source_id)
        company.names[each.company] += each.jobs
        company.standing.append(each)
    for name, numbers in requisitions.items():
        company_of(name).requisitions |= numbers
    return [company for company in companies.values() if company.names]


@dataclass(frozen=True)
class Demand:
    jobs: Query
    lists: Counter[frozenset[str]]
    """The number of jobs with each set of roles or skills."""

    @property
    def total(self) -> int:
        return self.lists.total()

    @cached_property
    def counts(self) -> dict[str, int]:
        """The number of jobs with each role or skill, the commonest first."""
        counts: Counter[str] = Counter()
        for values, jobs in self.lists.items():
            for value in values:
                counts[value] += jobs
        return searching.commonest_first(counts)


def asked_for(db: Connection, search: Search, subject: Subject) -> Demand:
    jobs = searching.jobs_with_roles_met(db, search)
    return Demand(jobs, queries.tally(db, jobs, f"{subject}s"))


def pairs(skills: Demand) -> Counter[tuple[str, str]]:
    """The number of jobs that ask for each pair of the commonest skills, the commoner one first."""
    commonest = list(skills.counts)[:_PAIRED]
    sets: Counter[frozenset[str]] = Counter()
    for values, jobs in skills.lists.items():
        sets[values.intersection(commonest)] += jobs
    counts = Counter(dict.fromkeys(combinations(commonest, 2), 0))
    for values, jobs in sets.items():
        for pair in combinations([each for each in commonest if each in values], 2):
            counts[pair] += jobs
    return +counts


def pay(db: Connection, roles: Demand) -> list[rules.Pay]:
    return queries.pay_by_role(db, roles.jobs)


def counted_under(
    db: Connection, search: Search, roles: Sequence[str], skills: Sequence[str]
) -> list[int]:
    """The postings behind one figure of roles or skills, the newest first."""
    return queries.newest_first(
        db, queries.having(searching.jobs_with_roles_met(db, search), roles, skills)
    )


def paid_in(
    db: Connection, search: Search, roles: Sequence[str], currency: str | None, period: str | None
) -> list[int]:
    """The same for one figure of pay."""
    jobs = queries.having(searching.jobs_with_roles_met(db, search), roles, ())
    return queries.paid_in(db, jobs, currency, period)


def demand_records(
    db: Connection, search: Search, subject: Subject, since: date | None
) -> list[Record]:
    """One for each role or skill, the one with the most open jobs first."""
    asked = asked_for(db, replace(search, status="open"), subject)
    period = period_since(db, since)
    ever = searching.jobs_with_roles_met(db, replace(search, status="all")).subquery()
    in_search = postings.c.job_id.in_(select(ever.c.job_id))
    moved: dict[str, list[Counted]] = defaultdict(list)
    found = queries.spans(db, queries.moved_since(period.first), in_search, topics=f"{subject}s")
    for job in _counted(db, found, period):
        for value in job.span.topics or ():
            moved[value].append(job)
    numbered = queries.requisitions_by_value(db, asked.jobs, f"{subject}s")
    key, extras = ("pay", _pay(db, asked)) if subject == "role" else ("asked_with", _with(asked))
    return [
        {
            subject: value,
            "open": asked.counts.get(value, 0),
            **turnover_record(rules.turnover(moved[value], period)),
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
            | {"jobs": jobs, "from_few": rules.is_few(jobs)}
        )
    return by_role


def _with(skills: Demand) -> dict[str, list[Record]]:
    partners = defaultdict(list)
    for (one, other), jobs in pairs(skills).most_common():
        partners[one].append({"skill": other, "jobs": jobs})
        partners[other].append({"skill": one, "jobs": jobs})
    return partners
