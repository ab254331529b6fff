"""One channel's URL, as Apprise serves it. Nothing that leaves this module holds the URL."""

import html
import json
import logging
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import quote, urlencode

import apprise
from apprise.conversion import convert_between

from jobcrawl.app.digest.queries.channels import Message
from jobcrawl.app.digest.rules import sending
from jobcrawl.domain.errors import InputError, JobcrawlError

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

_IMPLICIT_TLS_PORT = "465"
# Apprise knows the servers of Gmail, Outlook and the like, but not these.
_MAIL_SERVERS = {
    "naver.com": "smtp.naver.com:587",
    "daum.net": "smtp.daum.net:465",
    "hanmail.net": "smtp.daum.net:465",
    "kakao.com": "smtp.kakao.com:465",
}
_ADDRESS = re.compile(r"([^\s@]+)@([\w-]+(?:\.[\w-]+)+)")
_SERVER = re.compile(r"([\w.-]*)(?::(\d{1,5}))?")
_BOT_TOKEN = re.compile(r"(?:bot)?(\d+:[\w-]+)", re.ASCII)
_CHAT = re.compile(r"-?\d+|@\w+", re.ASCII)


class DeliveryError(JobcrawlError):
    """A channel did not accept a message."""


class _MaybeTooLarge(DeliveryError):
    """A shorter message may be accepted."""


class Sender:
    def __init__(self, url: str) -> None:
        if _SECOND_URL.search(url):
            raise InputError("a channel is one URL; add each by itself", code="several_channels")
        asset = apprise.AppriseAsset(app_id="jobcrawl", app_desc="jobcrawl", async_mode=False)
        is_plausible = len(url) <= _LONGEST_URL and url.isprintable()
        service = apprise.Apprise.instantiate(url, asset=asset) if is_plausible else None
        if service is None:
            raise InputError(
                "that is not a URL that Apprise can send to; use one such as slack://A/B/C, "
                "tgram://TOKEN/CHAT, discord://ID/TOKEN, mailtos://USER:PASSWORD@HOST or, for a "
                "webhook, jsons://HOST/PATH. In a password, write @ as %40 and / as %2F",
                code="not_a_channel",
            )
        self._service = service
        self._sender = apprise.Apprise(service, asset=asset)
        self.service = str(service.service_name)
        self.recipients = len(service)
        self._limit = limit_of(self.service, service.body_maxlen)
        self._accepted_room = self._limit.most
        scheme = url.partition("://")[0].lower()
        shows_host = _NAMES_A_HOST.fullmatch(scheme) and not _SPLIT_PASSWORD.search(url)
        host = f"{service.host}/" if shows_host else ""
        self.masked_url = f"{scheme}://{host}****"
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
        with self._sender.notify(message.body, message.title, body_format=form) as result:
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
            except _MaybeTooLarge:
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
    """In words of our own, since Apprise's may quote the URL.

    Apprise gives the status nowhere but in its log, so pyproject.toml holds its version.
    """
    if status := _STATUS.search(log):
        kind = _MaybeTooLarge if status[1] in _TOO_LARGE else DeliveryError
        return kind(f"the service answered {status[1]}", code="not_accepted")
    if "connection error" in log.lower():
        cause = "no connection, no answer in time, or the sign-in was refused"
        return DeliveryError(cause, code="not_connected")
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


def email_url(address: str, password: str, server: str = "") -> str:
    """Mail from that address to itself, always over TLS. `server` is HOST or HOST:PORT."""
    if not (mailbox := _ADDRESS.fullmatch(address.strip())):
        raise InputError("that is not an e-mail address", code="not_an_email")
    user, domain = mailbox[1], mailbox[2].lower()
    if not (named := _SERVER.fullmatch(server.strip() or _MAIL_SERVERS.get(domain, ""))):
        raise InputError("a server is HOST or HOST:PORT", code="not_a_server")
    host, port = named.groups("")
    options = {
        "from": mailbox[0],
        "to": mailbox[0],
        "smtp": host,
        "mode": "ssl" if port == _IMPLICIT_TLS_PORT else "",
    }
    query = urlencode({name: value for name, value in options.items() if value}, quote_via=quote)
    login = ":".join(
        quote(each, safe="") for each in (mailbox[0] if server.strip() else user, password)
    )
    return f"mailtos://{login}@{domain}{port and ':'}{port}?{query}"


def telegram_url(token: str, chat: str) -> str:
    if not (bot := _BOT_TOKEN.fullmatch(token.strip())):
        raise InputError("that is not a bot's token", code="not_a_bot_token")
    if not _CHAT.fullmatch(chat.strip()):
        raise InputError("that is not a chat's id", code="not_a_chat")
    return f"tgram://{bot[1]}/{chat.strip()}"
