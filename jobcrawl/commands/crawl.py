"""`scrapy crawl`, with an exit status that tells the truth."""

import argparse

from scrapy.commands import crawl
from scrapy.crawler import Crawler
from scrapy.spiders import Spider

from jobcrawl.crawl import allocation, enforcement
from jobcrawl.crawl.by_hand import told_in_one_line
from jobcrawl.crawl.spider import PlatformSpider
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.errors import InputError, SetupError


class Command(crawl.Command):
    """Scrapy exits with 0 after almost any failure. Here 1 is a failed source, 2 bad input."""

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        self._arguments = opts.spargs
        allocation.tune()
        super().run(args, opts)
        if self.exitcode:
            return
        spider, stats = self._crawler.spider, self._crawler.stats
        assert isinstance(spider, PlatformSpider)
        if isinstance(spider.fatal_error, InputError | SetupError):
            self.exitcode = 2
        elif (
            stats.get_value("finish_reason") != "finished"
            or stats.get_value(f"coverage/{Coverage.FAILED}")
            or (stats.get_value("item_scraped_count") and self._has_lost_a_feed())
        ):
            self.exitcode = 1

    def _has_lost_a_feed(self) -> bool:
        stats = self._crawler.stats.get_stats()
        stored = sum(stats[name] for name in stats if name.startswith("feedexport/success_count/"))
        return bool(stored < len(self._crawler.settings.getdict("FEEDS")))

    def _create_crawler(self, spidercls: type[Spider] | str) -> Crawler:
        """Meet the mistakes that the crawl would, while they can still be told in one line."""
        with told_in_one_line():
            self._crawler = super()._create_crawler(spidercls)
            platform = self._crawler.spidercls
            assert issubclass(platform, PlatformSpider)
            enforcement.check_settings(self._crawler.settings, platform.capabilities)
            platform(**self._arguments)
        return self._crawler
