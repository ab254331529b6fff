"""What every request must pass, and the headers that every reply carries."""

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jobcrawl import config
from jobcrawl.web import errors
from jobcrawl.web.access import Access

LARGEST_BODY = 1024 * 1024

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; script-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (refusal := self._refusal(request := Request(scope))):
            app = errors.answer(request, refusal)
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> HTTPException | None:
        headers = request.headers
        if not self._access.admits_host(headers.get("host", "")):
            return HTTPException(400, "the Host header is not in JOBCRAWL_ALLOWED_HOSTS")
        if request.method not in ("GET", "HEAD") and _is_from_elsewhere(request):
            return HTTPException(403, "a write from another origin is refused")
        if int(headers.get("content-length", 0)) > LARGEST_BODY:
            return HTTPException(413, f"the body has at most {LARGEST_BODY:,} bytes")
        return None


def _is_from_elsewhere(request: Request) -> bool:
    """Browsers send one of these headers with every write. Other clients have no origin."""
    host, origin = request.headers["host"].lower(), request.headers.get("origin")
    public = (config.public_url() or "").lower()  # Its proxy may have rewritten Host.
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}", public):
        return True
    return request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
