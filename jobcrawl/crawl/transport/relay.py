"""Carrying a page's requests through the engine, and so through the policy and the pacing."""

import asyncio
from contextlib import suppress
from contextvars import copy_context
from urllib.parse import urldefrag, urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, Route
from playwright.async_api import Request as PageRequest
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from jobcrawl.crawl.markup import html_to_text
from jobcrawl.crawl.replies import NeverShown, download_failure, status_failure
from jobcrawl.domain.crawl.bad_replies import diagnose
from jobcrawl.domain.crawl.failures import CollectionError, PolicyRefusal, RobotsRefusal

_ASSETS = ("script", "stylesheet")
_CARRIED = ("document", "xhr", "fetch", *_ASSETS)
_MOST_REQUESTS = 200
# The body is decoded by now, and the cookies stay in Scrapy's jar.
_HEADERS_LEFT_OUT = ("content-encoding", "content-length", "transfer-encoding", "set-cookie")


class Relay:
    """Serves one page. `assets` outlives it, so that a site's scripts are fetched once a crawl."""

    def __init__(self, crawler: Crawler, document: Response, assets: dict[str, Response]) -> None:
        self.asked = 0
        self.failure: CollectionError | None = None
        """Set when the page lost something that it was entitled to, and so may be incomplete."""
        self._crawler = crawler
        self._document: Response | None = document
        self._assets = assets
        self._setbacks: list[CollectionError] = []
        self._one_at_a_time = asyncio.Lock()
        self._stopped = False
        # Playwright calls back from a task of its own, which knows nothing of this attempt.
        self._context = copy_context()

    async def attach(self, page: Page, request: Request) -> None:
        page.on("popup", lambda _: self._count("dropped/popup"))
        page.on("websocket", lambda _: self._count("dropped/websocket"))
        await page.route("**", self._answer)

    async def idle(self) -> None:
        """Wait for every request made so far."""
        async with self._one_at_a_time:
            pass

    def stop(self) -> None:
        self._stopped = True

    def never_showed(self, selector: str, page: HtmlResponse) -> CollectionError:
        """Say why a page lacks what was waited for, as far as that can be told."""
        forbidden = next((e for e in self._setbacks if isinstance(e, RobotsRefusal)), None)
        hints = list(dict.fromkeys(map(str, self._setbacks)))[:3]
        message = "; ".join([f"the page never showed {selector} (a new layout?)", *hints])
        return diagnose(html_to_text(page.text)) or forbidden or NeverShown(message, page)

    async def _answer(self, route: Route, asked: PageRequest) -> None:
        with suppress(PlaywrightError):  # The page may have been closed meanwhile.
            if asked.resource_type not in _CARRIED:
                self._count(f"dropped/{asked.resource_type}")
                await route.abort()
                return
            self.asked += 1
            async with self._one_at_a_time:
                response = await self._reply_to(asked)
                if response is None:
                    # A navigation that fails would replace the page with Chromium's error.
                    await route.abort("aborted" if asked.is_navigation_request() else "failed")
                    return
                headers = response.headers.to_unicode_dict().items()
                kept = {str(k): v for k, v in headers if k.lower() not in _HEADERS_LEFT_OUT}
                if isinstance(response, HtmlResponse):  # Or the browser would guess the encoding.
                    kept["Content-Type"] = "text/html; charset=utf-8"
                    response = response.replace(body=response.text, encoding="utf-8")
                await route.fulfill(status=response.status, headers=kept, body=response.body)

    async def _reply_to(self, asked: PageRequest) -> Response | None:
        if document := self._document:
            self._document = None
            self._count("pages")
            return document
        if self.asked > _MOST_REQUESTS and not self.failure:
            self.failure = CollectionError(f"the page made over {_MOST_REQUESTS} requests")
        if self.failure or self._stopped:
            return None
        if asked.resource_type not in _ASSETS:
            return await self._download(asked)
        response = self._assets.get(asked.url) or await self._download(asked)
        if response and response.status == 200:
            self._assets[asked.url] = response
        return response

    async def _download(self, asked: PageRequest) -> Response | None:
        # Client hints would name Chromium beside our own user agent.
        headers = {k: v for k, v in asked.headers.items() if not k.startswith("sec-ch-")}
        url = urldefrag(asked.url).url
        self._count("relayed")
        try:
            request = Request(
                url, method=asked.method, headers=headers, body=asked.post_data_buffer
            )
            download = self._crawler.engine.download_async(request)
            response = await asyncio.create_task(download, context=self._context)
        except PolicyRefusal as refusal:
            self._setbacks.append(refusal)
        except CollectionError as error:
            self.failure = error
        except Exception as error:
            self.failure = download_failure(urlsplit(url).hostname, error)
        else:
            if response.status == 403 or response.status >= 500:
                self.failure = status_failure(response)
            elif response.status >= 400:  # Pages probe for a login, and get by without one.
                self._setbacks.append(status_failure(response))
            # The browser would follow a redirect by itself, and reach nothing.
            return None if 300 <= response.status < 400 else response
        return None

    def _count(self, name: str) -> None:
        self._crawler.stats.inc_value(f"browser/{name}")
