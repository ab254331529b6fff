"""Every request says who we are."""

from scrapy import Request
from scrapy.crawler import Crawler

from jobcrawl.crawl import enforcement
from jobcrawl.middlewares.base import PolicyMiddleware


class HonestUserAgentMiddleware(PolicyMiddleware):
    """Scrapy's own middleware only sets a default, which any request can beat."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._user_agent = enforcement.user_agent(self.capabilities).encode()

    def process_request(self, request: Request) -> None:
        if request.headers.get(b"User-Agent", self._user_agent) != self._user_agent:
            self.crawler.stats.inc_value("policy/ignored/user_agent")
        request.headers[b"User-Agent"] = self._user_agent
