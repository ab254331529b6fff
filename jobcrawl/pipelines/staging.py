"""Hands each posting to the run in progress, which stages them by COPY."""

from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from jobcrawl.extensions.runqueue import RunQueue
from jobcrawl.items import fields_of
from jobcrawl.store.crawl.staging import Staged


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
        posting = fields_of(item)
        await self._queue.stage(posting["source_id"], Staged.of(posting))
        return item
