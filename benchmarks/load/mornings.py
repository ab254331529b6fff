"""Mornings at the platforms' real delays. One should take as long as its slowest host alone."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise
from time import perf_counter

from sqlalchemy import func, select

from benchmarks import stage
from benchmarks.load.days import FIRST_MORNING, check, events_today
from benchmarks.load.stand_ins import StandIns
from benchmarks.load.stopwatch import timed
from jobcrawl import config, employers
from jobcrawl.app.following.service import employers as employer_service
from jobcrawl.app.following.service import follows
from jobcrawl.app.search.tables import open_postings
from jobcrawl.demo.server import RehearsalServer
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import database, sources
from jobcrawl.store.tables.runs import runs

_CLUSTERS = (1, 2, 3, 5, 10, 12, 102, 103, 105, 108, 501, 502)
_SEARCHES = [
    ("jumpit", {"category": "1"}),
    ("rallit", {"category": "DEVELOPER"}),
    ("remember", {"category": "310"}),
    ("saramin", {"category": "2"}),
    ("saramin", {"keyword": "개발자"}),
]
_CHURN = 10
"""Each day one posting in this many is new, and one has gone."""


@dataclass(frozen=True)
class Host:
    name: str
    delay: float
    asked_at: list[float]

    @property
    def least_seconds(self) -> float:
        return len(self.asked_at) * self.delay


@dataclass(frozen=True)
class Morning:
    seconds: float
    listed_after: float
    """The seconds until every source had open jobs in the list."""
    hosts: list[Host]

    @property
    def slowest(self) -> Host:
        return max(self.hosts, key=lambda host: host.least_seconds)

    @property
    def hosts_at_once(self) -> float:
        """On average over the whole command, start-up included."""
        return sum(host.least_seconds for host in self.hosts) / self.seconds

    @property
    def smallest_gap(self) -> float:
        """Between two requests to one host, as a share of that host's delay."""
        return min(
            (later - earlier) / host.delay
            for host in self.hosts
            for earlier, later in pairwise(host.asked_at)
        )


def twelve_clusters(postings: int) -> Morning:
    def register() -> None:
        boards = (f"https://hanbit.wd{each}.myworkdayjobs.com/Careers" for each in _CLUSTERS)
        stage.add_sources([("workday", {"slug": board}) for board in boards])

    [morning] = _mornings("twelve Workday clusters", register, postings, days=1)
    return morning


def a_users_mornings(postings: int, employer_count: int) -> list[Morning]:
    """The first, on which every detail is read, and an ordinary one."""

    def register() -> None:
        known = employers.shipped()
        best_known = list(known.employers)[:employer_count]
        with database.writing() as db:
            follows.follow(
                db, [employer_service.for_employer(each, known, ()) for each in best_known]
            )
        stage.add_sources(_SEARCHES)

    return list(_mornings("a user's morning", register, postings, days=2))


def _mornings(
    name: str, register: Callable[[], None], postings: int, days: int
) -> Iterator[Morning]:
    with stage.scratch_home(), RehearsalServer() as server:
        stage.rehearse(server.origin, FIRST_MORNING, paced=True)
        register()
        with database.reading() as db:
            registered = sources.of_platform(db, None)
        with closing(StandIns(registered)) as sites:
            server.sites.append(sites)
            for day in range(days):
                os.environ["JOBCRAWL_NOW"] = (FIRST_MORNING + timedelta(days=day)).isoformat()
                gone = day * max(postings // _CHURN, 1)
                sites.show(range(gone, gone + postings))
                sites.asked.clear()
                with ThreadPoolExecutor(1) as beside:
                    running = beside.submit(timed, [stage.JOBCRAWL, "run"])
                    listed_after = _seconds_until_listed(len(registered), running)
                timing = running.result()
                morning = Morning(timing.seconds, listed_after, _hosts(sites))
                _check_all_were_read(registered)
                print(
                    f"{name}, day {day + 1}: {timing.seconds:.1f} s for {len(registered)} sources, "
                    f"{events_today()['discovered']} new postings and {len(sites.asked)} requests; "
                    f"all listed after {listed_after:.0f} s; "
                    f"slowest host {morning.slowest.name}, {morning.slowest.least_seconds:g} s",
                    flush=True,
                )
                yield morning


def _seconds_until_listed(source_count: int, running: Future) -> float:
    began, listed = perf_counter(), select(func.count(open_postings.c.source_id.distinct()))
    while not wait([running], timeout=0.5).done:
        with database.reading() as db:
            if db.scalar(listed) == source_count:
                break
    return perf_counter() - began


def _hosts(sites: StandIns) -> list[Host]:
    asked_at = defaultdict(list)
    for stand_in, hit in sites.asked:
        asked_at[stand_in.policy.counted_as(hit.host), stand_in.policy.min_delay].append(hit.at)
    return [Host(name, delay, sorted(times)) for (name, delay), times in asked_at.items()]


def _check_all_were_read(registered: list[JobSource]) -> None:
    normal = [each for each in Coverage if each.is_normal]
    has_postings = runs.c.coverage.in_(normal) & (runs.c.seen > 0)
    today = select(runs.c.source_id).where(runs.c.run_date == config.today(), has_postings)
    with database.reading() as db:
        read = set(db.scalars(today))
    check("the morning", [each.label for each in registered if each.id not in read], [])
