"""The way from an attempt into the pipelines, as the items that `Spider.start` yields."""

import asyncio
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextvars import Context, ContextVar, copy_context
from dataclasses import dataclass, field
from typing import Any

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem
from scrapy.pipelines import ItemPipelineManager

from jobcrawl.crawl.context import is_closing
from jobcrawl.items import FEED_FACTS, PostingItem, fact_of


@dataclass
class _Sent:
    """What has become of one attempt's items."""

    in_pipelines: set[asyncio.Task[Any]] = field(default_factory=set)
    error: BaseException | None = None


_Page = tuple[Sequence[PostingItem], Context, asyncio.Event]
"""Some items, the context of their attempt, and the event that the engine has them all."""

_sent: ContextVar[_Sent] = ContextVar("sent")


class ItemPath:
    """Lets attempts that run side by side yield their items through the spider's one `start`."""

    def __init__(self, crawler: Crawler, attempts: Coroutine[Any, Any, None]) -> None:
        self._crawler = crawler
        self._most_at_once = max(crawler.settings.getint("CONCURRENT_ITEMS"), 1)
        self._pages: asyncio.Queue[_Page | None] = asyncio.Queue()
        self._attempts = asyncio.create_task(attempts)
        self._attempts.add_done_callback(lambda _: self._pages.put_nowait(None))
        # A closing engine may abandon `items` where it stands.
        crawler.signals.connect(self._stop, signals.spider_closed)

    async def send(self, pages: AsyncIterator[Sequence[PostingItem]]) -> BaseException | None:
        """Wait until one attempt's items are all through. Returns a pipeline's first error."""
        _sent.set(sent := _Sent())
        async for items in pages:
            if items:
                self._pages.put_nowait((items, copy_context(), taken := asyncio.Event()))
                await taken.wait()
        if sent.in_pipelines:
            await asyncio.wait(sent.in_pipelines)
        return sent.error

    async def items(self) -> AsyncIterator[PostingItem]:
        """Ends when the attempts have, or cuts them short when the crawl is closing."""
        try:
            while page := await self._pages.get():
                items, context, taken = page
                # The engine's task for an item inherits these, and so counts for its attempt.
                for variable, value in context.items():
                    variable.set(value)
                busy = _sent.get().in_pipelines
                for item in items:
                    while len(busy) >= self._most_at_once:
                        await asyncio.wait(busy, return_when=asyncio.FIRST_COMPLETED)
                    if is_closing(self._crawler):
                        return
                    yield item
                await asyncio.sleep(0)  # The last item's task has then begun.
                taken.set()
            await self._attempts
        finally:
            self._stop()

    def _stop(self) -> None:
        self._attempts.cancel()


class ItemProcessor(ItemPipelineManager):
    """Scrapy's own, which also tells an attempt of its items. No signal says that one has begun."""

    async def process_item_async(self, item: Any) -> Any:
        sent, task = _sent.get(_Sent()), asyncio.current_task()
        assert task
        sent.in_pipelines.add(task)
        task.add_done_callback(sent.in_pipelines.discard)
        task.add_done_callback(self._let_scraper_close)
        try:
            item = await super().process_item_async(item)
        except BaseException as error:  # A pipeline may let a cancellation through.
            if not isinstance(error, DropItem):
                sent.error = sent.error or error
            raise
        if isinstance(item, dict):  # A plug-in's copy has the facts of the text as it was then.
            item.update({name: fact_of(item, name) for name in FEED_FACTS if name in item})
        return item

    def _let_scraper_close(self, task: asyncio.Task[Any]) -> None:
        """Private to Scrapy 2.19, which has no public way round a fault of its own.

        A closing scraper waits for the items of `start`, and never notices that they have gone.
        """
        assert self.crawler
        scraper = self.crawler.engine.scraper
        if scraper.slot and scraper.slot.closing and not scraper.slot.closing.called:
            scraper._check_if_closing()
