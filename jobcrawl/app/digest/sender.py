"""One channel's URL, as Apprise serves it. Nothing that leaves this module holds the URL."""

import html
import json
import logging
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import apprise
from apprise.conversion import convert_between
from apprise.plugins import url_to_dict
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.email import NotifyEmail

from jobcrawl.app.digest.outlets import connections, failures, limits
from jobcrawl.app.digest.outlets.addresses import IMPLICIT_TLS_PORT
from jobcrawl.app.digest.outlets.failures import DeliveryError
from jobcrawl.app.digest.outlets.services import MAIL_SERVERS
from jobcrawl.app.digest.queries.channels import Message
from jobcrawl.app.digest.rules import sending
from jobcrawl.domain.errors import InputError

_LONGEST_URL = 4_000
_TITLE_MARKUP = len("<b></b><br />\r\n")
# ntfy, Discord and Telegram answer a message that is too long with a plain 400.
_TOO_LARGE = {"400", "413", "414", "422"}
_SURELY_SMALL = 400
# Other services put a token where the host would be.
_NAMES_A_HOST = re.compile(r"(json|xml|form|mailto)s?")
_EMAIL = re.compile(r"(mailto|mailgun|sendgrid|ses|smtp2go|sparkpost|resend|brevo|o365)s?")
# With an unescaped / ? or # in a password, a piece of it is taken for the host.
_SPLIT_PASSWORD = re.compile(r"://[^/?#]*[/?#][^=]*@")
_SECOND_URL = re.compile(r"[\s,]\w+://")
_STATUS = re.compile(r"error=(\d{3})\b")

# Apprise's own messages can quote tokens, so they must reach no log of ours.
logging.getLogger("apprise").propagate = False


class MaybeTooLarge(DeliveryError):
    """A shorter message may be accepted."""


class _QuietDiscord(NotifyDiscord):  # type: ignore[no-untyped-call]
    """Unless it is told otherwise, Discord pings whomever a text names."""

    def _send(self, payload: dict[str, Any], *args: Any, **kwargs: Any) -> bool:
        quiet: dict[str, Any] = {} if self.ping else {"allowed_mentions": {"parse": []}}
        return super()._send(payload | quiet, *args, **kwargs)


def _service_at(url: str, asset: apprise.AppriseAsset) -> apprise.NotifyBase:
    """If the acting account may use it."""
    if _SECOND_URL.search(url):
        raise InputError("a channel is one URL; add each by itself", code="several_channels")
    is_plausible = len(url) <= _LONGEST_URL and url.isprintable()
    parsed = url_to_dict(url) if is_plausible else None  # type: ignore[no-untyped-call]
    if parsed:
        limits.check_options(parsed)
    # Not from `parsed`, which Apprise would log unmasked.
    service = apprise.Apprise.instantiate(url, asset=asset) if parsed else None
    if service is None:
        raise InputError(
            "that is not a URL that Apprise can send to; use one such as slack://A/B/C, "
            "tgram://TOKEN/CHAT, discord://ID/TOKEN, mailtos://USER:PASSWORD@HOST or a "
            "webhook's https://HOST/PATH. In a password, write @ as %40 and / as %2F",
            code="not_a_channel",
        )
    assert parsed
    if type(service) is NotifyDiscord:
        service.__class__ = _QuietDiscord
    if isinstance(service, NotifyEmail) and (known := MAIL_SERVERS.get(service.smtp_host.lower())):
        service.smtp_host, service.port = known[0], parsed.get("port") or known[1]
        service.secure_mode = "ssl" if service.port == IMPLICIT_TLS_PORT else "starttls"
    limits.check_destination(service)
    return service


class Sender:
    def __init__(self, url: str) -> None:
        asset = apprise.AppriseAsset(app_id="jobcrawl", app_desc="jobcrawl", async_mode=False)
        service = _service_at(url, asset)
        self._service = service
        self._sender = apprise.Apprise(service, asset=asset)
        self.service = str(service.service_name)
        self.recipients = len(service)
        self.server: tuple[str, int | None] = service.host, service.port
        self._limit = limit_of(self.service, service.body_maxlen)
        self._accepted_room = self._limit.most
        scheme = url.partition("://")[0].lower()
        shows_host = _NAMES_A_HOST.fullmatch(scheme) and not _SPLIT_PASSWORD.search(url)
        host = f"{service.host}/" if shows_host else ""
        self.masked_url = f"{scheme}://{host}****"
        self.name = f"{self.service} {host.rstrip('/')}".strip().replace("JSON", "Webhook", 1)
        """Holds no secret."""
        if isinstance(service, NotifyEmail) and shows_host and service.targets:
            self.name = service.targets[0][1]
        # Telegram's HTML has no paragraphs, and `?format=text` asks for none.
        html_format = apprise.NotifyFormat.HTML
        is_email = bool(_EMAIL.fullmatch(scheme))
        self.takes_html = is_email and service.resolve_format(html_format) == html_format

    def messages(self, title: str, lines: Sequence[str], *, is_html: bool = False) -> list[Message]:
        """Split so that the service cuts nothing."""
        bodies = self._split(lines, self._room(f"{title} (9999/9999)"), is_html)
        if len(bodies) == 1:
            return [Message(title, bodies[0], is_html)]
        return [
            Message(f"{title} ({n}/{len(bodies)})", body, is_html)
            for n, body in enumerate(bodies, 1)
        ]

    def send(self, message: Message) -> None:
        form = apprise.NotifyFormat.HTML if message.is_html else apprise.NotifyFormat.TEXT
        with (
            connections.guarded(),
            self._sender.notify(message.body, message.title, body_format=form) as result,
        ):
            if not result:
                raise _failure(" ".join(entry.message for entry in result.logs()))

    def send_what_fits(self, message: Message) -> Message | None:
        """Send the message or as much of its start as the service takes, and return the rest.

        It may have been queued under other limits, and a server may have a lower one of its own.
        """
        while True:
            room = min(self._room(message.title), self._accepted_room)
            first, rest = message.body, list[str]()
            if self._cost(first, message.is_html) > room:
                first, *rest = self._split(first.split("\n"), room, message.is_html)
            try:
                self.send(message._replace(body=first))
            except MaybeTooLarge:
                if (size := self._cost(first, message.is_html)) <= _SURELY_SMALL:
                    raise
                self._accepted_room = size // 2
            else:
                return message._replace(body="\n".join(rest)) if rest else None

    def _room(self, title: str) -> int:
        """Some services count the title, and the markup round it, as part of the body."""
        return self._limit.most - self._cost(title) - _TITLE_MARKUP

    def _split(self, lines: Sequence[str], room: int, is_html: bool) -> list[str]:
        declared = self._service.body_max_line_count
        most_lines = max(declared - 1, 1) if declared else sum(map(len, lines))
        cost = partial(self._cost, is_html=is_html)
        return sending.split(lines, room, cost, most_lines)

    def _cost(self, text: str, is_html: bool = False) -> int:
        """Its size once escaped, in the service's own unit."""
        if is_html:
            return self._limit.measure(text)
        plain = apprise.NotifyFormat.TEXT
        wire_format = self._service.resolve_format(plain)
        converted = convert_between(plain, wire_format, text)  # type: ignore[no-untyped-call]
        return max(map(self._limit.measure, (converted, html.escape(text))))


def _failure(log: str) -> DeliveryError:
    """Apprise gives the status nowhere but in its log, so pyproject.toml holds its version."""
    if status := _STATUS.search(log):
        kind = MaybeTooLarge if status[1] in _TOO_LARGE else DeliveryError
        return failures.answered(int(status[1]), kind)
    if "connection error" in log.lower():
        return failures.not_connected()
    return DeliveryError("the service did not accept the message", code="not_accepted")


class Limit(NamedTuple):
    most: int
    measure: Callable[[str], int]


def _utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _utf8_bytes(text: str) -> int:
    return len(text.encode())


def _ntfy_bytes(text: str) -> int:
    """Apprise sends a file instead once the JSON, with its \\u escapes, passes 8,000 bytes."""
    return max(_utf8_bytes(text), len(json.dumps(text)) // 2)


_LIMITS = {
    # The server takes 4,096 bytes. The rest of Apprise's JSON needs some room too.
    "ntfy": Limit(3_900, _ntfy_bytes),
    # A block holds 3,000 characters, and an attachment is reported to be cut near 8,000 bytes.
    "Slack": Limit(3_000, _utf8_bytes),
}


def limit_of(service: str, declared: int) -> Limit:
    """Telegram's 4,096 and Discord's 2,000 are as declared, in the units that JavaScript counts."""
    known = _LIMITS.get(service, Limit(declared, _utf16_units))
    return known._replace(most=min(known.most, declared))
