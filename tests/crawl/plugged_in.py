"""Pipelines, an extension and spider middlewares of the kind that a plug-in brings."""

import asyncio
import signal

from itemadapter import ItemAdapter
from scrapy import signals
from scrapy.exceptions import DropItem


class ToDict:
    def process_item(self, item):
        fields = ItemAdapter(item).asdict()
        return fields | {"title": f"[추천] {fields['title']}"}


class Choosy:
    def process_item(self, item):
        if item.source_job_id == "2":
            raise DropItem("not wanted")
        return item


class Faulty:
    async def process_item(self, item):
        if item.title == "개발자 3":
            await asyncio.sleep(0.05)
            raise ValueError("the last one")
        return item


class Slow:
    def __init__(self, crawler):
        self.stats, self.at_once, self.most = crawler.stats, 0, 0

    @classmethod
    def from_crawler(cls, crawler):
        return cls(crawler)

    async def process_item(self, item):
        self.at_once += 1
        if self.at_once > self.most:
            self.most += 1
            self.stats.inc_value("slow/most_at_once")
        while self.most < 4:
            await asyncio.sleep(0)
        await asyncio.sleep(0.01 * self.at_once)
        self.at_once -= 1
        return item


class Interrupted:
    async def process_item(self, item):
        if item.source_job_id == "3":
            signal.raise_signal(signal.SIGTERM)
            await asyncio.sleep(0.2)
        return item


class Listener:
    def __init__(self, crawler):
        self.stats = crawler.stats
        crawler.signals.connect(self.heard, signals.item_scraped)

    @classmethod
    def from_crawler(cls, crawler):
        return cls(crawler)

    def heard(self, item):
        self.stats.inc_value(f"listener/{item.arrangement}")


class Relabeller:
    async def process_start(self, start):
        async for item in start:
            item.title = f"[추천] {item.title}"
            yield item


class Sieve:
    async def process_start(self, start):
        async for item in start:
            if item.source_job_id != "2":
                yield item


class FaultyWithoutWords:
    async def process_item(self, item):
        if item.source_job_id == "2":
            raise asyncio.CancelledError
        return item


class SetsAFact:
    def process_item(self, item):
        ItemAdapter(item)["arrangement"] = f"{item.skills[0]} from home"
        return item
