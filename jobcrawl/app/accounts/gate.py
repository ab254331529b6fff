"""The gate that every request must pass, which finds the account that it acts for."""

from base64 import b64decode

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from jobcrawl.app import acting, i18n
from jobcrawl.app.accounts import credentials, pages, service
from jobcrawl.app.accounts.credentials import Kind
from jobcrawl.app.web import current, errors, installing
from jobcrawl.store import database

_HOW = "send `Authorization: Bearer TOKEN`; `jobcrawl token` prints the token"
_THE_SAME_FOR_ALL = ("/healthz", installing.WORKER)


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, account_id, language = self._app, acting.NOBODY, i18n.language()
        if scope["type"] == "http" and not _is_the_same_for_all(scope["path"]):
            request = Request(scope, receive)
            try:
                account_id, language = await run_in_threadpool(_identify, request)
                if not (account_id or _is_open(request)):
                    with acting.acting_as(acting.NOBODY):
                        app = await _refusal(request)
            except errors.EXPECTED as error:
                app = errors.answer(request, error)
        with acting.acting_as(account_id), i18n.speaking(language):
            await app(scope, receive, send)


def _is_the_same_for_all(path: str) -> bool:
    return path in _THE_SAME_FOR_ALL or path.startswith("/static/")


def _identify(request: Request) -> tuple[int, str]:
    """The account, and the language to speak to it."""
    token, session, language = _token_in(request), pages.session_in(request), i18n.language()
    if service.is_token(token):
        return acting.OWNER_ID, language
    if not (token or session):
        return acting.NOBODY, language
    with database.connect() as db, db.begin():
        if account := token and credentials.holder(db, Kind.TOKEN, token):
            return account.id, language
        if not (account := credentials.holder(db, Kind.SESSION, session)):
            return acting.NOBODY, language
        if current.is_for_programs(request) and not current.is_from_browser(request):
            return account.id, language
        service.note_visit(db, account, current.asked_language(request))
    return account.id, account.language or language


def _is_open(request: Request) -> bool:
    path: str = request.scope["path"]
    if path.startswith("/feeds/"):
        return "key" in request.query_params  # Each feed checks its own.
    return path in (service.SIGN_IN, service.JOIN)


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
        return errors.answer(request, HTTPException(401, _HOW, pages.CHALLENGE))
    return await pages.ask(request)
