"""A crawl of many sources holds the replies of only the one in hand."""

import gc
import weakref

from scrapy.crawler import Crawler
from scrapy.statscollectors import MemoryStatsCollector

from jobcrawl.engine.attempt import Attempt
from jobcrawl.spiders.greenhouse import GreenhouseSpider


def test_an_attempt_is_freed_without_the_cycle_collector():
    spider = GreenhouseSpider()
    spider.crawler = Crawler(GreenhouseSpider)
    spider.crawler.stats = MemoryStatsCollector(spider.crawler)
    gc.disable()
    try:
        attempt = Attempt(spider, spider.assignment_for(spider.source_named(slug="hanbit")))
        holder_of_replies = weakref.ref(attempt._visit)
        del attempt
        assert holder_of_replies() is None
    finally:
        gc.enable()
