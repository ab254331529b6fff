"""The names under which the server may be reached."""

import ipaddress
import socket
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from jobcrawl import config
from jobcrawl.web import credentials

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765


@dataclass(frozen=True)
class Access:
    names: frozenset[str]

    @classmethod
    def configured(cls, host: str) -> Self:
        """For a server that listens on `host`. Raises SetupError if it can have no token."""
        credentials.token()
        listed = (config.setting("ALLOWED_HOSTS") or "").replace(",", " ").split()
        own = ("localhost", host, socket.gethostname(), config.public_url() or "")
        return cls(frozenset(filter(None, map(_name_in, (*own, *listed)))))

    def admits_host(self, header: str) -> bool:
        """A stranger's name that resolves to us would let their page read ours."""
        name = _name_in(header)
        return name in self.names or _is_address(name)


def _name_in(authority: str) -> str:
    try:
        return urlsplit(authority if "//" in authority else f"//{authority}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
