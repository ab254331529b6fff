"""The one way out to the network."""

from scrapy import Request
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadConnectionRefusedError, DownloadTimeoutError
from scrapy.http import Response
from scrapy.utils.defer import maybe_deferred_to_future
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.endpoints import HostnameEndpoint
from twisted.internet.error import ConnectError, DNSLookupError
from twisted.internet.protocol import Factory, Protocol

from jobcrawl import config
from jobcrawl.crawl.attempt import attempt_began
from jobcrawl.crawl.reader import Reader
from jobcrawl.crawl.transport.host_names import allow_underscores
from jobcrawl.crawl.transport.pacing import Pacer, crawl_delay_found
from jobcrawl.crawl.transport.rehearsal import as_if_from, rerouted
from jobcrawl.crawl.transport.roots import ensure_roots

_CONNECT_SECONDS = 10


class PoliteDownloadHandler(HTTP11DownloadHandler):
    def __init__(self, crawler: Crawler) -> None:
        ensure_roots()
        super().__init__(crawler)
        # When a kept-alive connection drops, Twisted would send the request again at once.
        self._pool.retryAutomatically = False
        allow_underscores()
        self._upstream = config.upstream()
        assert issubclass(crawler.spidercls, Reader)
        self._pacer = Pacer(
            crawler.settings.getfloat("DOWNLOAD_DELAY"),
            config.delay_scale(),
            crawler.spidercls.capabilities.policy.line_for,
        )
        crawler.signals.connect(self._pacer.take_over, attempt_began)
        crawler.signals.connect(self._pacer.add_crawl_delay, crawl_delay_found)

    async def download_request(self, request: Request) -> Response:
        async with self._pacer.turn(urlparse_cached(request).netloc):
            return await self._send(request)

    async def _send(self, request: Request) -> Response:
        if self._upstream is None:
            return await self._download(request)
        stand_in = rerouted(request, self._upstream)
        response = await self._download(stand_in)
        # AutoThrottle reads this, and silently stops adjusting without it.
        request.meta["download_latency"] = stand_in.meta["download_latency"]
        return as_if_from(request.url, response)

    async def _download(self, request: Request) -> Response:
        try:
            return await super().download_request(request)
        except DownloadTimeoutError:
            await _check_connection(request)
            raise


async def _check_connection(request: Request) -> None:
    """Scrapy has one time-out for a slow site and for a dead uplink. Connecting tells which."""
    from twisted.internet import reactor

    url = urlparse_cached(request)
    seconds = min(request.meta.get("download_timeout", _CONNECT_SECONDS), _CONNECT_SECONDS)
    endpoint = HostnameEndpoint(reactor, url.hostname or "", url.port or 443, seconds)
    connecting = endpoint.connect(Factory.forProtocol(Protocol))  # type: ignore[arg-type]
    try:
        probe = await maybe_deferred_to_future(connecting)
    except (ConnectError, DNSLookupError) as error:
        raise DownloadConnectionRefusedError("no connection was made in time") from error
    probe.transport.abortConnection()
