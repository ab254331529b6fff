"""Hands each posting to the run in progress, which stages them by COPY."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from jobcrawl.extensions.runqueue import RunQueue
from jobcrawl.items import PostingItem
from jobcrawl.pipelines.base import as_posting
from jobcrawl.store.crawl.staging import STAGED_COLUMNS

_row_of = attrgetter(*STAGED_COLUMNS)


class StagingPipeline:
    def __init__(self, queue: RunQueue) -> None:
        self._queue = queue

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        queue = crawler.get_extension(RunQueue)
        if queue is None:
            raise NotConfigured
        return cls(queue)

    async def process_item(self, item: Any) -> Any:
        await self.process_items([as_posting(item)])
        return item

    async def process_items(self, items: Sequence[PostingItem]) -> None:
        await self._queue.stage(map(_row_of, items))
