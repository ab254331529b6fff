"""Taking one attempt's items through the pipelines, and knowing when they are through."""

import asyncio
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any, Protocol, runtime_checkable

from pydispatch.dispatcher import getAllReceivers, liveReceivers
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.extensions.corestats import CoreStats
from scrapy.utils.asyncgen import as_async_generator
from twisted.python.failure import Failure

from jobcrawl.crawl.closing import is_closing, let_scraper_close
from jobcrawl.items import PostingItem

_BATCH = 250

_crashes: ContextVar[list[BaseException]] = ContextVar("crashes")


@runtime_checkable
class BatchPipeline(Protocol):
    async def process_items(self, items: Sequence[PostingItem]) -> None:
        """Alter the items in place. Where it raises, each is tried again by `process_item`."""


class Conveyor:
    """Items go in batches while only our own pipelines want them.

    For a feed, or a plug-in's pipeline, middleware or listener, each goes through Scrapy's scraper.
    """

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._middlewares = _start_middlewares(crawler)
        self._batch_pipelines = () if self._middlewares else _batch_pipelines(crawler)
        self._on_the_way: set[asyncio.Task[None]] = set()
        self._crashes: list[BaseException] = []
        _crashes.set(self._crashes)
        crawler.signals.connect(_crashed, signals.item_error)

    async def send(self, items: Sequence[PostingItem]) -> None:
        for start in range(0, len(items), _BATCH):
            batch = items[start : start + _BATCH]
            if not await self._send_together(batch):
                await self._send_singly(batch)

    async def settle(self) -> BaseException | None:
        """Wait for every item, and hand over the first error that a pipeline raised."""
        if self._on_the_way:
            await asyncio.wait(self._on_the_way)
        return next(iter(self._crashes), None)

    async def _send_together(self, items: Sequence[PostingItem]) -> bool:
        if not self._batch_pipelines or is_closing(self._crawler):
            return False
        try:
            for pipeline in self._batch_pipelines:
                await pipeline.process_items(items)
        except Exception:
            return False  # The scraper finds the item at fault, and reports it.
        self._crawler.stats.inc_value("item_scraped_count", len(items))
        await asyncio.sleep(0)  # Other hosts' replies get their turn.
        return True

    async def _send_singly(self, items: Sequence[PostingItem]) -> None:
        passing = as_async_generator(items)
        for process_start in self._middlewares:
            passing = process_start(passing)
        async for item in passing:
            if isinstance(item, Request):
                continue  # The middleware has given it to Scrapy already, as the crawl began.
            if is_closing(self._crawler):
                return
            scraping = self._crawler.engine.scraper.start_itemproc_async(item, response=None)
            task = asyncio.create_task(scraping)
            self._on_the_way.add(task)
            task.add_done_callback(self._landed)
            await asyncio.sleep(0)

    def _landed(self, task: asyncio.Task[None]) -> None:
        self._on_the_way.remove(task)
        let_scraper_close(self._crawler)


def _crashed(failure: Failure) -> None:
    """Signals are sent in the context of the item's attempt."""
    if failure.value:
        _crashes.get([]).append(failure.value)


def _start_middlewares(crawler: Crawler) -> list[Callable[..., Any]]:
    """They would see the items if `start` yielded them. Scrapy's own look only at requests."""
    manager = crawler.engine.scraper.spidermw
    return [
        method
        for method in manager.methods["process_start"]
        if method and not type(getattr(method, "__self__", None)).__module__.startswith("scrapy.")
    ]


def _batch_pipelines(crawler: Crawler) -> Sequence[BatchPipeline]:
    """None at all where anything else would miss the items."""
    pipelines = getattr(crawler.engine.scraper.itemproc, "middlewares", ())
    listeners = liveReceivers(getAllReceivers(crawler, signals.item_scraped))
    is_private = (
        all(isinstance(each, BatchPipeline) for each in pipelines)
        and all(type(getattr(each, "__self__", None)) is CoreStats for each in listeners)
        and crawler.settings["LOG_LEVEL"] != "DEBUG"
    )
    return pipelines if is_private else ()
