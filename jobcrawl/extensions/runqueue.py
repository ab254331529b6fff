"""The life of a run within a crawl: claim it, stage its rows, finish it with its stats."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any, Self, TypeVar

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from jobcrawl.crawl.context import is_closing
from jobcrawl.crawl.spider import PlatformSpider
from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.crawl.failures import CollectionError
from jobcrawl.domain.errors import Cause, JobcrawlError
from jobcrawl.domain.sources.runs import AttemptResult
from jobcrawl.extensions.stats import attempt_counts
from jobcrawl.extensions.watchdog import Watchdog
from jobcrawl.store import database
from jobcrawl.store.crawl.attempts import Attempt
from jobcrawl.store.crawl.session import CrawlSession
from jobcrawl.store.crawl.staging import Staged

logger = logging.getLogger(__name__)

T = TypeVar("T")

_BATCH = 250
_LOCK_POLL_SECONDS = 0.5
_HEARTBEAT_SECONDS = 1
_INTEGRATE_SECONDS = 120
"""How long a crawl waits for a list to go in. After that, the next crawl reads its details."""
_PROGRESS = ("list/rows", "details/fetched")


@dataclass
class _InHand:
    attempt: Attempt
    counted: Counter[str] = field(default_factory=Counter)
    claimed_at: float = field(default_factory=monotonic)
    rows: list[Staged] = field(default_factory=list)
    copying: asyncio.Lock = field(default_factory=asyncio.Lock)
    staging_error: Exception | None = None

    def stats(self) -> dict[str, float]:
        elapsed = {"elapsed_time_seconds": round(monotonic() - self.claimed_at, 3)}
        return {name: value for name, value in {**self.counted, **elapsed}.items() if value}


class RunQueue:
    """Feeds the spider from its platform's queue. Off in a plain crawl, which has no database."""

    def __init__(self, crawler: Crawler, spider: PlatformSpider[Any]) -> None:
        self._crawler = crawler
        self._spider = spider
        # One thread: the reactor never waits for the database, and calls keep their order.
        self._thread = ThreadPoolExecutor(1, "database")
        self._session: CrawlSession | None = None
        self._running: dict[int | None, _InHand] = {}
        """By the id of the source."""
        self._claiming = asyncio.Lock()
        self._hosts_freed = asyncio.Event()
        self._is_drained = False
        self._details_due_by = 0.0
        self._watchdog = Watchdog(crawler.settings)
        self._heartbeat: asyncio.Task[None] | None = None
        spider.dispatcher = self
        crawler.signals.connect(self._spider_closed, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not isinstance(crawler.spider, PlatformSpider) or crawler.spider.dispatcher:
            raise NotConfigured
        return cls(crawler, crawler.spider)

    async def next(self) -> Assignment | None:
        """Waits while the hosts of every due source are being read, here or by another crawl."""
        async with self._claiming:
            if self._session is None and not await self._take_over_queue():
                logger.info("Another crawl holds the %s queue and will drain it", self._spider.name)
                self._is_drained = True
            while not (self._is_drained or is_closing(self._crawler)):
                if assignment := await self._claim():
                    return assignment
        return None

    async def stage(self, source_id: int, row: Staged) -> None:
        run = self._running[source_id]
        run.rows.append(row)
        if len(run.rows) >= _BATCH:
            await self._flush(run, at_least=_BATCH)

    async def finish(self, assignment: Assignment, result: AttemptResult) -> None:
        assert self._session
        run = self._running[assignment.source_id]
        await self._flush(run, at_least=1)
        if run.staging_error:
            self._crawler.stats.inc_value(f"coverage/{result.coverage}", -1)
            failure = CollectionError(Cause("staging_failed", detail=run.staging_error))
            result = AttemptResult(Coverage.FAILED, failure=failure, pauses=result.pauses)
            self._crawler.stats.inc_value(f"coverage/{result.coverage}")
        await self._call(partial(self._session.finish, run.attempt, result, run.stats()))
        if result.awaits_details:
            self._details_due_by = monotonic() + _INTEGRATE_SECONDS
        del self._running[assignment.source_id]
        self._hosts_freed.set()

    async def _claim(self) -> Assignment | None:
        assert self._session
        self._hosts_freed.clear()
        was_idle = not self._running
        if was_idle:
            self._watchdog.reset()
        # Asked first: a list that goes in just after the claim would otherwise be missed by both.
        awaits_integrate = monotonic() < self._details_due_by and await self._call(
            self._session.awaits_integrate
        )
        if claimed := await self._call(self._session.claim):
            attempt, assignment = claimed
            self._watchdog.reset()
            run = self._running[assignment.source_id] = _InHand(attempt)
            attempt_counts.set(run.counted)
            return assignment
        self._is_drained = was_idle and not (awaits_integrate or self._session.awaits_hosts)
        if not self._is_drained:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hosts_freed.wait(), _LOCK_POLL_SECONDS)
        return None

    async def _take_over_queue(self) -> bool:
        source_id, settings = self._spider.only_source_id, self._crawler.settings
        connect = partial(CrawlSession, lists_first=settings.getbool("JOBCRAWL_LISTS_FIRST"))
        session = self._session = await self._call(
            partial(connect, self._spider.name, self._spider.capabilities, source_id)
        )
        try_lock = partial(session.try_lock, longest_silence=self._watchdog.patience)
        while not await self._call(try_lock):
            if source_id is None and not settings.getbool("JOBCRAWL_WAIT_FOR_LOCK"):
                return False
            await asyncio.sleep(_LOCK_POLL_SECONDS)
        await self._call(partial(session.prepare, enqueue=settings.getbool("JOBCRAWL_ENQUEUE")))
        self._heartbeat = asyncio.create_task(self._watch_the_lock(session))
        return True

    async def _watch_the_lock(self, session: CrawlSession) -> None:
        """The next holder starts at once, and two crawls would halve the platform's delay."""
        try:
            while True:
                await asyncio.sleep(_HEARTBEAT_SECONDS)
                progress = {
                    run.attempt: {name: n for name, n in run.counted.items() if name in _PROGRESS}
                    for run in self._running.values()
                }
                await self._call(partial(session.report_progress, progress))
        except JobcrawlError as error:
            logger.error("The %s queue is no longer ours: %s", self._spider.name, error)
            # Every request is refused from here on, so the attempts end, and the crawl with them.
            self._spider.is_grounded = True

    async def _flush(self, run: _InHand, *, at_least: int) -> None:
        """Other items fill the next batch while one is copied, and wait here once it is full."""
        assert self._session
        async with run.copying:
            if len(run.rows) >= at_least:
                rows, run.rows = run.rows, []
                try:
                    await self._call(partial(self._session.stage, run.attempt, rows))
                except Exception as error:
                    run.staging_error = run.staging_error or error

    async def _spider_closed(self, reason: str) -> None:
        if self._heartbeat:
            self._heartbeat.cancel()
        try:
            if self._session:
                cause = Cause("crawl_stopped", reason=reason)
                stats = {run.attempt: run.stats() for run in self._running.values()}
                await self._call(partial(self._session.close, cause, stats))
        except JobcrawlError as error:
            logger.error("The attempt is left for the next crawl to fail: %s", error)
        finally:
            self._thread.shutdown()
            self._watchdog.stop()

    async def _call(self, function: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, function)
        except database.DATABASE_ERRORS as error:
            raise JobcrawlError(f"the database failed: {database.describe(error)}") from error
