"""What the pipelines share."""

from typing import Any, Self

from scrapy.crawler import Crawler

from jobcrawl.crawl.spider import PlatformSpider
from jobcrawl.items import Fields, fields_of


class PlatformPipeline:
    """One step that alters a posting in place."""

    def __init__(self, crawler: Crawler) -> None:
        assert issubclass(crawler.spidercls, PlatformSpider)
        self.capabilities = crawler.spidercls.capabilities
        self.count = crawler.stats.inc_value

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_item(self, item: Any) -> Any:
        self.alter(fields_of(item))
        return item

    def alter(self, item: Fields) -> None:
        raise NotImplementedError
