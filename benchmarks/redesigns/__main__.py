"""Changes every declared-path platform's list, and compares what is told with an unchanged twin."""

import argparse
import io
import logging
import os
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from importlib import import_module
from typing import Any

from sqlalchemy import select

from benchmarks import stage
from benchmarks.redesigns.changes import CHANGES, PLACES, TITLE, Change, Redesigned
from integrate.__main__ import integrate_all
from jobcrawl import platforms
from jobcrawl.demo.server import RehearsalServer, Site
from jobcrawl.demo.sites import Job
from jobcrawl.store import database, sources
from jobcrawl.store.tables.postings import events, postings

FIRST_MORNING = datetime.fromisoformat("2026-03-02T07:00:00+09:00")
TARGET = 0.9
_SCRAPY = {"SCRAPY_SETTINGS_MODULE": "jobcrawl.settings"}
_KNOWN = 16
_LATER = range(1, 3)
_COMPARED = ("title", "location", "deadline_at")
_ALSO = ("company", "career", "employment_type", "url", "tags_hash", "body_hash")


def jobs_on(day: int) -> list[Job]:
    """Each day two come and one goes. A third have no deadline."""
    return [
        Job(
            71000 + number,
            f"{'신규' if number >= _KNOWN else '서버'} {TITLE} {number}",
            location=PLACES[number % len(PLACES)],
            body=f"{number}번째 팀에서 함께할 동료를 찾습니다.",
            deadline=date(2026, 4, 1 + number) if number % 3 else None,
            tags=["Java", "Python", "Go"][: 1 + number % 3],
            version=1 + (number >= _KNOWN),  # For sites that list only what is recent.
            career=(1 + number % 5, 10),
        )
        for number in reversed(range(day, _KNOWN + 2 * day))
    ]


@dataclass
class Outcome:
    """Of one platform, after the last day."""

    events: set[tuple[Any, ...]] = field(default_factory=set)
    postings: dict[str, dict[str, Any]] = field(default_factory=dict)
    is_repaired: bool = False
    has_changed: bool = False
    error: str | None = None


@contextmanager
def _crawling(name: str, site: Site, morning: datetime) -> Iterator[None]:
    """A browser needs Scrapy's engine. It mostly waits, so the others are read meanwhile."""
    with RehearsalServer(site) as server:
        stage.rehearse(server.origin, morning)
        command = (sys.executable, "-m", "scrapy", "crawl", name, "--nolog")
        with subprocess.Popen(command, env=os.environ | _SCRAPY):
            yield


def _stage(name: str, site: Site, server: RehearsalServer, morning: datetime) -> None:
    """The spider, pipelines and queue are real. Scrapy's engine is left out."""
    server.sites = [site]
    # A failed reading of what is recent is followed by a whole one.
    is_incremental = platforms.get(name).capabilities.supports_incremental_since
    for minutes in (0, 10) if is_incremental else (0,):
        stage.rehearse(server.origin, morning + timedelta(minutes=minutes))
        import_module("tests.staging").stage(name, server)


def play(names: list[str], change: Change | None, days: range) -> dict[str, Outcome]:
    rendered = [name for name in names if platforms.get(name).capabilities.needs_browser]
    outcomes = {name: Outcome() for name in names}
    with RehearsalServer() as server:
        for day in days:
            morning = FIRST_MORNING + timedelta(days=day)
            sites = {
                name: Redesigned(import_module(f"tests.sites.{name}").site(jobs_on(day)), change)
                for name in names
            }
            with ExitStack() as crawls:
                for name in rendered:
                    crawls.enter_context(_crawling(name, sites[name], morning))
                for name in (each for each in names if each not in rendered):
                    _stage(name, sites[name], server, morning)
            for name, site in sites.items():
                outcomes[name].has_changed |= site.has_changed
            with redirect_stdout(io.StringIO()):
                if not integrate_all():
                    raise RuntimeError(f"integrate failed on day {day}")
    with database.reading() as db:
        by_id = {}
        for source in sources.find(db):
            by_id[source.id] = it = outcomes[source.platform]
            it.is_repaired, it.error = source.is_repaired(), source.last_error
        for row in db.execute(select(events).where(events.c.posting_id.is_not(None))):
            if not row.baseline:
                by_id[row.source_id].events.add((row.type, row.source_job_id, row.run_date))
        for posting in db.execute(select(postings)).mappings():
            by_id[posting["source_id"]].postings[posting["source_job_id"]] = dict(posting)
    return outcomes


def judge(it: Outcome, twin: Outcome) -> Counter[str]:
    def differing(job_id: str, names: tuple[str, ...]) -> list[Any]:
        own, true = it.postings[job_id], twin.postings.get(job_id, {})
        return [own[name] for name in names if own[name] != true.get(name)]

    news = {each for each in twin.events if each[0] == "discovered"}
    is_told = news <= it.events and not any(differing(each[1], _COMPARED) for each in news)
    # A twin that lists only what is recent learns later of what has gone.
    listed = {job.title for job in jobs_on(_LATER[-1])}
    gone = {("closed", key) for key, each in twin.postings.items() if each["title"] not in listed}
    true = {each[:2] for each in twin.events} | gone
    has_wrong_value = any(any(differing(each, _COMPARED + _ALSO)) for each in it.postings)
    return Counter(
        cases=1,
        told=is_told,
        repaired=it.is_repaired,
        false_events=sum(each[:2] not in true for each in it.events),
        wrong_repairs=it.is_repaired and has_wrong_value,
    )


def _copy_database(url: str, name: str) -> None:
    database.close_idle()
    os.environ["JOBCRAWL_DATABASE_URL"] = url.replace("/jobcrawl?", "/postgres?")
    stage.administer(f"CREATE DATABASE {name} TEMPLATE jobcrawl")
    os.environ["JOBCRAWL_DATABASE_URL"] = url.replace("/jobcrawl?", f"/{name}?")


def measure(names: list[str], changes: list[Change]) -> dict[Change, Counter[str]]:
    sites = {name: import_module(f"tests.sites.{name}") for name in names}
    for site in sites.values():
        os.environ.update(getattr(site, "ENVIRONMENT", {}))
    stage.rehearse("http://127.0.0.1:1", FIRST_MORNING)  # For the time. Nothing is asked yet.
    stage.add_sources([(name, site.SOURCE) for name, site in sites.items()])
    play(names, None, range(1))
    url = os.environ["JOBCRAWL_DATABASE_URL"]
    _copy_database(url, "twin")
    twins = play(names, None, _LATER)
    told = {name: [each[0] for each in it.events].count("discovered") for name, it in twins.items()}
    if silent := [name for name in names if told[name] != 2 * len(_LATER)]:
        raise RuntimeError(f"even unchanged, these do not tell their news: {silent}")
    tallies = defaultdict[Change, Counter[str]](Counter)
    for number, change in enumerate(changes):
        _copy_database(url, f"changed_{number}")
        for name, outcome in play(names, change, _LATER).items():
            if not outcome.has_changed:  # Such as a list that names no place.
                continue
            tallies[change] += (verdict := judge(outcome, twins[name]))
            faults = [each for each in ("false_events", "wrong_repairs") if verdict[each]]
            if faults or not (verdict["told"] or change.is_trap):
                said = ", ".join(faults) or "not told"
                print(f"{name}, {change.name}: {said} ({outcome.error})", file=sys.stderr)
        print(f"{change.name}: {dict(tallies[change])}", file=sys.stderr)
    return tallies


def main() -> int:
    declared = [each.name for each in platforms.every() if each.is_repairable]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--platform", action="append", choices=declared)
    parser.add_argument("--change", default="", help="only the changes with this in their name")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    names = options.platform or declared
    with stage.scratch_home(durable=False):
        tallies = measure(names, [each for each in CHANGES if options.change in each.name])
    usual = sum((it for change, it in tallies.items() if not change.is_trap), Counter[str]())
    traps = sum((it for change, it in tallies.items() if change.is_trap), Counter[str]())
    print("| Change | Platforms | New jobs told | Repaired | False events | Wrong repairs |")
    print("|---|---:|---:|---:|---:|---:|")
    lines = [("trap: " * change.is_trap + change.name, it) for change, it in tallies.items()]
    for label, it in (*lines, ("**All changes**", usual), ("**All traps**", traps)):
        counts = (it[k] for k in ("cases", "told", "repaired", "false_events", "wrong_repairs"))
        print(f"| {label} | {' | '.join(map(str, counts))} |")
    every = usual + traps
    has_faults = every["false_events"] or every["wrong_repairs"]
    return int(bool(has_faults) or usual["told"] < TARGET * usual["cases"])


if __name__ == "__main__":
    sys.exit(main())
