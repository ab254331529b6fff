"""What the pipelines share."""

from typing import Self

from scrapy.crawler import Crawler

from jobcrawl.engine.spider import PlatformSpider


class PlatformPipeline:
    def __init__(self, crawler: Crawler) -> None:
        assert issubclass(crawler.spidercls, PlatformSpider)
        self.capabilities = crawler.spidercls.capabilities
        self.count = crawler.stats.inc_value

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)
