"""Taking one attempt's items through the pipelines, and knowing when they are through."""

import asyncio
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Protocol, runtime_checkable

from pydispatch.dispatcher import getAllReceivers, liveReceivers
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.extensions.corestats import CoreStats
from twisted.python.failure import Failure

from jobcrawl.engine.closing import is_closing, let_scraper_close
from jobcrawl.items import PostingItem

_BATCH = 250

_crashes: ContextVar[list[BaseException]] = ContextVar("crashes")


@runtime_checkable
class BatchPipeline(Protocol):
    async def process_items(self, items: Sequence[PostingItem]) -> None:
        """Alter the items in place. Where it raises, each is tried again by `process_item`."""


class Conveyor:
    """Items go in batches while only our own pipelines want them.

    For a feed, a plug-in's pipeline or a listener, each goes through Scrapy's scraper as usual.
    """

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._batch_pipelines = _batch_pipelines(crawler)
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
        for item in items:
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
