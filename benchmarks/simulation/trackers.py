"""Putting a tracker through a scenario, and gathering what it told."""

import asyncio
import gc
import io
import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from datetime import datetime
from unittest.mock import patch

from scrapy.crawler import AsyncCrawlerRunner
from scrapy.settings import Settings
from scrapy.utils.reactor import install_reactor
from sqlalchemy import select

from benchmarks import stage
from benchmarks.peer import Peer
from benchmarks.simulation.history import News
from benchmarks.simulation.scenario import WEBHOOK, Scenario, Told
from integrate.__main__ import integrate_all
from jobcrawl import config
from jobcrawl.app.digest import layout
from jobcrawl.app.digest.service import delivery
from jobcrawl.demo.server import RehearsalServer
from jobcrawl.store import database, reports
from jobcrawl.store.crawl import queue
from jobcrawl.store.tables.postings import postings

Rounds = Iterator[datetime]
_PAGES = "https://jobs.example.com"


def jobcrawl_in_process(scenario: Scenario, rounds: Rounds) -> Told:
    """Whole crawls over HTTP, then integrate: `jobcrawl run` without its start-up costs."""
    with _crawler() as crawl:

        def collect() -> None:
            with database.writing() as db:
                queue.enqueue_day(db, config.now())
                platforms = queue.platforms_with_work(db, config.now())
            for platform in platforms:
                crawl(platform)
            with redirect_stdout(io.StringIO()):
                if not integrate_all():
                    raise RuntimeError(f"integrate failed at {config.now()}")

        return _follow(scenario, rounds, collect)


def jobcrawl_run(scenario: Scenario, rounds: Rounds) -> Told:
    def collect() -> None:
        done = subprocess.run([stage.JOBCRAWL, "run"], capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1) or "Traceback" in done.stderr:  # 1: a source failed.
            raise RuntimeError(f"jobcrawl run failed at {config.now()}: {done.stderr}")

    return _follow(scenario, rounds, collect)


def peer(scenario: Scenario, rounds: Rounds) -> Told:
    """The Greenhouse boards only: its glue reads no others."""
    slugs = [name for name, board in scenario.boards.items() if board.platform == "greenhouse"]
    with RehearsalServer(scenario) as server:
        glue = Peer(server.origin, slugs)
        for now in rounds:
            subprocess.run(glue.command(now), env=glue.environment, check=True)
    told = defaultdict(list)
    for slug, at, kind, job_id, fields in glue.events():
        told[slug, at].append(News(kind, int(job_id), fields))
    return told


def _follow(scenario: Scenario, rounds: Rounds, collect: Callable[[], None]) -> Told:
    with RehearsalServer(scenario) as server:
        stage.rehearse(server.origin, config.start_of(scenario.days[0]))
        os.environ["JOBCRAWL_PUBLIC_URL"] = _PAGES  # Without it, a job that is gone has no link.
        wanted = [(board.platform, board.source) for board in scenario.boards.values()]
        names = dict(zip(stage.add_sources(wanted), scenario.boards, strict=True))
        with database.writing() as db:
            delivery.add_channel(db, f"json://127.0.0.1:{server.server_port}{WEBHOOK}")
        for now in rounds:
            os.environ["JOBCRAWL_NOW"] = now.isoformat()
            collect()
            if scenario.is_last_round_of_day():
                _send_digest()
                _open_links(scenario.digests[now.date()])
            server.hits.clear()
    return _stored_news(names)


def _send_digest() -> None:
    """Whole, since a shortened one only counts most of its jobs."""
    with patch.object(layout, "shortened_for_channel", return_value=None):
        for sent in delivery.send_now(config.now()):
            if sent.error:
                raise RuntimeError(f"the digest failed at {config.now()}: {sent.error}")


def _open_links(messages: list[str]) -> None:
    """A job's page leads on to its posting, by whose address the reader knows it."""
    with database.reading() as db:

        def address(link: re.Match[str]) -> str:
            theirs = select(postings.c.url).filter_by(job_id=int(link[1]))
            return str(db.scalar(theirs.order_by(postings.c.rank_in_job).limit(1)))

        messages[:] = [re.sub(rf"{_PAGES}/jobs/(\d+)", address, each) for each in messages]


def _stored_news(names: dict[int, str]) -> Told:
    told = defaultdict(list)
    with database.reading() as db:
        for event in reports.stream(db, reports.events_query(db)):
            if event["posting_id"] is not None:
                job_id, fields = int(event["source_job_id"]), tuple(event["fields"])
                news = News(event["type"], job_id, fields, event["posting_id"])
                told[names[event["source_id"]], event["at"]].append(news)
    return told


@contextmanager
def _crawler() -> Iterator[Callable[[str], None]]:
    """Twisted's reactor starts once in a process, so its loop is turned by hand for each crawl."""
    settings = Settings({"JOBCRAWL_ENQUEUE": False})
    settings.setmodule("jobcrawl.settings", priority="default")
    install_reactor(settings["TWISTED_REACTOR"])
    from twisted.internet import reactor

    reactor.startRunning(installSignalHandlers=False)
    loop = asyncio.get_event_loop()
    runner = AsyncCrawlerRunner(settings)
    gc.freeze()  # The whole scenario is in memory, and need not be searched for garbage.

    async def crawl(platform: str) -> None:
        await runner.crawl(platform)

    try:
        yield lambda platform: loop.run_until_complete(crawl(platform))
    finally:
        reactor.fireSystemEvent("shutdown")
