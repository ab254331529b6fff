"""robots.txt, as RFC 9309 has it."""

import asyncio
import re
from collections import defaultdict
from dataclasses import dataclass
from time import monotonic

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached

from jobcrawl.crawl.replies import download_failure
from jobcrawl.crawl.transport.pacing import crawl_delay_found
from jobcrawl.domain.crawl.failures import (
    CollectionError,
    PolicyRefusal,
    RobotsRefusal,
    Unreachable,
)
from jobcrawl.domain.crawl.policy import ROBOT_NAMES
from jobcrawl.domain.errors import Cause
from jobcrawl.middlewares.base import PolicyMiddleware

# Protego takes the group with the longest name that it finds here: jobcrawl, Scrapy, then *.
_OUR_NAMES = " ".join(ROBOT_NAMES)
_MAX_REDIRECTS = 5
_HTML_PAGE = re.compile(r"\s*<(!doctype|html|head|body)\b", re.IGNORECASE)
_PARSED_BYTES = 512 * 1024
_KEPT_SECONDS = 24 * 3600
_UNREACHABLE_KEPT_SECONDS = 60
# Other sources wait behind this one.
_LONGEST_CRAWL_DELAY = 300


@dataclass(frozen=True)
class _Robots:
    rules: Protego | None
    expires_at: float
    trouble: str = ""
    is_connected: bool = True
    crawl_delay: float = 0


class RobotsMiddleware(PolicyMiddleware):
    """Replaces Scrapy's, which lets requests through while it waits for the file, reads a 5xx
    as consent, ignores Crawl-delay and can be switched off by a request flag."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._by_host: dict[str, _Robots] = {}

    async def process_request(self, request: Request) -> None:
        if request.url in self.spider.permissions.robots_files:
            return
        url = urlparse_cached(request)
        async with self._locks[url.netloc]:
            robots = self._by_host.get(url.netloc)
            if robots is None or robots.expires_at < monotonic():
                robots = self._by_host[url.netloc] = await self._read(url.netloc)

        rules = robots.rules
        is_too_slow = robots.crawl_delay > _LONGEST_CRAWL_DELAY
        if rules and not is_too_slow and rules.can_fetch(request.url, _OUR_NAMES):
            return
        if self.spider.permissions.has_permit:
            self.crawler.stats.inc_value("policy/robots_lifted_by_permit")
        elif rules is None:
            cause = Cause("robots_unreadable", host=url.netloc, detail=robots.trouble)
            kind = PolicyRefusal if robots.is_connected else Unreachable
            self.refuse(request, "robots_unreachable", kind(cause))
        elif is_too_slow:
            cause = Cause("robots_delay", host=url.netloc, seconds=_LONGEST_CRAWL_DELAY)
            self.refuse(request, "robots", RobotsRefusal(cause))
        else:
            cause = Cause("robots_forbids", host=url.netloc, path=url.path)
            self.refuse(request, "robots", RobotsRefusal(cause))

    async def _read(self, host: str) -> _Robots:
        try:
            response = await self._download(f"https://{host}/robots.txt")
        except PolicyRefusal as error:
            return _unreachable(str(error))
        except CollectionError:
            raise
        except Exception as error:
            failure = download_failure(host, error)
            return _unreachable(str(failure), is_connected=not isinstance(failure, Unreachable))
        self.crawler.stats.inc_value(f"robotstxt/response_status_count/{response.status}")
        if response.status >= 500:
            return _unreachable(f"HTTP {response.status}")
        body = response.body[:_PARSED_BYTES] if response.status < 300 else b""
        text = body.decode("utf-8-sig", errors="replace")
        rules = Protego.parse("" if _HTML_PAGE.match(text) else text)
        seconds = rules.crawl_delay(_OUR_NAMES) or 0
        kept = min(seconds, _LONGEST_CRAWL_DELAY)
        self.crawler.signals.send_catch_log(crawl_delay_found, host=host, seconds=kept)
        return _Robots(rules, monotonic() + _KEPT_SECONDS, crawl_delay=seconds)

    async def _download(self, url: str) -> Response:
        """Follow redirects by hand: each hop is let past the whitelist, to any public host."""
        being_read = self.spider.permissions.robots_files
        for hop in range(_MAX_REDIRECTS + 1):
            request = Request(url, meta={"dont_redirect": True, "redirect_times": hop})
            being_read.add(request.url)
            try:
                response = await self.crawler.engine.download_async(request)
            finally:
                being_read.discard(request.url)
            location = response.headers.get(b"Location")
            if not (300 <= response.status < 400 and location):
                break
            url = response.urljoin(location.decode("latin-1"))
        return response


def _unreachable(trouble: str, *, is_connected: bool = True) -> _Robots:
    return _Robots(None, monotonic() + _UNREACHABLE_KEPT_SECONDS, trouble, is_connected)
