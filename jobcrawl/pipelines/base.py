"""What the pipelines share."""

from typing import Self

from scrapy.crawler import Crawler

from jobcrawl.engine.spider import PlatformSpider


class PlatformPipeline:
    def __init__(self, crawler: Crawler) -> None:
        assert isinstance(crawler.spider, PlatformSpider)
        self.capabilities = crawler.spider.capabilities
        self.count = crawler.stats.inc_value

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)
