"""What the policy middlewares share."""

import logging
from typing import Any, NoReturn, Self

from scrapy import Request
from scrapy.crawler import Crawler

from jobcrawl.crawl.spider import PlatformSpider
from jobcrawl.domain.crawl.failures import CollectionError

logger = logging.getLogger(__name__)


class PolicyMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        assert issubclass(crawler.spidercls, PlatformSpider)
        self.crawler = crawler
        self.capabilities = crawler.spidercls.capabilities

    @property
    def spider(self) -> PlatformSpider[Any]:
        """`scrapy shell` builds the middlewares first, and the spider at its first request."""
        assert isinstance(self.crawler.spider, PlatformSpider)
        return self.crawler.spider

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def refuse(self, request: Request, cause: str, error: CollectionError) -> NoReturn:
        self.crawler.stats.inc_value(f"policy/refused/{cause}")
        logger.debug("Refused %s: %s", request, error)
        raise error
