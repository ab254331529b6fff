"""The one way out to the network."""

import os
import ssl

import certifi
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
from jobcrawl.crawl.context import attempt_began
from jobcrawl.crawl.reader import Reader
from jobcrawl.crawl.transport.pacing import Pacer, crawl_delay_found

_CONNECT_SECONDS = 10


class PoliteDownloadHandler(HTTP11DownloadHandler):
    def __init__(self, crawler: Crawler) -> None:
        _ensure_roots()
        super().__init__(crawler)
        # When a kept-alive connection drops, Twisted would send the request again at once, past
        # the delay. The pool is private to Scrapy 2.19, which has no setting for this.
        self._pool.retryAutomatically = False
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
        stand_in = _rerouted(request, self._upstream)
        response = await self._download(stand_in)
        # AutoThrottle reads this, and silently stops adjusting without it.
        request.meta["download_latency"] = stand_in.meta["download_latency"]
        return _as_if_from(request.url, response)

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


def _rerouted(request: Request, upstream: str) -> Request:
    """A copy for a rehearsal's server, with path and query unchanged and the real host in Host."""
    host = urlparse_cached(request).netloc
    copy = request.replace(url=upstream + request.url.partition(host)[2])
    copy.headers[b"Host"] = host
    return copy


def _as_if_from(url: str, response: Response) -> Response:
    """`Response.replace` would decode the whole body, twice, only to name its encoding."""
    attributes = {name: getattr(response, name) for name in Response.attributes}
    attributes["url"] = url
    return type(response)(**attributes)


def _ensure_roots() -> None:
    """SSL_CERT_FILE if it is set, else the system's roots, else certifi's.

    Twisted's OpenSSL comes in a wheel, and looks for roots where the wheel's builder had them.
    """
    if os.environ.get("SSL_CERT_FILE"):
        return
    system = ssl.get_default_verify_paths()
    os.environ["SSL_CERT_FILE"] = system.cafile or certifi.where()
    if system.capath:
        os.environ.setdefault("SSL_CERT_DIR", system.capath)
