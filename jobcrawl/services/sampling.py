"""A crawl of one list page and one detail, in this process, with no database."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from scrapy import signals
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings

from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.engine.attempt import part_unread
from jobcrawl.engine.dispatch import OneOff
from jobcrawl.engine.redaction import redact
from jobcrawl.items import PostingItem
from jobcrawl.registry import platforms


@dataclass
class Sample:
    items: list[PostingItem] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    stats: dict[str, Any] = field(default_factory=dict)

    def add_item(self, item: PostingItem) -> None:
        self.items.append(item)

    def add_error(self, message: str) -> None:
        self.errors.append(redact(message))


def take_sample(name: str, assignment: Assignment, overrides: Mapping[str, Any]) -> Sample:
    sample, one_off = Sample(), OneOff(assignment)

    class Sampler(platforms.get(name)):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self.dispatcher = one_off

    settings = Settings()
    settings.setmodule("jobcrawl.settings")
    settings.setdict({"LOG_ENABLED": False, **overrides}, priority="cmdline")
    process = AsyncCrawlerProcess(settings)
    crawler = process.create_crawler(Sampler)
    crawler.signals.connect(sample.add_item, signals.item_scraped)
    crawler.signals.connect(sample.add_error, part_unread)
    crawl = process.crawl(crawler)
    process.start()
    crawl.result()

    assert isinstance(crawler.spider, Sampler)
    if crawler.spider.fatal_error:
        raise crawler.spider.fatal_error
    if one_off.result is None:
        sample.add_error("the crawl was stopped")
    elif one_off.result.failure:
        sample.errors.insert(0, str(one_off.result.failure))
    elif not one_off.result.coverage.is_normal:
        sample.add_error(str(one_off.result.caveat))
    sample.stats = crawler.stats.get_stats()
    return sample
