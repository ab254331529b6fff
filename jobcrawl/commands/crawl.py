"""`scrapy crawl`, with an exit status that tells the truth."""

import argparse
import logging

from scrapy.commands import crawl
from scrapy.crawler import Crawler
from scrapy.exceptions import UsageError

from jobcrawl import config
from jobcrawl.commands.by_hand import told_in_one_line
from jobcrawl.crawl import enforcement
from jobcrawl.crawl.spider import PlatformSpider
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.errors import InputError, SetupError


class Command(crawl.Command):
    """Scrapy exits with 0 after almost any failure. Here 1 is a failed source, 2 bad input."""

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if len(args) != 1:
            raise UsageError
        process = self.crawler_process
        assert process
        # Meet the mistakes that the crawl would, while they can still be told in one line.
        with told_in_one_line():
            crawler = process.create_crawler(args[0])
            assert issubclass(crawler.spidercls, PlatformSpider)
            enforcement.check_settings(crawler.settings, crawler.spidercls.capabilities)
            crawler.spidercls(**opts.spargs)
        config.collect_garbage_rarely()
        # Scrapy would make a record of each item and reply, only for its handler to drop it.
        logging.getLogger("scrapy").setLevel(crawler.settings["LOG_LEVEL"])
        process.crawl(crawler, **opts.spargs)
        process.start()
        self.exitcode = 1 if process.bootstrap_failed else _exit_status(crawler)


def _exit_status(crawler: Crawler) -> int:
    assert isinstance(crawler.spider, PlatformSpider)
    if isinstance(crawler.spider.fatal_error, InputError | SetupError):
        return 2
    stats = crawler.stats.get_stats()
    feeds = sum(stats[name] for name in stats if name.startswith("feedexport/success_count/"))
    has_lost_a_feed = "item_scraped_count" in stats and feeds < len(
        crawler.settings.getdict("FEEDS")
    )
    has_failed = stats.get("finish_reason") != "finished" or stats.get(
        f"coverage/{Coverage.FAILED}"
    )
    return 1 if has_failed or has_lost_a_feed else 0
