"""Runs a downloaded page's scripts, where the spider asked for that."""

import shutil
from importlib.util import find_spec
from typing import TYPE_CHECKING

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from jobcrawl import config
from jobcrawl.crawl.reader import RENDERING
from jobcrawl.domain.crawl.failures import CollectionError, PolicyRefusal
from jobcrawl.middlewares.base import PolicyMiddleware

if TYPE_CHECKING:
    from jobcrawl.crawl.transport.browser import Browser

_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium() -> str:
    """The browser's path, or a failure that says what to install."""
    if find_spec("scrapy_playwright") is None:
        raise CollectionError(
            "this platform needs a browser: pip install 'jobcrawl[browser]'", code="no_browser"
        )
    named = config.setting("CHROMIUM")
    if path := next(filter(None, map(shutil.which, [named] if named else _COMMANDS)), None):
        return path
    problem = f"JOBCRAWL_CHROMIUM names no program ({named})" if named else "no Chromium on PATH"
    raise CollectionError(
        f"{problem}: install Chromium (apt install chromium) or set JOBCRAWL_CHROMIUM to its path",
        code="no_browser",
    )


class BrowserMiddleware(PolicyMiddleware):
    """The document is an ordinary download, rendered on its way back up to the spider.

    So no request has a way round the pacing, and none holds a download slot while the page waits
    for others.
    """

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._browser: Browser | None = None
        crawler.signals.connect(self._close, signals.spider_closed)

    def process_request(self, request: Request) -> None:
        if RENDERING not in request.meta:
            return
        if not self.capabilities.needs_browser:
            message = f"{self.spider.name} asks for a browser without declaring needs_browser"
            self.refuse(request, "browser", PolicyRefusal(message))
        find_chromium()

    async def process_response(self, request: Request, response: Response) -> Response:
        if RENDERING not in request.meta or not _has_scripts_to_run(response):
            return response
        if self._browser is None:
            from jobcrawl.crawl.transport.browser import Browser

            self._browser = Browser(self.crawler, self.capabilities, find_chromium())
        return await self._browser.render(response, request.meta[RENDERING])

    async def _close(self) -> None:
        if self._browser:
            await self._browser.close()


def _has_scripts_to_run(response: Response) -> bool:
    is_page = response.status == 200 and isinstance(response, HtmlResponse)
    return is_page and bool(response.css("script"))
