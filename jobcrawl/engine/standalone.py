"""A plain crawl of one spider class, registered or not, in a process of its own.

Twisted's reactor runs once in a process, so the caller's own is no place for it.
"""

import multiprocessing
import os
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any

from itemadapter import ItemAdapter
from scrapy import signals
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings

from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.engine import enforcement
from jobcrawl.engine.dispatch import OneOff
from jobcrawl.registry.platforms import Platform


@dataclass(frozen=True)
class Outcome:
    items: list[dict[str, Any]]
    coverage: str
    error: str | None
    """Why it failed, or why its coverage is not whole."""
    kept: Any
    """The spider's attribute that the caller asked for."""


def crawl_apart(
    spider: Platform,
    arguments: Mapping[str, str],
    *,
    environment: Mapping[str, str] | None = None,
    log_level: str = "CRITICAL",
    keep: str = "name",
) -> Outcome:
    spider(**arguments)  # Bad arguments are met here, where they can be told in one line.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
        return child.submit(_crawl, spider, arguments, environment or {}, log_level, keep).result()


def _crawl(
    spider: Platform,
    arguments: Mapping[str, str],
    environment: Mapping[str, str],
    log_level: str,
    keep: str,
) -> Outcome:
    os.environ.update(environment)
    settings = Settings()
    settings.setmodule("jobcrawl.settings")
    settings.set("LOG_LEVEL", log_level)
    process = AsyncCrawlerProcess(settings)
    crawler = process.create_crawler(spider)
    enforcement.check_settings(crawler.settings, spider.capabilities)
    items = []

    def take(item: Any) -> None:
        adapter = ItemAdapter(item)
        items.append({name: adapter[name] for name in settings["FEED_EXPORT_FIELDS"]})

    crawler.signals.connect(take, signals.item_scraped)
    process.crawl(crawler, **arguments)
    process.start()
    dispatcher = getattr(crawler.spider, "dispatcher", None)
    if not isinstance(dispatcher, OneOff) or (result := dispatcher.result) is None:
        raise JobcrawlError("the crawl stopped before its end")
    error = str(result.failure) if result.failure else result.caveat
    return Outcome(items, str(result.coverage), error, getattr(crawler.spider, keep))
