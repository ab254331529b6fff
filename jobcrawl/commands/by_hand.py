"""The spider that `scrapy shell`, `fetch` and `view` use for the URLs that a person types."""

import argparse
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, Self

from scrapy import Request, signals
from scrapy.commands import ScrapyCommand
from scrapy.crawler import Crawler
from scrapy.exceptions import UsageError
from twisted.python.failure import Failure

from jobcrawl import config, platforms
from jobcrawl.base_spiders.visitor import VisitorSpider
from jobcrawl.crawl import enforcement
from jobcrawl.crawl.redaction import redact_logs
from jobcrawl.crawl.spider import OneOff, PlatformSpider
from jobcrawl.domain.crawl.assignment import Permissions
from jobcrawl.domain.crawl.whitelist import Whitelist, without_scheme
from jobcrawl.domain.errors import InputError, JobcrawlError

logger = logging.getLogger(__name__)


@contextmanager
def told_in_one_line() -> Iterator[None]:
    try:
        config.validate()
        yield
    except (JobcrawlError, ValueError) as error:
        raise UsageError(str(error), print_help=False) from None


def lend_spider(
    command: ScrapyCommand, opts: argparse.Namespace, url: str | None
) -> "type[_ByHand]":
    """A platform's own hosts keep its whitelist and delay. Any other site gets a visitor's."""
    assert command.crawler_process
    with told_in_one_line():
        if url and not url.startswith("https://"):
            raise InputError("the crawl policy admits only https:// addresses")
        named = platforms.get(opts.spider) if opts.spider else None
        platform = named or (url and platforms.serving(url)) or VisitorSpider
        spider = type(platform.__name__, (_ByHand, platform), {})
        settings = Crawler(spider, command.settings).settings
        enforcement.check_settings(settings, platform.capabilities)
    loader = command.crawler_process.spider_loader
    assert isinstance(loader, platforms.PlatformLoader)
    opts.spider = loader.lend(spider)
    return spider


class _ByHand(PlatformSpider[Any]):
    """Takes no source from the queue, and is permitted each URL that it is asked to fetch."""

    has_failed = False

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, dispatcher=OneOff(), **kwargs)
        crawler.signals.connect(spider._permit, signals.request_scheduled)
        redact_logs()
        return spider

    @cached_property
    def permissions(self) -> Permissions:
        return Permissions()

    def _permit(self, request: Request) -> None:
        request.errback = request.errback or self._log_failure
        if request.meta.get("redirect_times"):
            return
        policy = self.capabilities.policy
        self.permissions.whitelist = Whitelist.of(policy, None)
        with suppress(InputError):
            if source := platforms.source_at(type(self), without_scheme(request.url)):
                self.permissions.whitelist = (
                    self.assignment_for(source).permissions(policy).whitelist
                )

    @classmethod
    def _log_failure(cls, failure: Failure) -> None:
        cls.has_failed = True
        logger.error("%s", failure.value)
