"""Turning a bad reply, or none, into a failure that names its cause."""

from scrapy.exceptions import (
    CannotResolveHostError,
    DownloadCancelledError,
    DownloadConnectionRefusedError,
    IgnoreRequest,
    ResponseDataLossError,
)
from scrapy.http import Response, TextResponse
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.error import ConnectError

from jobcrawl.crawl.markup import html_to_text
from jobcrawl.domain.crawl.bad_replies import diagnose
from jobcrawl.domain.crawl.failures import Blocked, CollectionError, Unreachable
from jobcrawl.domain.crawl.policy import MAX_REPLY_BYTES
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.text import is_garbled

_LARGEST_NOTICE_BYTES = 2 * 1024 * 1024
_NO_CONNECTION = (CannotResolveHostError, DownloadConnectionRefusedError, ConnectError)


class Missing(CollectionError):
    """404 or 410."""


class NeverShown(CollectionError):
    """What a browser waited for did not come. `page` is what it showed instead."""

    def __init__(self, message: str, page: TextResponse) -> None:
        super().__init__(message)
        self.page = page


def status_failure(response: Response) -> CollectionError:
    url = urlparse_cached(response)
    values = {"address": f"{url.hostname}{url.path}", "status": response.status}
    if response.status in (404, 410):
        return Missing(Cause("http_status", **values))
    if response.status == 403:
        return Blocked(Cause("http_blocked", **values))
    if response.status == 401:
        return CollectionError(Cause("http_login", **values))
    if notice := notice_on(response):
        return type(notice)(Cause("http_notice", **values, notice=notice))
    return CollectionError(Cause("http_status", **values))


def download_failure(host: str | None, error: Exception) -> CollectionError:
    if isinstance(error, DownloadCancelledError | IgnoreRequest):
        # Scrapy gives no words to a download that it cancels on the way for its size.
        detail = str(error) or f"it is over the size limit ({MAX_REPLY_BYTES >> 20} MB at most)"
        return CollectionError(Cause("reply_refused", host=host, detail=detail))
    if isinstance(error, ResponseDataLossError):
        return CollectionError(Cause("reply_cut_short", host=host))
    kind = Unreachable if isinstance(error, _NO_CONNECTION) else CollectionError
    return kind(Cause("no_reply", host=host, detail=_named(error)))


def reading_failure(response: Response | None, error: Exception) -> CollectionError:
    """A spider tripped over a reply. Say what the reply was, when that can be told."""
    if isinstance(error, CollectionError):
        return error
    return notice_on(response) or CollectionError(Cause("unexpected_reply", detail=_named(error)))


def notice_on(response: Response | None) -> CollectionError | None:
    if not isinstance(response, TextResponse) or len(response.body) > _LARGEST_NOTICE_BYTES:
        return None
    if is_garbled(response.text):
        # A firewall's page is not in its site's encoding. Scrapy may guess: nothing is stored.
        response = TextResponse(response.url, headers=response.headers, body=response.body)
    return diagnose(html_to_text(response.text))


def _named(error: Exception) -> str:
    words = str(error) or str(error.__cause__ or "")
    return f"{type(error).__name__}: {words}" if words else type(error).__name__
