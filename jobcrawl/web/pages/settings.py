"""Where and when the digest is sent, and the language."""

from contextlib import suppress
from datetime import time
from typing import Annotated

from fastapi import Form, Response

from jobcrawl import config, i18n
from jobcrawl.alerts import addresses
from jobcrawl.alerts import hour as digest_hour
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.i18n import _
from jobcrawl.services import channels as service
from jobcrawl.store import channels, database
from jobcrawl.web import feeds, forms, visit
from jobcrawl.web.errors import about
from jobcrawl.web.inputs import Back, Line, Name, PathId
from jobcrawl.web.rendering import page, redirect

router = forms.router()

_YEAR_SECONDS = 365 * 24 * 3600
_Name = Annotated[Name, Form()]


@router.get("/more")
def more() -> Response:
    return page("more")


@router.post("/language")
def switch_language(language: _Name, back: Back = "") -> Response:
    reply = redirect(back or "/")
    code = i18n.known_language(language) or i18n.ENGLISH
    reply.set_cookie(visit.LANGUAGE_COOKIE, code, _YEAR_SECONDS, httponly=True)
    return reply


@router.get("/settings")
def show_settings() -> Response:
    with database.reading() as db:
        return page(
            "settings",
            channels=[service.record(channel) for channel in channels.find(db)],
            hours={hour: f"{hour:02}:00" for hour in range(config.daily_hour(), 24)},
            hour=int(digest_hour.get(db)),
            daily_hour=config.daily_hour(),
            calendar=feeds.address("deadlines.ics"),
        )


@router.post("/settings/hour")
@forms.refused_on(show_settings)
def choose_hour(hour: Annotated[int, Form()]) -> Response:
    with database.writing() as db, about("hour"):
        digest_hour.choose(db, hour)
        at = time(int(digest_hour.get(db))).isoformat("minutes")
    return redirect("/settings", _("The digest will be sent at %(time)s.", time=at))


@router.post("/settings/channels/email")
@forms.refused_on(show_settings)
def add_email(address: _Name, password: _Name, server: _Name = "") -> Response:
    with about("address", "server"):
        return _add_channel(addresses.email(address, password, server))


@router.post("/settings/channels/telegram")
@forms.refused_on(show_settings)
def add_telegram(token: _Name, chat: _Name) -> Response:
    with about("token", "chat"):
        return _add_channel(addresses.telegram(token, chat))


@router.post("/settings/channels/url")
@forms.refused_on(show_settings)
def add_url(url: Annotated[Line, Form()]) -> Response:
    with about("url"):
        return _add_channel(url)


def _add_channel(url: str) -> Response:
    with database.writing() as db:
        service.add(db, url)
    return redirect("/settings", _("Added. Send a test to see that it arrives."))


@router.post("/settings/channels/{channel_id}/test")
@forms.refused_on(lambda channel_id: show_settings())
def send_test(channel_id: PathId) -> Response:
    with database.reading() as db:
        channel = channels.get(db, channel_id)
    with about("channel"):
        service.send_test(channel)
    return redirect("/settings", _("The test message was sent."))


@router.get("/settings/channels/{channel_id}/remove")
def ask_to_remove(channel_id: PathId) -> Response:
    with database.reading() as db:
        return page("channel_remove", channel=service.record(channels.get(db, channel_id)))


@router.post("/settings/channels/{channel_id}/remove")
def remove(channel_id: PathId) -> Response:
    with database.connect() as db, db.begin(), suppress(NotFoundError):
        service.remove(db, channel_id)
    return redirect("/settings", _("Removed."))
