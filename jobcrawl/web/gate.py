"""Every request needs a credential. Where it comes from, loopback included, counts for nothing."""

from base64 import b64decode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from jobcrawl.web import credentials, errors, sign_in, visit
from jobcrawl.web.links import SIGN_IN

_HOW = "send `Authorization: Bearer TOKEN`; `jobcrawl token` prints the token"


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http":
            request = Request(scope, receive)
            try:
                if not (_is_open(request) or is_owner(request)):
                    app = await _refusal(request)
            except errors.EXPECTED as error:
                app = errors.answer(request, error)
        await app(scope, receive, send)


def is_owner(request: Request) -> bool:
    return credentials.is_token(_token_in(request)) or sign_in.has_session(request)


def _is_open(request: Request) -> bool:
    path: str = request.scope["path"]
    if path.startswith("/feeds/"):
        return "key" in request.query_params  # Each feed checks its own.
    return path in ("/healthz", SIGN_IN) or path.startswith("/static/")


def _token_in(request: Request) -> str:
    """It comes as a Bearer, or as the password of Basic, whatever the user name."""
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        try:
            given = b64decode(given).decode().partition(":")[2]
        except ValueError:
            return ""
    return given.strip()


async def _refusal(request: Request) -> Response:
    # A page links to the API for its downloads.
    if visit.is_for_programs(request) and not visit.is_from_browser(request):
        return errors.answer(request, HTTPException(401, _HOW, sign_in.CHALLENGE))
    return await sign_in.ask(request)
