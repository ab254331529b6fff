"""An account with its name, password and limits, and the ids of a home's feed entries."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple
from unicodedata import normalize

from jobcrawl.app.acting import OWNER_ID
from jobcrawl.domain.errors import Cause, InputError
from jobcrawl.domain.text import clean_line

# The longest list of employers fits, with room to spare.
MOST_SOURCES, MOST_WATCHES = 400, 20
LONGEST_NAME, SHORTEST_PASSWORD = 50, 8


@dataclass(frozen=True)
class Account:
    id: int
    name: str
    password_hash: str | None = field(repr=False)
    feed_secret: str | None = field(repr=False)
    language: str | None
    browser_language: str | None
    last_seen_on: date | None
    most_sources: int | None
    most_watches: int | None

    @property
    def is_owner(self) -> bool:
        return self.id == OWNER_ID

    @property
    def limits(self) -> dict[str, int]:
        """By what they count. The owner has none."""
        if self.is_owner:
            return {}
        return {
            "sources": MOST_SOURCES if self.most_sources is None else self.most_sources,
            "watches": MOST_WATCHES if self.most_watches is None else self.most_watches,
        }

    def check_room(self, what: str, count: int) -> None:
        """`count` is how many sources or watches it would have."""
        if count > self.limits.get(what, count):
            raise InputError(Cause(f"too_many_{what}", most=self.limits[what]))


def name_key(typed: str) -> str:
    """A phone's keyboard adds a capital letter and a space."""
    return "".join(normalize("NFKC", clean_line(typed)).casefold().split())


def named(accounts: Iterable[Account], typed: str) -> Account | None:
    return next((each for each in accounts if name_key(each.name) == name_key(typed)), None)


def free_name(accounts: Iterable[Account], typed: str) -> str:
    if not (name := normalize("NFC", clean_line(typed))):
        raise InputError(Cause("missing", what="a member's name"), field="name")
    if len(name) > LONGEST_NAME:
        raise InputError(Cause("too_long", what="a member's name", most=LONGEST_NAME), field="name")
    if other := named(accounts, name):
        raise InputError(Cause("member_exists", typed=other.name), field="name")
    return name


def checked_password(typed: str) -> str:
    if len(typed) < SHORTEST_PASSWORD:
        raise InputError(Cause("short_password", least=SHORTEST_PASSWORD), field="password")
    return typed


class FeedIds(NamedTuple):
    """They must differ between homes and never change.

    Jobs and watches from before the home had a token keep the ids that subscribers hold.
    """

    token: str
    last_plain_job_id: int
    last_plain_watch_id: int

    def deadline(self, job_id: int) -> str:
        is_plain = job_id <= self.last_plain_job_id
        return f"job-{job_id}@jobcrawl" if is_plain else f"job-{job_id}@{self.token}.jobcrawl"

    def date(self, date_id: int) -> str:
        return f"next-{date_id}@{self.token}.jobcrawl"

    def entry(self, job_id: int) -> str:
        return self._urn("job", job_id, self.last_plain_job_id)

    def feed(self, watch_id: int) -> str:
        return self._urn("watch", watch_id, self.last_plain_watch_id)

    def _urn(self, kind: str, number: int, last_plain: int) -> str:
        home = "" if number <= last_plain else f"{self.token}:"
        return f"urn:jobcrawl:{home}{kind}:{number}"
