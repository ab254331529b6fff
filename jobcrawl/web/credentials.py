"""The home's token, and what is signed with it: links, sessions and the feeds' keys.

Nothing signed is stored, so all of it outlasts a restart, and a new token ends all of it.
"""

import hmac
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from time import time  # Not `config.now`, which stands still in the demo.

from jobcrawl import config, private_files
from jobcrawl.domain.errors import SetupError

_FILE = "token"
_SHORTEST_TOKEN = 16


def token() -> str:
    """Read each time, so that a running server follows `renew`."""
    if given := config.setting("TOKEN"):
        return _checked(given, "JOBCRAWL_TOKEN")
    path = config.home() / _FILE
    with _reporting(path):
        if not path.exists():
            # Of two processes that start at once, the first to link wins, with a whole file.
            with _new_token() as draft, suppress(FileExistsError):
                path.hardlink_to(draft)
        return _checked(path.read_text("utf-8-sig", "replace").strip(), f"the token in {path}")


def is_from_environment() -> bool:
    return config.setting("TOKEN") is not None


def renew() -> None:
    if is_from_environment():
        raise SetupError("the token comes from JOBCRAWL_TOKEN: change that, and restart jobcrawl")
    path = config.home() / _FILE
    with _reporting(path), _new_token() as draft:
        draft.replace(path)


def is_token(given: str) -> bool:
    return is_same(given, token())


def signature(*subject: object) -> str:
    message = "\n".join(map(str, subject)).encode(errors="replace")
    return hmac.new(token().encode(), message, "sha256").hexdigest()[:32]


def is_same(given: str, secret: str) -> bool:
    return given.isascii() and hmac.compare_digest(given, secret)


@dataclass(frozen=True)
class Pass:
    """Stands in for the token for one purpose, and for a time."""

    purpose: str
    lifetime: timedelta

    def issue(self) -> str:
        end = int(time() + self.lifetime.total_seconds())
        return f"{end}-{signature(self.purpose, end)}"

    def accepts(self, given: str) -> bool:
        end, _, signed = given.partition("-")
        return is_same(signed, signature(self.purpose, end)) and time() < int(end)


LINK = Pass("link", timedelta(minutes=30))
SESSION = Pass("session", timedelta(days=90))


def _checked(text: str, name: str) -> str:
    if len(text) < _SHORTEST_TOKEN or not (text.isascii() and text.isprintable()):
        raise SetupError(f"{name} must be {_SHORTEST_TOKEN} or more ASCII characters")
    return text


@contextmanager
def _new_token() -> Iterator[Path]:
    home = config.folder("")
    with private_files.draft_beside(home / _FILE) as draft:
        with draft.open("w") as file:
            print(secrets.token_hex(20), file=file, flush=True)
            os.fsync(file)
        if os.geteuid() == 0:  # Under sudo. The service that owns the home must read it.
            os.chown(draft, home.stat().st_uid, -1)
        yield draft


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"cannot use the token in {path}: {error.strerror}") from error
