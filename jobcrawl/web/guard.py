"""What every request must pass, and the headers that every reply carries."""

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jobcrawl.web import errors, unknown_parameters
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
_CHALLENGE = {"WWW-Authenticate": 'Basic realm="jobcrawl", Bearer realm="jobcrawl"'}


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
                if ignored := scope.get(unknown_parameters.HEADER):
                    MutableHeaders(scope=message)[unknown_parameters.HEADER] = ignored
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
        if not (self._access.admits(headers.get("authorization", "")) or self._is_open(request)):
            message = "give JOBCRAWL_TOKEN as a Bearer token, or as the password of any user"
            return HTTPException(401, message, _CHALLENGE)
        if int(headers.get("content-length", 0)) > LARGEST_BODY:
            return HTTPException(413, f"the body has at most {LARGEST_BODY:,} bytes")
        return None

    def _is_open(self, request: Request) -> bool:
        path: str = request.scope["path"]
        if path.startswith("/feeds/"):
            return self._access.admits_to_feeds(request.query_params.get("key", ""))
        return path == "/healthz" or path.startswith("/static/")


def _is_from_elsewhere(request: Request) -> bool:
    """Browsers send one of these headers with every write. Other clients have no origin."""
    host, origin = request.headers["host"].lower(), request.headers.get("origin")
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        return True
    return request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
