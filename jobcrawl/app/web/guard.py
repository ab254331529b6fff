"""The names under which the server may be reached."""

import ipaddress
import socket
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jobcrawl import config
from jobcrawl.app.web import errors
from jobcrawl.domain.crawl.files import MAX_FILE_BYTES

LARGEST_BODY = 1024 * 1024
LARGEST_UPLOAD = MAX_FILE_BYTES + LARGEST_BODY

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; script-src 'self'; "
        "manifest-src 'self'; worker-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


@dataclass(frozen=True)
class Access:
    names: frozenset[str]

    @classmethod
    def configured(cls, host: str) -> Self:
        """For a server that listens on `host`."""
        listed = (config.setting("ALLOWED_HOSTS") or "").replace(",", " ").split()
        own = ("localhost", host, socket.gethostname())
        return cls(frozenset(filter(None, map(_name_in, (*own, *listed)))))

    def admits_host(self, header: str) -> bool:
        """A stranger's name that resolves to us would let their page read ours."""
        name = _name_in(header)
        if name in self.names or _is_address(name):
            return True
        # Read each time, since the owner can change it in Settings.
        return bool(name) and name == _name_in(config.public_url() or "")


def _name_in(authority: str) -> str:
    try:
        return urlsplit(authority if "//" in authority else f"//{authority}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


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
        if scope["type"] == "http":
            refusal = self._refusal(request := Request(scope))
            # A declared length is refused at once. This counts a body that comes in chunks.
            counted = RequestBodyLimitMiddleware(app, max_body_size=_largest_body(request))
            app = errors.answer(request, refusal) if refusal else counted
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> HTTPException | None:
        headers = request.headers
        if not self._access.admits_host(headers.get("host", "")):
            return HTTPException(
                400, "the Host header is not the public address, nor in JOBCRAWL_ALLOWED_HOSTS"
            )
        if request.method not in ("GET", "HEAD") and _is_from_elsewhere(request):
            return HTTPException(403, "a write from another origin is refused")
        if int(headers.get("content-length", 0)) > (largest := _largest_body(request)):
            return HTTPException(413, f"the body has at most {largest:,} bytes")
        return None


def _largest_body(request: Request) -> int:
    has_files = request.headers.get("content-type", "").startswith("multipart/form-data")
    return LARGEST_UPLOAD if has_files else LARGEST_BODY


def _is_from_elsewhere(request: Request) -> bool:
    """Browsers send one of these headers with every write. Other clients have no origin."""
    host, origin = request.headers["host"].lower(), request.headers.get("origin")
    public = (config.public_url() or "").lower()  # Its proxy may have rewritten Host.
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}", public):
        return True
    return request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
