"""Who is hiring: every company side by side, or one week by week."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from sqlalchemy import Connection

from jobcrawl import config, employers
from jobcrawl.domain.errors import InputError, NotFoundError
from jobcrawl.domain.insights import figures
from jobcrawl.domain.insights.companies import identity
from jobcrawl.domain.insights.days import Followed, Period, together
from jobcrawl.domain.insights.stays import Counted, Stay, counted
from jobcrawl.domain.marks.marks import APPLICATIONS
from jobcrawl.store import aliases, marks
from jobcrawl.store.insights import stays
from jobcrawl.store.reading.reports import Record

_WEEKS_SHOWN = 52


@dataclass
class Company:
    period: Period
    names: Counter[str] = field(default_factory=Counter)
    """With the number of jobs under each."""
    listed: Sequence[tuple[str, int]] = ()
    jobs: list[Counted] = field(default_factory=list)
    standing: list[stays.Standing] = field(default_factory=list)
    requisitions: set[str] = field(default_factory=set)
    sources: dict[int, Followed] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return min(self.names, key=lambda name: (-self.names[name], name))

    def open_now(self) -> list[Stay]:
        return [job.stay for job in self.jobs if not (job.closed_on or job.stay.is_lost)]

    def weeks(self) -> list[figures.Week]:
        followed = together(self.sources.values())
        return list(figures.by_week(self.jobs, followed)) if followed else []

    def record(self) -> Record:
        moves, followed = figures.turnover(self.jobs, self.period), together(self.sources.values())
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


def turnover_record(moves: figures.Turnover) -> Record:
    return {
        "opened": len(moves.opened),
        "closed": len(moves.closed),
        "median_days_open": moves.median_days_open,
        "median_from_few": bool(moves.closed) and figures.is_few(len(moves.closed)),
        "median_may_be_longer": moves.may_be_longer,
        "back_in_view": moves.back_in_view,
    }


def period_since(db: Connection, since: date | None) -> Period:
    """Up to today, and never further back than the history that has not been archived."""
    today = config.today()
    if since and since > today:
        raise InputError(f"{since} lies in the future")
    return Period(max(since or date.min, min(stays.history_begins(db) or today, today)), today)


def count(db: Connection, found: Sequence[Stay], period: Period) -> list[Counted]:
    followed = stays.followed(db, period, {stay.source_id for stay in found})
    return [counted(stay, followed.get(stay.source_id)) for stay in found]


def records(db: Connection, since: date | None, *, with_requisitions: bool = True) -> list[Record]:
    """Those with a job that is open, or that opened or closed since then. The largest first."""
    period = period_since(db, since)
    moved = stays.load(db, stays.moved_since(period.first))
    numbers = stays.requisitions(db) if with_requisitions else {}
    found = (each.record() for each in _companies(db, period, moved, stays.standing(db), numbers))
    active = [each for each in found if each["open"] or each["opened"] or each["closed"]]
    return sorted(active, key=lambda each: (-each["open"], each["company"]))


def one(db: Connection, name: str, since: date | None = None) -> Company:
    """With all of its jobs, under any of its names. By default, over the last year."""
    known_as = aliases.in_force(db)
    everyone = stays.companies(db)
    # A company that is called just so comes before the one that the name is short for.
    for meant in (name, *(each.name for each in employers.directory().meant_by(name))):
        wanted = identity(meant, known_as)
        if listed := [each for each in everyone if identity(each[0], known_as) == wanted]:
            break
    else:
        raise NotFoundError(f"no job has been collected from a company called {name!r}")
    today, theirs = config.today(), stays.of_companies(listed)
    period = period_since(db, since or today - timedelta(today.weekday(), weeks=_WEEKS_SHOWN - 1))
    found, numbers = stays.load(db, theirs, topics="roles"), stays.requisitions(db, theirs)
    standing = stays.standing(db, theirs)
    (company,) = _companies(db, period, found, standing, numbers) or [Company(period)]
    company.names.update({spelling: 0 for spelling, _ in listed})
    company.listed = listed
    return company


def applied_to(db: Connection, company: Company) -> list[int]:
    """The postings that show the user's applications there, those added by hand too."""
    return stays.shown_by(db, stays.of_companies(company.listed), marks.in_stage(*APPLICATIONS))


def _companies(
    db: Connection,
    period: Period,
    found: Sequence[Stay],
    standing: Sequence[stays.Standing],
    requisitions: Mapping[str, set[str]],
) -> list[Company]:
    known_as = aliases.in_force(db)
    companies: dict[str, Company] = defaultdict(lambda: Company(period))
    source_ids = {stay.source_id for stay in found} | {each.source_id for each in standing}
    followed = stays.followed(db, period, source_ids)

    def company_of(name: str, source_id: int | None = None) -> Company:
        company = companies[identity(name, known_as)]
        if source_id in followed:
            company.sources[source_id] = followed[source_id]
        return company

    by_origin = defaultdict(list)
    for stay in found:
        by_origin[stay.company, stay.source_id].append(stay)
    for (name, source_id), theirs in by_origin.items():
        company, source = company_of(name, source_id), followed.get(source_id)
        company.names[name] += len(theirs)
        company.jobs += [counted(stay, source) for stay in theirs]
    for each in standing:
        company = company_of(each.company, each.source_id)
        company.names[each.company] += each.jobs
        company.standing.append(each)
    for name, numbers in requisitions.items():
        company_of(name).requisitions |= numbers
    return [company for company in companies.values() if company.names]
