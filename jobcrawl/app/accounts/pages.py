"""The gate that every request must pass, and signing a browser in and out."""

import re
from base64 import b64decode
from collections.abc import Iterable
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Form, Query, Request, Response
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from jobcrawl import config
from jobcrawl.app.accounts import service
from jobcrawl.app.accounts.service import SIGN_IN
from jobcrawl.app.web import current, errors
from jobcrawl.app.web.rendering import page, redirect

router = APIRouter()

# Never Basic, which would make a browser ask for a password in a box of its own.
CHALLENGE = {"WWW-Authenticate": 'Bearer realm="jobcrawl"'}

_UNSENT = "unsent."
_FORMS_WITH_SECRETS = "/settings/channels/"  # A secret is never sent back.
_CODE_IN_LINK = re.compile(r"[?&]code=([\w-]+)")

_HOW = "send `Authorization: Bearer TOKEN`; `jobcrawl token` prints the token"


def has_session(request: Request) -> bool:
    return service.SESSION.accepts(request.cookies.get(_cookie_name(), ""))


async def ask(request: Request) -> Response:
    """The sign-in page, in place of the one asked for. It holds on to a form that was sent."""
    path = request.scope["path"]
    if request.method != "POST" or path.startswith(_FORMS_WITH_SECRETS):
        return _page(current.here())
    return _page(current.here(), path, await _fields(request))


@router.get(SIGN_IN)
def open_link(
    request: Request, code: str = "", back: Annotated[str, Query(alias="next")] = "/"
) -> Response:
    back = current.own_address(back)
    if service.LINK.accepts(code):
        return _with_session(request, redirect(back))
    if has_session(request):
        return redirect(back)
    return _page(back, fault="link") if code else _page(back, status=200)


@router.post(SIGN_IN)
async def sign_in(
    request: Request,
    token: Annotated[str, Form()] = "",
    back: Annotated[str, Form(alias="next")] = "/",
    action: Annotated[str, Form()] = "",
) -> Response:
    back, action = current.own_address(back), current.own_address(action, otherwise="")
    unsent = await _fields(request, _UNSENT) if action else []
    link = _CODE_IN_LINK.search(token)
    is_right = service.is_token(token.strip()) or (link and service.LINK.accepts(link[1]))
    if not (is_right or has_session(request)):  # A link may have been opened in another tab.
        return _page(back, action, unsent, fault="link" if link else "token")
    reply = (
        page("accounts/unsent", action=action, unsent=unsent, back=back)
        if unsent
        else redirect(back)
    )
    return _with_session(request, reply) if is_right else reply


@router.post("/sign-out")
def sign_out(request: Request) -> Response:
    reply = redirect(SIGN_IN)
    reply.delete_cookie(_cookie_name(), secure=_is_https(request), httponly=True)
    reply.headers["Clear-Site-Data"] = '"cache"'  # Or the Back button would show the notes.
    return reply


def _page(
    back: str,
    action: str = "",
    unsent: Iterable[tuple[str, str]] = (),
    *,
    fault: str = "",
    status: int = 401,
) -> Response:
    reply = page(
        "accounts/sign_in",
        back=back,
        action=action,
        unsent=[(_UNSENT + name, value) for name, value in unsent],
        fault=fault,
        has_own_token=service.is_from_environment(),
        http_status=status,
    )
    reply.headers.update(CHALLENGE)
    return reply


async def _fields(request: Request, prefix: str = "") -> list[tuple[str, str]]:
    async with request.form() as form:
        return [
            (name.removeprefix(prefix), value)
            for name, value in form.multi_items()
            if name.startswith(prefix) and isinstance(value, str)
        ]


def _with_session(request: Request, reply: Response) -> Response:
    reply.set_cookie(
        _cookie_name(),
        service.SESSION.issue(),
        int(service.SESSION.lifetime.total_seconds()),
        secure=_is_https(request),
        httponly=True,
        samesite="lax",  # Strict would ask again at every link of a digest.
    )
    return reply


def _cookie_name() -> str:
    """A browser shares a host's cookies among its ports, so each home has a name of its own."""
    return f"jobcrawl_session_{service.signature('cookie', config.home().resolve())[:8]}"


def _is_https(request: Request) -> bool:
    """Any proxy is believed: a client that lies about this only loses its own cookie."""
    headers, public = request.headers, urlsplit(config.public_url() or "")
    said = (headers.get("x-forwarded-proto", ""), headers.get("origin", ""))
    is_public = public.scheme == "https" and public.netloc == headers["host"]
    return is_public or any(each.startswith("https") for each in said)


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
    return service.is_token(_token_in(request)) or has_session(request)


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
    if current.is_for_programs(request) and not current.is_from_browser(request):
        return errors.answer(request, HTTPException(401, _HOW, CHALLENGE))
    return await ask(request)
