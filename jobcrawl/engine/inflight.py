"""Knowing when the pipelines have finished with a source's items."""

import asyncio

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import create_looping_call
from twisted.python.failure import Failure

_LOOK_SECONDS = 0.1


def is_closing(crawler: Crawler) -> bool:
    """Whether the crawl has been told to end. Scrapy signals that only once it has ended."""
    slot = crawler.engine._slot
    return slot is None or slot.closing is not None


class ItemsInFlight:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._count = 0
        self._none_left = asyncio.Event()
        self._error: BaseException | None = None
        crawler.signals.connect(self._landed, signals.item_scraped)
        crawler.signals.connect(self._landed, signals.item_dropped)
        crawler.signals.connect(self._crashed, signals.item_error)
        self._lookout = create_looping_call(self._let_scraper_close)
        self._lookout.start(_LOOK_SECONDS, now=False)
        crawler.signals.connect(self._stop_looking, signals.spider_closed)

    def add(self) -> None:
        self._count += 1
        self._none_left.clear()

    async def settle(self) -> BaseException | None:
        """Wait for every item, and hand over the first error that a pipeline raised."""
        if self._count:
            await self._none_left.wait()
        # The signal comes a moment before the scraper lets go of the item. Were the crawl to end
        # within that moment, the engine would notice only at its next heartbeat, 5 s later.
        slot = self._crawler.engine.scraper.slot
        while slot and not slot.is_idle():
            await asyncio.sleep(0)
        error, self._error = self._error, None
        return error

    def _let_scraper_close(self) -> None:
        """Scrapy's closing scraper waits for items from `start`, and never sees the last go."""
        slot = self._crawler.engine.scraper.slot
        if slot and slot.closing and not slot.closing.called:
            self._crawler.engine.scraper._check_if_closing()

    def _stop_looking(self) -> None:
        self._lookout.stop()

    def _landed(self) -> None:
        self._count -= 1
        if not self._count:
            self._none_left.set()

    def _crashed(self, failure: Failure) -> None:
        self._error = self._error or failure.value
        self._landed()
