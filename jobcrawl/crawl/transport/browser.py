"""A Chromium with no network of its own. Imported only when a page is to be rendered."""

import asyncio
import logging
import os
import re
from contextlib import suppress
from time import monotonic
from uuid import uuid4

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response
from scrapy.settings import Settings
from scrapy_playwright.handler import Config, ScrapyPlaywrightDownloadHandler
from scrapy_playwright.page import PageMethod
from scrapy_playwright.provider import PlaywrightBrowserProvider

from jobcrawl import config
from jobcrawl.crawl.reader import Rendering
from jobcrawl.crawl.transport.relay import Relay
from jobcrawl.domain.crawl.bad_replies import TOO_MANY_ELEMENTS, has_too_many_elements
from jobcrawl.domain.crawl.capabilities import SourceCapabilities
from jobcrawl.domain.crawl.failures import CollectionError
from jobcrawl.domain.errors import Cause

# Routes miss redirects, WebSockets, pop-ups and workers. With no name or address resolving,
# and no proxy to resolve for it, all that the relay does not carry goes nowhere.
_NO_NETWORK = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
)
_NO_SANDBOX = re.compile("sandboxing failed|No usable sandbox|SUID sandbox|to new namespace")
_QUIET_MS = 200
_PATIENCE_SECONDS = 3
_LONGEST_RENDER_SECONDS = 600


class Browser(ScrapyPlaywrightDownloadHandler):  # type: ignore[misc]
    """No scheme is given to this handler, so no request flag or PLAYWRIGHT_* setting reaches it."""

    def __init__(self, crawler: Crawler, capabilities: SourceCapabilities, chromium: str) -> None:
        super().__init__(crawler)
        launch = {
            "executable_path": chromium,
            "args": list(_NO_NETWORK),
            "chromium_sandbox": _wants_sandbox(),
        }
        self.config = Config.from_settings(
            # Paced requests outlast Playwright's own timeout.
            Settings(
                {"PLAYWRIGHT_LAUNCH_OPTIONS": launch, "PLAYWRIGHT_DEFAULT_NAVIGATION_TIMEOUT": 0}
            )
        )
        self.browser_provider_cls = PlaywrightBrowserProvider
        self._crawler = crawler
        self._capabilities = capabilities
        self._assets: dict[str, Response] = {}
        self._launching = asyncio.Lock()
        # It would log each failure, with a traceback, before raising it to us.
        logging.getLogger("scrapy-playwright").setLevel(logging.ERROR)

    async def render(self, document: Response, wanted: Rendering) -> Response:
        relay = Relay(self._crawler, document, self._assets)
        context = uuid4().hex  # Its own, since other hosts' pages may be open beside it.
        meta = {
            "playwright": True,
            "playwright_context": context,
            "playwright_context_kwargs": {
                "user_agent": self._crawler.settings["USER_AGENT"],
                "service_workers": "block",
                "accept_downloads": False,
            },
            "playwright_page_init_callback": relay.attach,
            "playwright_page_methods": [PageMethod(self._show, relay, wanted)],
        }
        try:
            async with asyncio.timeout(_LONGEST_RENDER_SECONDS):
                async with self._launching:
                    if not hasattr(self, "browser_provider"):
                        # Private to scrapy-playwright, which launches only as the engine starts.
                        await self._launch()
                page = await self.download_request(Request(document.url, meta=meta))
        except (PlaywrightError, TimeoutError) as error:
            raise relay.failure or CollectionError(_cause_of(error)) from error
        finally:
            await self._close_page(relay, context)
        if relay.failure:
            raise relay.failure
        return _as_reply(page.url, page.text)

    async def _show(self, page: Page, relay: Relay, wanted: Rendering) -> None:
        matches = page.locator(wanted.wait_for)
        await _settle(page, relay)
        scrolls = blind_scrolls = self._capabilities.policy.max_pages if wanted.scroll else 0
        give_up_at = monotonic() + _PATIENCE_SECONDS
        while not relay.failure:
            before, asked = await matches.count(), relay.asked
            if before and not scrolls:
                return
            # Rows in a new layout never match, and so would be scrolled through without end.
            if scrolls and (before or blind_scrolls):
                await page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
            await _settle(page, relay)
            if await matches.count() > before:
                scrolls = max(scrolls - 1, 0)
            elif before:
                return
            elif relay.asked > asked:
                blind_scrolls = max(blind_scrolls - 1, 0)
                give_up_at = monotonic() + _PATIENCE_SECONDS
            elif monotonic() > give_up_at:
                raise relay.never_showed(wanted.wait_for, _as_reply(page.url, await page.content()))

    async def _close_page(self, relay: Relay, context: str) -> None:
        """Leave nothing of the page behind: its pop-ups, its timers, a request in flight."""
        relay.stop()
        if wrapper := self.context_wrappers.get(context):
            with suppress(PlaywrightError):
                await wrapper.context.close()
        await relay.idle()


def _as_reply(url: str, html: str) -> HtmlResponse:
    if has_too_many_elements(html):
        raise CollectionError(TOO_MANY_ELEMENTS)
    return HtmlResponse(url, body=html, encoding="utf-8")


def _wants_sandbox() -> bool:
    """Chromium cannot give root one."""
    return os.geteuid() != 0 and bool(config.number("CHROMIUM_SANDBOX", 1))


def _cause_of(error: Exception) -> Cause:
    if _NO_SANDBOX.search(str(error)):
        return Cause("no_sandbox")
    detail = str(error).partition("\n")[0] or "the page never came to rest"
    return Cause("browser_failed", detail=detail)


async def _settle(page: Page, relay: Relay) -> None:
    """Wait until the page has asked for nothing for a moment."""
    while True:
        await relay.idle()
        asked = relay.asked
        # The page's own timer, so that a busy page is not taken for a quiet one.
        await page.evaluate("ms => new Promise(done => setTimeout(done, ms))", _QUIET_MS)
        if relay.asked == asked or relay.failure:
            return
