"""Stages a platform's rows in this process, for tests of what happens after a crawl.

The spider, the pipelines and the queue are the real ones. Scrapy's engine and the crawl policy are
left out: each request goes straight to the world's sites.
"""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import urlsplit

from scrapy.exceptions import DownloadConnectionRefusedError, DropItem
from scrapy.http import TextResponse
from scrapy.http.cookies import CookieJar
from scrapy.responsetypes import responsetypes
from scrapy.settings import Settings
from scrapy.signalmanager import SignalManager

from jobcrawl import config, platforms
from jobcrawl.crawl.attempt import Attempt
from jobcrawl.demo.server import Hit
from jobcrawl.pipelines.deadline import DeadlinePipeline
from jobcrawl.pipelines.signature import SignaturePipeline
from jobcrawl.pipelines.validate import ValidatePipeline
from jobcrawl.store.crawl.session import CrawlSession
from jobcrawl.store.crawl.staging import Staged


class _Engine:
    def __init__(self, server):
        self._server = server
        self._cookies = CookieJar()

    def needs_backout(self):
        return False

    async def download_async(self, request):
        if config.setting("UPSTREAM") != self._server.origin:
            raise DownloadConnectionRefusedError
        self._cookies.add_cookie_header(request)
        url = urlsplit(request.url)
        target = url._replace(scheme="", netloc="").geturl()
        sent = {name.lower(): value for name, value in request.headers.to_unicode_dict().items()}
        reply = self._server.answer(Hit(request.method, url.netloc, target, sent, request.body))
        headers = {"Content-Type": reply.content_type, **reply.headers}
        kind = responsetypes.from_content_type(reply.content_type)
        response = (kind if issubclass(kind, TextResponse) else TextResponse)(
            request.url, reply.status, headers, reply.body, request=request, encoding="utf-8"
        )
        self._cookies.extract_cookies(response, request)
        if moved := reply.headers.get("Location"):
            return await self.download_async(request.replace(url=response.urljoin(moved)))
        return response


class _Stats(Counter):
    def inc_value(self, name, count=1):
        self[name] += count


def stage(platform, server, **options):
    """Reads every source of the platform that is due."""
    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop.
        thread.submit(asyncio.run, _stage(platforms.get(platform), server, options)).result()


async def _stage(platform, server, options):
    spider, stats = platform(), _Stats()
    spider.settings = Settings()
    spider.crawler = crawler = SimpleNamespace(
        spidercls=platform, stats=stats, signals=SignalManager(), engine=_Engine(server)
    )
    pipelines = [each(crawler) for each in (ValidatePipeline, DeadlinePipeline, SignaturePipeline)]
    session = CrawlSession(platform.name, platform.capabilities, None, **options)
    try:
        assert session.try_lock(longest_silence=timedelta(minutes=5))
        session.prepare(enqueue=True)
        while claimed := session.claim():
            stats.clear()
            run, attempt = claimed[0], Attempt(spider, claimed[1])
            items = [item async for page in attempt.items() for item in page]
            session.stage(run, list(_rows(items, pipelines)))
            session.finish(run, attempt.result(), stats)
    finally:
        session.close("the test failed", {})


def _rows(items, pipelines):
    for item in items:
        with suppress(DropItem):
            for pipeline in pipelines:
                pipeline.process_item(item)
            yield Staged.of(vars(item))
