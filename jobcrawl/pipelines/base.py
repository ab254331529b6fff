"""What the pipelines share."""

from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler

from jobcrawl.crawl.spider import PlatformSpider


class PlatformPipeline:
    """One step that alters a posting in place. A plug-in may have made a dict of it."""

    def __init__(self, crawler: Crawler) -> None:
        assert issubclass(crawler.spidercls, PlatformSpider)
        self.capabilities = crawler.spidercls.capabilities
        self.count = crawler.stats.inc_value

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_item(self, item: Any) -> Any:
        self.alter(ItemAdapter(item))
        return item

    def alter(self, item: ItemAdapter) -> None:
        raise NotImplementedError
