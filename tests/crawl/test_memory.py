"""A crawl of many sources holds the replies of only the one in hand."""

import gc
import weakref
from contextvars import copy_context

from scrapy.crawler import Crawler
from scrapy.statscollectors import MemoryStatsCollector

from jobcrawl.crawl.attempt import Attempt
from jobcrawl.crawl.context import current_context
from jobcrawl.spiders.greenhouse import GreenhouseSpider


def test_an_attempt_is_freed_at_once_though_a_timer_keeps_its_context():
    spider = GreenhouseSpider()
    spider.crawler = Crawler(GreenhouseSpider)
    spider.crawler.stats = MemoryStatsCollector(spider.crawler)
    gc.disable()
    try:
        attempt = Attempt(spider, spider.assignment_for(spider.source_named(slug="hanbit")))
        holder_of_replies = weakref.ref(attempt._context)
        with attempt._context.entered():
            timers_context = copy_context()
        assert timers_context.run(current_context) is holder_of_replies()
        del attempt
        assert holder_of_replies() is None
    finally:
        gc.enable()
