"""The life of a run within a crawl: claim it, stage its rows, finish it with its stats."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import monotonic
from typing import Any, Self, TypeVar

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.causes import Cause
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.crawl.failures import CollectionError
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.domain.sources.runs import AttemptResult
from jobcrawl.engine.spider import PlatformSpider
from jobcrawl.extensions.watchdog import Watchdog
from jobcrawl.store import database
from jobcrawl.store.crawl.session import CrawlSession

logger = logging.getLogger(__name__)

T = TypeVar("T")

_BATCH = 500
_LOCK_POLL_SECONDS = 0.5
_HEARTBEAT_SECONDS = 1
_PROGRESS = ("list/rows", "details/fetched")


class RunQueue:
    """Feeds the spider from its platform's queue. Off in a plain crawl, which has no database."""

    def __init__(self, crawler: Crawler, spider: PlatformSpider[Any]) -> None:
        self._crawler = crawler
        self._spider = spider
        # One thread: the reactor never waits for the database, and calls keep their order.
        self._thread = ThreadPoolExecutor(1, "database")
        self._session: CrawlSession | None = None
        self._rows: list[list[object]] = []
        self._stats_at_claim: dict[str, float] = {}
        self._claimed_at = monotonic()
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
        if self._session is None and not await self._take_over_queue():
            logger.info("Another crawl holds the %s queue and will drain it", self._spider.name)
            return None
        assert self._session
        self._watchdog.reset()
        self._stats_at_claim = self._counters()
        self._claimed_at = monotonic()
        return await self._call(self._session.claim)

    async def stage(self, row: list[object]) -> None:
        self._rows.append(row)
        if len(self._rows) >= _BATCH:
            await self._flush()

    async def finish(self, result: AttemptResult) -> None:
        assert self._session
        try:
            await self._flush()
        except JobcrawlError as error:
            self._crawler.stats.inc_value(f"coverage/{result.coverage}", -1)
            failure = CollectionError(Cause("staging_failed", detail=error))
            result = AttemptResult(Coverage.FAILED, failure=failure, pauses=result.pauses)
            self._crawler.stats.inc_value(f"coverage/{result.coverage}")
        await self._call(partial(self._session.finish, result, self._attempt_stats()))

    async def _take_over_queue(self) -> bool:
        source_id = self._spider.only_source_id
        session = self._session = await self._call(
            partial(CrawlSession, self._spider.name, source_id)
        )
        settings = self._crawler.settings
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
                    name: n for name, n in self._attempt_stats().items() if name in _PROGRESS
                }
                await self._call(partial(session.report_progress, progress))
        except JobcrawlError as error:
            logger.error("The %s queue is no longer ours: %s", self._spider.name, error)
            # Every request is refused from here on, so the attempt ends, and the crawl with it.
            self._spider.is_grounded = True

    async def _flush(self) -> None:
        assert self._session
        # Swapped before the first await, as other items may arrive during it.
        rows, self._rows = self._rows, []
        if rows:
            await self._call(partial(self._session.stage, rows))

    async def _spider_closed(self, reason: str) -> None:
        if self._heartbeat:
            self._heartbeat.cancel()
        try:
            if self._session:
                cause = Cause("crawl_stopped", reason=reason)
                await self._call(partial(self._session.close, cause, self._attempt_stats()))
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

    def _counters(self) -> dict[str, float]:
        return {
            name: value
            for name, value in self._crawler.stats.get_stats().items()
            if isinstance(value, int | float) and not name.startswith("memusage/")
        }

    def _attempt_stats(self) -> dict[str, float]:
        """Sources are crawled one after another, so what has been counted since is this one's."""
        before = self._stats_at_claim
        since = {name: value - before.get(name, 0) for name, value in self._counters().items()}
        since["elapsed_time_seconds"] = round(monotonic() - self._claimed_at, 3)
        return {name: value for name, value in since.items() if value}
