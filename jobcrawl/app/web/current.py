"""The request that a page is being rendered for, and its reader's language."""

import re
from contextvars import ContextVar
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from jobcrawl.app import i18n

LANGUAGE_COOKIE = "jobcrawl_language"

_FOR_PROGRAMS = ("/api/", "/healthz", "/metrics", "/feeds/", "/openapi.json")
_PREFERENCE = re.compile(r"\s*([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?))?\s*")
_OWN_ADDRESS = re.compile(r"/(?![/\\])[!-~]*")

_request: ContextVar[Request] = ContextVar("request")


class CurrentRequest:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        token = _request.set(Request(scope))
        try:
            with i18n.speaking(_language_of(request())):
                return await self._app(scope, receive, send)
        finally:
            _request.reset(token)


def request() -> Request:
    return _request.get()


def here() -> str:
    """The address to come back to after a form on this page."""
    scope = request().scope
    if scope["method"] == "POST":
        path, query = urlsplit(request().headers.get("referer", ""))[2:4]
    else:
        path, query = scope["path"], scope["query_string"].decode("latin-1")
    return own_address(f"{path}?{query}" if query else path)


def own_address(given: str, otherwise: str = "/") -> str:
    """A form says where to go next, and that is never another site."""
    return given if _OWN_ADDRESS.fullmatch(given) else otherwise


def client_address() -> str:
    client = request().client
    return client.host if client else ""


def is_from_browser(asking: Request) -> bool:
    return asking.headers.get("accept", "").startswith("text/html")


def is_for_programs(asking: Request) -> bool:
    path: str = asking.scope["path"]
    return path.startswith(_FOR_PROGRAMS)


def _language_of(asking: Request) -> str:
    if is_for_programs(asking) and not is_from_browser(asking):
        return i18n.ENGLISH
    return asked_language(asking) or i18n.ENGLISH


def asked_language(asking: Request) -> str | None:
    offers = map(_PREFERENCE.fullmatch, asking.headers.get("accept-language", "").split(","))
    weighed = [(float(offer[2] or 1), offer[1]) for offer in offers if offer]
    tags = [tag for weight, tag in sorted(weighed, key=lambda each: -each[0]) if weight]
    known = map(i18n.known_language, [asking.cookies.get(LANGUAGE_COOKIE, ""), *tags])
    return next(filter(None, known), None)


def wake_schedule() -> None:
    request().app.state.asked.set()
