"""Five platforms at their real pace: the run should take as long as the slowest alone."""

from collections import Counter
from dataclasses import dataclass
from importlib import import_module

from benchmarks import stage
from benchmarks.load.days import FIRST_MORNING, check, events_today
from benchmarks.load.stopwatch import timed
from jobcrawl import platforms
from jobcrawl.demo.server import RehearsalServer
from jobcrawl.demo.sites import Job
from jobcrawl.store import database, reports

_PLATFORMS = ("greenhouse", "greeting", "jumpit", "rallit", "workday")


@dataclass(frozen=True)
class PacedRun:
    seconds: float
    least_seconds: float
    """The slowest platform's requests times its delay."""


def run_five(postings: int, *, paced: bool) -> PacedRun:
    jobs = [Job(71_000 + n, f"개발자 {n}", body=f"본문 {n}") for n in range(postings)]
    sites = {name: import_module(f"tests.sites.{name}") for name in _PLATFORMS}
    with (
        stage.scratch_home(),
        RehearsalServer(*(each.site(jobs) for each in sites.values())) as server,
    ):
        stage.rehearse(server.origin, FIRST_MORNING, paced=paced)
        stage.add_sources([(name, each.SOURCE) for name, each in sites.items()])
        timing = timed([stage.JOBCRAWL, "run"])
        check("the five platforms", events_today(), Counter(discovered=postings * len(sites)))
        with database.reading() as db:
            runs = reports.runs_with_stats(db, reports.runs_query(db))
    requests = {
        run["platform"]: sum(
            each["stats"]["downloader/response_count"] for each in run["attempt_log"]
        )
        for run in runs
    }
    check("counting requests", sum(requests.values()), len(server.hits))
    print(f"five platforms, pacing {'on' if paced else 'off'}: {timing.seconds:.2f} s; {requests}")
    delays = {name: platforms.get(name).capabilities.policy.min_delay for name in requests}
    return PacedRun(timing.seconds, max(requests[name] * delays[name] for name in requests))
