"""The language, and where and when the digest is sent."""

from typing import Annotated

from fastapi import Form, Response

from jobcrawl import i18n
from jobcrawl.web import forms, visit
from jobcrawl.web.inputs import Back, Name
from jobcrawl.web.rendering import page, redirect

router = forms.router()

_YEAR_SECONDS = 365 * 24 * 3600


@router.get("/more")
def more() -> Response:
    return page("more")


@router.post("/language")
def switch_language(language: Annotated[Name, Form()], back: Back = "") -> Response:
    reply = redirect(back or "/")
    code = i18n.known_language(language) or i18n.ENGLISH
    reply.set_cookie(visit.LANGUAGE_COOKIE, code, _YEAR_SECONDS, httponly=True)
    return reply
