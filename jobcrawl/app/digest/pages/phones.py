"""Turning on this browser's notifications. A cookie tells which subscription is its own."""

import re
from typing import Annotated

from fastapi import Form, Response
from sqlalchemy import Connection

from jobcrawl.app.accounts import pages as accounts_pages
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.digest.outlets.push import Subscription
from jobcrawl.app.digest.service import phones
from jobcrawl.app.i18n import _
from jobcrawl.app.web import current, forms
from jobcrawl.app.web.inputs import Back, Line, Name
from jobcrawl.app.web.rendering import redirect
from jobcrawl.store import database

router = forms.router()

_COOKIE_SECONDS = 400 * 24 * 3600  # No browser keeps one longer.
# The first that its User-Agent holds, since each browser claims to be those after it too.
_DEVICES = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
_BROWSERS = {"Samsung": "Samsung Internet", "Whale": "Whale", "Edg": "Edge"} | {
    name: name for name in ("Firefox", "Chrome", "Safari")
}


def this_browser() -> str:
    given = current.request().cookies.get(_cookie_name(), "")
    return given if re.fullmatch("[0-9a-f]+", given) else ""


def offer(db: Connection) -> dict[str, object]:
    """For the template's `push_card`."""
    return {"key": phones.public_key(db), "is_on": phones.is_subscribed(db, this_browser())}


@router.post("/settings/channels/push")
def subscribe(
    endpoint: Annotated[Line, Form()],
    p256dh: Annotated[Name, Form()],
    auth: Annotated[Name, Form()],
    back: Back = "",
) -> Response:
    subscription = Subscription(endpoint, p256dh, auth)
    with database.writing() as db:
        phones.subscribe(db, subscription, _device_name(), this_browser())
    reply = redirect(back or "/settings", _("The morning's summary will come to this device."))
    reply.set_cookie(_cookie_name(), subscription.browser, _COOKIE_SECONDS, httponly=True)
    return reply


@router.post("/settings/channels/dismiss")
def dismiss_dropped(back: Back = "") -> Response:
    with database.connect() as db, db.begin():
        phones.forget_dropped(db)
    return redirect(back or "/settings")


def _cookie_name() -> str:
    return f"jobcrawl_push_{accounts.home_key()}"


def _device_name() -> str:
    agent = current.request().headers.get("user-agent", "")
    device = next((each for each in _DEVICES if each in agent), "")
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "")
    return f"{device} {browser}".strip() or _("Browser")


def _end_here(db: Connection) -> str:
    was_on = phones.is_subscribed(db, this_browser())
    phones.end(db, this_browser())
    say = _("Notifications to this device have stopped. After you sign in, turn them on again.")
    return say if was_on else ""


accounts_pages.at_sign_out.append(_end_here)
