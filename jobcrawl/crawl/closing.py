"""What Scrapy does not tell, or do, while a crawl is ending."""

from scrapy.crawler import Crawler


def is_closing(crawler: Crawler) -> bool:
    """Whether the crawl has been told to end. Scrapy signals that only once it has ended."""
    slot = crawler.engine._slot
    return slot is None or slot.closing is not None


def let_scraper_close(crawler: Crawler) -> None:
    """A closing scraper waits for the items that came with no response, and never sees them go."""
    scraper = crawler.engine.scraper
    if scraper.slot and scraper.slot.closing and not scraper.slot.closing.called:
        scraper._check_if_closing()
