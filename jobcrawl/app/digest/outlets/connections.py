"""Keeping a member's messages off the server's own network.

Apprise has no one place where it connects, so Python's audit hook judges each socket's address.
That is the very address which is dialled, whatever a redirect or a later DNS answer made it.
"""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.digest.outlets.failures import DeliveryError
from jobcrawl.domain.crawl.whitelist import is_public
from jobcrawl.domain.errors import Cause


@dataclass
class _Send:
    was_refused: bool = False


# Apprise hands the context on to its threads.
_send: ContextVar[_Send | None] = ContextVar("members_send", default=None)


@contextmanager
def guarded() -> Iterator[None]:
    """Use no database within it: that is a private address too."""
    if acting.is_owner():
        yield
        return
    _install_hook()
    token = _send.set(send := _Send())
    try:
        yield
    except DeliveryError:
        if send.was_refused:
            raise DeliveryError(Cause("private_channel")) from None
        raise
    finally:
        _send.reset(token)


def is_rehearsal(host: str, port: int | None) -> bool:
    origin = urlsplit(config.upstream() or "")
    if not (origin.hostname and port == origin.port):
        return False
    answers = socket.getaddrinfo(origin.hostname, port)
    return host in (origin.hostname, *(address[0] for *_, address in answers))


def is_private_host(host: str) -> bool:
    """As far as can be told with no look-up."""
    try:
        return host.lower() == "localhost" or not is_public(host)
    except ValueError:
        return False


@cache
def _install_hook() -> None:
    """It cannot be taken away, so a process that serves no member never has it."""
    sys.addaudithook(_judge)


def _judge(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("socket.connect", "open") or (send := _send.get()) is None:
        return
    if event == "open":
        if str(arguments[0]).endswith("netrc"):  # requests would send the owner's passwords.
            raise PermissionError("not a member's file")
    elif not _may_dial(arguments[1]):
        send.was_refused = True
        raise PermissionError("not a public address")


def _may_dial(address: object) -> bool:
    match address:
        case (str(host), int(port), *_):
            try:
                return is_public(host) or is_rehearsal(host, port)
            except ValueError:  # A name, which would be looked up after our judgement.
                return False
    return False
