"""Turning a bad reply, or none, into a failure that names its cause."""

from scrapy.exceptions import DownloadCancelledError, IgnoreRequest
from scrapy.http import Response, TextResponse
from scrapy.utils.httpobj import urlparse_cached

from jobcrawl.domain.crawl.blocks import diagnose
from jobcrawl.domain.crawl.failures import Blocked, CollectionError
from jobcrawl.engine.markup import html_to_text


class Missing(CollectionError):
    """404 or 410."""


def status_failure(response: Response) -> CollectionError:
    url = urlparse_cached(response)
    message = f"{url.hostname}{url.path} answered HTTP {response.status}"
    if response.status in (404, 410):
        return Missing(message)
    if response.status == 403:
        return Blocked(f"{message}: blocked")
    if response.status == 401:
        return CollectionError(f"{message}: a login wall")
    if notice := notice_on(response):
        return type(notice)(f"{message}: {notice}")
    return CollectionError(message)


def download_failure(host: str | None, error: Exception) -> CollectionError:
    if isinstance(error, DownloadCancelledError | IgnoreRequest):
        return CollectionError(f"the reply from {host} was refused: {error}")
    return CollectionError(f"no reply from {host}: {type(error).__name__}: {error}")


def reading_failure(response: Response | None, error: Exception) -> CollectionError:
    """A spider tripped over a reply. Say what the reply was, when that can be told."""
    return notice_on(response) or CollectionError(
        "the reply lacks the expected structure (an error page, or a new layout): "
        f"{type(error).__name__}: {error}"
    )


def notice_on(response: Response | None) -> CollectionError | None:
    if not isinstance(response, TextResponse):
        return None
    return diagnose(html_to_text(response.text))
