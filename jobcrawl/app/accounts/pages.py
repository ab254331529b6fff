"""Signing a browser in and out, and taking up an invitation."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Form, Query, Request, Response
from sqlalchemy import Connection
from starlette.concurrency import run_in_threadpool

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.accounts import credentials, service
from jobcrawl.app.accounts.credentials import Kind
from jobcrawl.app.accounts.service import JOIN, SIGN_IN
from jobcrawl.app.i18n import _, phrases
from jobcrawl.app.web import current, forms
from jobcrawl.app.web.inputs import Line
from jobcrawl.app.web.rendering import page, redirect
from jobcrawl.store import database

router = forms.router()

# Never Basic, which would make a browser ask for a password in a box of its own.
CHALLENGE = {"WWW-Authenticate": 'Bearer realm="jobcrawl"'}
_UNSENT = "unsent."
_FORMS_WITH_SECRETS = ("/settings/channels/", "/account/")  # A secret is never sent back.
_CODE_IN_LINK = re.compile(r"(/join)?[?&]code=([\w-]+)")

at_sign_out: list[Callable[[Connection], str]] = []
"""What else ends in the browser that signs out. Each returns what to say of it."""

_Fields = list[tuple[str, str]]
_Text = Annotated[str, Form()]


def session_in(request: Request) -> str:
    return request.cookies.get(_cookie_name(), "")


async def ask(request: Request) -> Response:
    """The sign-in page, in place of the one asked for. It holds on to a form that was sent."""
    path = request.scope["path"]
    if request.method != "POST" or path.startswith(_FORMS_WITH_SECRETS):
        return await run_in_threadpool(_page, current.here())
    return await run_in_threadpool(_page, current.here(), path, await _fields(request))


@router.get(SIGN_IN)
def open_link(code: str = "", back: Annotated[str, Query(alias="next")] = "/") -> Response:
    back = current.own_address(back)
    if service.LINK.accepts(code):
        return with_session(redirect(back), acting.OWNER_ID)
    if acting.account_id():
        return redirect(back)
    return _page(back, fault="link") if code else _page(back, status=200)


async def _unsent_fields(request: Request) -> _Fields:
    return await _fields(request, _UNSENT)


@router.post(SIGN_IN)
def sign_in(
    unsent: Annotated[_Fields, Depends(_unsent_fields)],
    token: _Text = "",
    name: _Text = "",
    password: _Text = "",
    back: Annotated[str, Form(alias="next")] = "/",
    action: _Text = "",
) -> Response:
    back, action = current.own_address(back), current.own_address(action, otherwise="")
    unsent, link = unsent if action else [], _CODE_IN_LINK.search(token)
    if link and link[1]:  # An installed app has no bar for an address.
        return redirect(f"{JOIN}?code={link[2]}")
    account_id, fault = acting.NOBODY, "link" if link else "token"
    if name or password:
        try:
            account = credentials.with_password(name, password, current.client_address())
        except credentials.ThrottledError as error:
            return _page(back, action, unsent, phrases.explain(error.cause), name, status=429)
        if account is None:
            return _page(back, action, unsent, _("The name or the password is wrong."), name)
        account_id = account.id
    elif service.is_token(token.strip()) or (link and service.LINK.accepts(link[2])):
        account_id = acting.OWNER_ID
    if not (account_id or acting.account_id()):  # A link may have been opened in another tab.
        return _page(back, action, unsent, fault=fault)
    with acting.acting_as(account_id or acting.account_id()):
        reply = (
            page("accounts/unsent", action=action, unsent=unsent, back=back)
            if unsent
            else redirect(back)
        )
    return with_session(reply, account_id) if account_id else reply


@router.post("/sign-out")
def sign_out(request: Request) -> Response:
    with database.connect() as db, db.begin():
        credentials.spend(db, Kind.SESSION, session_in(request))
        said = [end(db) for end in at_sign_out]
    return signed_out(" ".join(said).strip())


@router.get(JOIN)
def show_invitation(code: Line = "") -> Response:
    """It spends nothing, since messengers and mail scanners open links."""
    with database.reading() as db:
        account = credentials.holder(db, Kind.INVITATION, code)
    if account is None and acting.account_id():
        return redirect("/")
    status = 200 if account else 401
    return page("accounts/join", account=account, code=code, http_status=status)


@router.post(JOIN)
@forms.refused_on(lambda: show_invitation(str(forms.filled(JOIN).value("code"))))
def join(code: Annotated[Line, Form()], password: Annotated[Line, Form()]) -> Response:
    with database.reading() as db:
        if credentials.holder(db, Kind.INVITATION, code) is None:
            return show_invitation(code)
    with acting.acting_as(acting.NOBODY):  # The owner may be signed in on this browser.
        password_hash = credentials.hashed(password)
    with database.connect() as db, db.begin():
        if account_id := credentials.spend(db, Kind.INVITATION, code):
            with acting.acting_as(account_id):
                credentials.set_password(db, password_hash)
    return with_session(redirect("/"), account_id) if account_id else show_invitation(code)


def _page(
    back: str,
    action: str = "",
    unsent: Iterable[tuple[str, str]] = (),
    password_problem: str = "",
    name: str = "",
    *,
    fault: str = "",
    status: int = 401,
) -> Response:
    with database.reading() as db:
        has_passwords = credentials.are_passwords_in_use(db)
    reply = page(
        "accounts/sign_in",
        back=back,
        action=action,
        unsent=[(_UNSENT + field, value) for field, value in unsent],
        fault=fault,
        has_passwords=has_passwords,
        password_problem=password_problem,
        name=name,
        has_own_token=service.is_from_environment(),
        http_status=status,
    )
    reply.headers.update(CHALLENGE)
    return reply


async def _fields(request: Request, prefix: str = "") -> _Fields:
    return [
        (name.removeprefix(prefix), value)
        for name, value in (await request.form(max_files=0)).multi_items()
        if name.startswith(prefix) and isinstance(value, str)
    ]


def with_session(reply: Response, account_id: int) -> Response:
    request = current.request()
    with database.connect() as db, db.begin(), acting.acting_as(account_id):
        credentials.spend(db, Kind.SESSION, session_in(request))
        secret = credentials.issue(db, Kind.SESSION)
    reply.set_cookie(
        _cookie_name(),
        secret,
        int(credentials.SESSION_LASTS.total_seconds()),
        secure=_is_https(request),
        httponly=True,
        samesite="lax",  # Strict would ask again at every link of a digest.
    )
    return reply


def signed_out(say: str) -> Response:
    reply = redirect(SIGN_IN, say)
    reply.delete_cookie(_cookie_name(), secure=_is_https(current.request()), httponly=True)
    reply.headers["Clear-Site-Data"] = '"cache"'  # Or the Back button would show the notes.
    return reply


def _cookie_name() -> str:
    """A browser shares a host's cookies among its ports, so each home has a name of its own."""
    return f"jobcrawl_session_{service.home_key()}"


def _is_https(request: Request) -> bool:
    """Any proxy is believed: a client that lies about this only loses its own cookie."""
    headers, public = request.headers, urlsplit(config.public_url() or "")
    said = (headers.get("x-forwarded-proto", ""), headers.get("origin", ""))
    is_public = public.scheme == "https" and public.netloc == headers["host"]
    return is_public or any(each.startswith("https") for each in said)
