"""The acting account, and the home's token with what it signs: the owner's links and feed keys.

Nothing signed is stored, so all of it outlasts a restart, and a new token ends all of it.
"""

import hmac
import os
import re
import secrets
import shlex
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from time import time as time  # Not `config.now`, which stands still in the demo.
from typing import NamedTuple

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app import acting, i18n
from jobcrawl.app.accounts import queries, rules
from jobcrawl.app.accounts.rules import Account
from jobcrawl.app.web import links
from jobcrawl.config import DEFAULT_HOST, DEFAULT_PORT
from jobcrawl.domain.errors import NotFoundError, SetupError
from jobcrawl.files import private

preference, set_preference, feed_ids = queries.preference, queries.set_preference, queries.feed_ids
every, mine, note = queries.find, queries.mine, queries.note
add, remove, every_preference = queries.add, queries.remove, queries.every_preference

_FILE = "token"
_SHORTEST_TOKEN = 16

SIGN_IN, JOIN = "/sign-in", "/join"

_LAST_ORIGIN = "address"
# A browser cannot open "every address".
_REACHED_AT = {"//0.0.0.0:": "//127.0.0.1:", "//[::]:": "//[::1]:"}


def named(db: Connection, name: str) -> Account:
    if account := rules.named(every(db), name):
        return account
    raise NotFoundError(f"there is no member {name!r}; see `jobcrawl user list`")


def note_visit(db: Connection, account: Account, asked_language: str | None) -> None:
    seen = {"last_seen_on": config.today(), "browser_language": asked_language}
    if news := {name: it for name, it in seen.items() if it and it != getattr(account, name)}:
        with acting.acting_as(account.id):
            note(db, **news)


def language(db: Connection) -> str:
    """Of the digest and of calendars. The variable is the owner's choice, and others' default."""
    account = mine(db)
    is_set_for_it = account.is_owner and config.setting("LANGUAGE")
    asked = None if is_set_for_it else account.browser_language
    return account.language or asked or i18n.configured_language()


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


def signature(*subject: object, secret: str | None = None) -> str:
    message = "\n".join(map(str, subject)).encode(errors="replace")
    return hmac.new((secret or token()).encode(), message, "sha256").hexdigest()[:32]


def home_key() -> str:
    """It tells apart the homes on one machine, and outlasts a new token."""
    return signature("cookie", secret=str(config.home().resolve()))[:8]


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


def _checked(text: str, name: str) -> str:
    if len(text) < _SHORTEST_TOKEN or not (text.isascii() and text.isprintable()):
        raise SetupError(f"{name} must be {_SHORTEST_TOKEN} or more ASCII characters")
    return text


@contextmanager
def _new_token() -> Iterator[Path]:
    home = config.folder("")
    with private.draft_beside(home / _FILE) as draft:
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


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def remember_origin(served_at: str) -> None:
    """For the links that another process prints. A full disk must not keep the pages down."""
    with suppress(OSError), private.replacing(config.home() / _LAST_ORIGIN) as draft:
        draft.write_text(served_at, "utf-8")


def last_origin() -> str:
    try:
        return (config.home() / _LAST_ORIGIN).read_text("utf-8").strip()
    except OSError:
        return origin(DEFAULT_HOST, DEFAULT_PORT)


def fresh_links(served_at: str) -> list[str]:
    """The owner's: a link for this machine, and one for the public address if there is one."""
    places = dict.fromkeys(filter(None, (_reachable(served_at), config.public_url())))
    return [f"{place}{SIGN_IN}?code={LINK.issue()}" for place in places]


def invitation_link(served_at: str, code: str) -> str:
    return f"{config.public_url() or _reachable(served_at)}{JOIN}?code={code}"


def _reachable(served_at: str) -> str:
    for every_address, own in _REACHED_AT.items():
        served_at = served_at.replace(every_address, own)
    return served_at


def is_output_kept() -> bool:
    """A file is a log, and so is a socket: that is systemd's journal."""
    mode = os.fstat(sys.stdout.fileno()).st_mode
    return stat.S_ISREG(mode) or stat.S_ISSOCK(mode)


def invite(served_at: str, *, with_link: bool) -> None:
    minutes = LINK.lifetime // timedelta(minutes=1)
    lines = [
        f"Sign in within {minutes} minutes: {link}" for link in fresh_links(served_at) if with_link
    ]
    command = "jobcrawl token --link"
    if config.setting("HOME"):
        command = f"JOBCRAWL_HOME={shlex.quote(str(config.home()))} {command}"
    if is_from_environment():
        lines.append("The sign-in page takes the value of JOBCRAWL_TOKEN.")
    else:
        lines.append(f"For a new sign-in link, run: {command}")
    print(*lines, sep="\n", flush=True)


class Feed(NamedTuple):
    url: str
    key: str


class Feeds:
    """Each feed has a key that opens it alone, for a reader that cannot sign in.

    A restore can give a watch's id to another watch, so its keys depend on when it was added.
    """

    def __init__(self, db: Connection, base_url: str) -> None:
        self.ids, self._account = queries.feed_ids(db), mine(db)
        self._base_url = links.to_page("/", base_url)

    @staticmethod
    def account_of(key: str) -> int:
        """Whose feeds a key claims to open. A member's begins with their id."""
        number = re.match(r"([0-9]{1,15})-", key)
        return int(number[1]) if number else acting.OWNER_ID

    def calendar(self, watch_id: int | None = None, added_at: datetime | None = None) -> Feed:
        return self._feed("deadlines.ics", watch_id, added_at)

    def own_calendar(self) -> Feed:
        return self._feed("mine.ics", None, None)

    def atom(self, watch_id: int, added_at: datetime | None) -> Feed:
        return self._feed(f"watches/{watch_id}.atom", None, added_at)

    def _feed(self, path: str, watch_id: int | None, added_at: datetime | None) -> Feed:
        subject = ("feed", self.ids.token, path, watch_id, added_at and added_at.timestamp())
        account = self._account
        key = signature(*subject, secret=account.feed_secret)
        key = key if account.is_owner else f"{account.id}-{key}"
        of_watch = f"watch_id={watch_id}&" if watch_id else ""
        return Feed(f"{self._base_url}feeds/{path}?{of_watch}key={key}", key)
