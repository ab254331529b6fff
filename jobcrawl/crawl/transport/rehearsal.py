"""Sending every request to one loopback origin, unseen by spiders and middlewares."""

from scrapy import Request
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached


def rerouted(request: Request, upstream: str) -> Request:
    """A copy for the upstream, with path and query unchanged and the real host in Host."""
    host = urlparse_cached(request).netloc
    copy = request.replace(url=upstream + request.url.partition(host)[2])
    copy.headers[b"Host"] = host
    return copy


def as_if_from(url: str, response: Response) -> Response:
    """`Response.replace` would decode the whole body, twice, only to name its encoding."""
    attributes = {name: getattr(response, name) for name in Response.attributes}
    attributes["url"] = url
    return type(response)(**attributes)
