"""A reply is of a size that can be parsed, and its encoding is never guessed."""

import json
from functools import cached_property
from typing import Any

from scrapy import Request
from scrapy.http import HtmlResponse, JsonResponse, Response, TextResponse, XmlResponse
from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding

from jobcrawl.domain.crawl.bad_replies import excess_in
from jobcrawl.domain.crawl.failures import CollectionError
from jobcrawl.middlewares.base import PolicyMiddleware


class _Text(TextResponse):
    def json(self) -> Any:
        """At one bad byte, Scrapy's would read the whole reply in another encoding."""
        return self._json

    @cached_property
    def _json(self) -> Any:
        return json.loads(self.body.decode("utf-8-sig", errors="replace"))


class _Html(_Text, HtmlResponse):
    pass


class _Json(_Text, JsonResponse):
    pass


class _Xml(_Text, XmlResponse):
    pass


_OURS: dict[type, type[_Text]] = {HtmlResponse: _Html, JsonResponse: _Json, XmlResponse: _Xml}


class RepliesMiddleware(PolicyMiddleware):
    """Sees a reply after it is decompressed, and before a spider or the browser does."""

    def process_response(self, request: Request, response: Response) -> Response:
        if cause := excess_in(response.body):
            self.refuse(request, cause.code, CollectionError(cause))
        content_type = (response.headers.get(b"Content-Type") or b"").decode("latin-1")
        encoding = (
            http_content_type_encoding(content_type)
            or html_body_declared_encoding(response.body)
            or self.spider.encoding
        )
        # `Response.replace` would first guess the encoding that it is about to replace.
        attributes = {name: getattr(response, name) for name in Response.attributes}
        return _OURS.get(type(response), _Text)(**attributes, encoding=encoding)
