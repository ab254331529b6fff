"""Who may reach the server, and under which names."""

import hmac
import ipaddress
import socket
from base64 import b64decode
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import urlsplit

from jobcrawl import config
from jobcrawl.domain.errors import SetupError

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765

_SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class Access:
    token: str | None = field(default=None, repr=False)
    names: frozenset[str] = frozenset()

    @classmethod
    def configured(cls, host: str) -> Self:
        """For a server that listens on `host`. Raises SetupError if that would leave it open."""
        token = config.setting("TOKEN")
        listed = (config.setting("ALLOWED_HOSTS") or "").replace(",", " ").split()
        if token is None:
            if listed or not _is_loopback(host):
                raise SetupError(
                    f"serving as {', '.join(listed) or host!r} needs a token: set JOBCRAWL_TOKEN"
                )
            return cls()
        if len(token) < _SHORTEST_TOKEN or not (token.isascii() and token.isprintable()):
            raise SetupError(f"JOBCRAWL_TOKEN must be {_SHORTEST_TOKEN} or more ASCII characters")
        names = map(_name_in, (host, socket.gethostname(), *listed))
        return cls(token, frozenset(filter(None, names)))

    @property
    def feed_key(self) -> str | None:
        """Opens the feeds and nothing else, so that the token need never be in a URL."""
        return self.token and hmac.new(self.token.encode(), b"feeds", "sha256").hexdigest()[:32]

    def admits_host(self, header: str) -> bool:
        """A stranger's name that resolves to us would let their page read ours."""
        name = _name_in(header)
        return _is_loopback(name) or name in self.names or bool(self.token and _address(name))

    def admits(self, authorization: str) -> bool:
        """The token comes as a Bearer, or as the password of Basic, whatever the user name."""
        scheme, _, given = authorization.partition(" ")
        if scheme.lower() == "basic":
            try:
                given = b64decode(given).decode().partition(":")[2]
            except ValueError:
                return False
        return self.token is None or _same(given.strip(), self.token)

    def admits_to_feeds(self, key: str) -> bool:
        return self.feed_key is None or _same(key, self.feed_key)


def _same(given: str, secret: str) -> bool:
    return given.isascii() and hmac.compare_digest(given, secret)


def _name_in(authority: str) -> str:
    try:
        return urlsplit(authority if "//" in authority else f"//{authority}").hostname or ""
    except ValueError:
        return ""


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name.lower() == "localhost"
