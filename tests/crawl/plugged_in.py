"""Pipelines, an extension and a spider middleware of the kind that a plug-in brings."""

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


class Listener:
    def __init__(self, crawler):
        self.stats = crawler.stats
        crawler.signals.connect(self.heard, signals.item_scraped)

    @classmethod
    def from_crawler(cls, crawler):
        return cls(crawler)

    def heard(self, item):
        self.stats.inc_value("listener/heard")


class Relabeller:
    async def process_start(self, start):
        async for item in start:
            item.title = f"[추천] {item.title}"
            yield item
