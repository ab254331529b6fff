"""Web Push to one browser. Nothing that leaves this module holds its endpoint or a secret key."""

import json
import re
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from hashlib import sha256
from time import time  # Not `config.now`: the push service goes by its own clock.
from typing import Any
from urllib.parse import urlsplit

import requests
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from jobcrawl import config
from jobcrawl.app.digest.outlets import connections, failures
from jobcrawl.app.digest.outlets.failures import DeliveryError
from jobcrawl.app.digest.outlets.services import PUSH_HOSTS
from jobcrawl.domain.errors import Cause, InputError

SERVICE = "Web Push"

_MOST_BYTES = 3_993  # Encrypted, they are the 4,096 that every service must take.
_KEPT_FOR = timedelta(days=1)  # Then the next digest is due.
_TIMEOUT_SECONDS = 15
_HOUR_SECONDS = 3600
# So narrow that no two parsers can disagree about the host.
_ENDPOINT = re.compile(r"https://([a-z0-9.-]+)/[!-~]+")
_DOMAIN = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)+")


class GoneError(DeliveryError):
    """The browser's subscription has ended for good."""


@dataclass(frozen=True, repr=False)
class Subscription:
    endpoint: str
    p256dh: str
    auth: str

    @property
    def browser(self) -> str:
        """Tells it from every other, and cannot be used to send to it."""
        return sha256(self.endpoint.encode()).hexdigest()

    @property
    def masked_url(self) -> str:
        return f"push://{urlsplit(self.endpoint).hostname}/****"

    def check(self) -> None:
        if not _is_listed(self.endpoint):
            raise InputError(Cause("unlisted_push_service"))
        from pywebpush import WebPushException  # Late, as it loads aiohttp.

        try:
            self._pusher().encode(b"test")
        except (WebPushException, ValueError, IndexError):
            raise InputError(Cause("not_a_subscription")) from None

    def send(self, private_key: str, title: str, body: str, path: str = "/") -> None:
        """A tap on the notification opens `path`. What is too long loses its end."""
        self.check()
        origin = "://".join(urlsplit(self.endpoint)[:2])
        headers = _signed(private_key, origin, _contact(), int(time() // _HOUR_SECONDS))
        with connections.guarded(), requests.Session() as session:
            session.max_redirects = 0
            try:
                reply = self._pusher(session).send(
                    _payload(title, body, path),
                    dict(headers),
                    ttl=int(_KEPT_FOR.total_seconds()),
                    timeout=_TIMEOUT_SECONDS,
                )
            except requests.RequestException:
                raise failures.not_connected() from None
        if (status := reply.status_code) >= 300:
            raise failures.answered(status, GoneError if status in (404, 410) else DeliveryError)

    def _pusher(self, session: requests.Session | None = None) -> Any:
        from pywebpush import WebPusher  # Late, as it loads aiohttp.

        keys = {"p256dh": self.p256dh, "auth": self.auth}
        return WebPusher({"endpoint": self.endpoint, "keys": keys}, requests_session=session)


def public_key(private_key: str) -> str:
    """As a browser takes it."""
    key = Vapid.from_raw(private_key.encode()).public_key
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def _is_listed(endpoint: str) -> bool:
    if (rehearsal := config.upstream()) and endpoint.startswith(f"{rehearsal}/"):
        return True
    host = found[1] if (found := _ENDPOINT.fullmatch(endpoint)) else ""
    return any(host.endswith(each) if each[0] == "." else host == each for each in PUSH_HOSTS)


def _payload(title: str, body: str, path: str) -> bytes:
    while True:
        data = json.dumps({"title": title, "body": body, "url": path}, ensure_ascii=False).encode()
        if len(data) <= _MOST_BYTES:
            return data
        body = body[: len(body) * 9 // 10] + "…"


@lru_cache(maxsize=32)
def _signed(private_key: str, audience: str, contact: str, hour: int) -> dict[str, str]:
    """Apple wants a token that lasts under a day, and is renewed at most hourly."""
    claims = {"aud": audience, "sub": contact, "exp": (hour + 12) * _HOUR_SECONDS}
    return dict(Vapid.from_raw(private_key.encode()).sign(claims))


def _contact() -> str:
    """Every token must name one, with no port or path."""
    host = urlsplit(config.public_url() or "").hostname or ""
    return f"https://{host}" if _DOMAIN.fullmatch(host) else "mailto:jobcrawl@example.com"
