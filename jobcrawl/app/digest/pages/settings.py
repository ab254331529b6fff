"""Settings: where and when the digest goes, its language, calendars and the public address."""

from contextlib import suppress
from datetime import time
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import Form, Response
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app import i18n
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.accounts import view
from jobcrawl.app.digest import wording
from jobcrawl.app.digest.outlets import addresses, connections, services
from jobcrawl.app.digest.pages.phones import offer
from jobcrawl.app.digest.service import address as public_address
from jobcrawl.app.digest.service import delivery, phones
from jobcrawl.app.i18n import _
from jobcrawl.app.web import current, forms
from jobcrawl.app.web.errors import about
from jobcrawl.app.web.inputs import Back, Line, Name, PathId
from jobcrawl.app.web.rendering import page, redirect
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.store import database

router = forms.router()

_YEAR_SECONDS = 365 * 24 * 3600
_Name = Annotated[Name, Form()]


def channels_context(db: Connection) -> dict[str, Any]:
    """For the macros of channels.html."""
    return {
        "channels": list(map(delivery.channel_record, delivery.every_channel(db))),
        "dropped": [wording.describe_dropped(each.name) for each in phones.dropped(db)],
        "push": offer(db),
    }


@router.post("/language")
def switch_language(language: _Name, back: Back = "") -> Response:
    reply = redirect(back or "/")
    code = i18n.known_language(language) or i18n.ENGLISH
    with database.connect() as db, db.begin():
        accounts.note(db, language=code)
    reply.set_cookie(current.LANGUAGE_COOKIE, code, _YEAR_SECONDS, httponly=True)
    return reply


@router.get("/settings")
def show_settings() -> Response:
    with view.reading() as db:
        feeds = accounts.Feeds(db, str(current.request().base_url))
        own_calendar = feeds.own_calendar().url
        return page(
            "digest/settings",
            **channels_context(db),
            most_channels=services.MOST_CHANNELS,
            hours={hour: f"{hour:02}:00" for hour in range(config.daily_hour(), 24)},
            hour=int(delivery.digest_hour(db)),
            daily_hour=config.daily_hour(),
            own_calendar=own_calendar,
            calendar=feeds.calendar().url,
            is_local=connections.is_private_host(urlsplit(own_calendar).hostname or ""),
            is_address_fixed=public_address.is_from_environment(),
        )


@router.post("/settings/address")
@forms.refused_on(show_settings)
def choose_address(address: _Name = "") -> Response:
    public_address.choose(address)
    return redirect("/settings#public", _("The address is saved."))


@router.post("/settings/hour")
@forms.refused_on(show_settings)
def choose_hour(hour: Annotated[int, Form()]) -> Response:
    with database.writing() as db, about("hour"):
        delivery.choose_hour(db, hour)
        at = time(int(delivery.digest_hour(db))).isoformat("minutes")
    return redirect("/settings", _("The digest will be sent at %(time)s.", time=at))


@router.post("/settings/channels/email")
@forms.refused_on(show_settings)
def add_email(address: _Name, password: _Name, server: _Name = "") -> Response:
    with about("address", "server"):
        return _add_channel(addresses.email_url(address, password, server))


@router.post("/settings/channels/telegram")
@forms.refused_on(show_settings)
def add_telegram(token: _Name, chat: _Name, name: _Name = "") -> Response:
    with about("token", "chat"):
        return _add_channel(addresses.telegram_url(token, chat), name)


@router.post("/settings/channels/ntfy")
@forms.refused_on(show_settings)
def add_ntfy(topic: Annotated[Line, Form()], name: _Name = "") -> Response:
    with about("topic"):
        return _add_channel(addresses.ntfy_url(topic), name)


@router.post("/settings/channels/url")
@forms.refused_on(show_settings)
def add_url(url: Annotated[Line, Form()], name: _Name = "") -> Response:
    with about("url"):
        return _add_channel(url, name)


def _add_channel(url: str, name: str = "") -> Response:
    with database.writing() as db:
        delivery.add_channel(db, url, name)
    return redirect("/settings", _("Added. Send a test to see that it arrives."))


@router.post("/settings/channels/{channel_id}/test")
@forms.refused_on(lambda channel_id: show_settings())
def send_test(channel_id: PathId) -> Response:
    with view.reading() as db:
        channel = delivery.get_channel(db, channel_id)
    with about("channel"):
        delivery.send_test(channel)
    return redirect("/settings", _("The test message was sent."))


@router.get("/settings/channels/{channel_id}/remove")
def ask_to_remove(channel_id: PathId) -> Response:
    with view.reading() as db:
        return page(
            "digest/channel_remove",
            channel=delivery.channel_record(delivery.get_channel(db, channel_id)),
        )


@router.post("/settings/channels/{channel_id}/remove")
def remove(channel_id: PathId) -> Response:
    with database.connect() as db, db.begin(), suppress(NotFoundError):
        delivery.remove_channel(db, channel_id)
    return redirect("/settings", _("Removed."))
