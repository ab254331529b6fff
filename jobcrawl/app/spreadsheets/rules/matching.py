"""Which job a row is about, and what the row adds to it.

A wrong match could mark an open job as rejected, and so hide it. In doubt a row stands alone.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from jobcrawl.app.applications.rules.marks import (
    APPLICATIONS,
    PRECEDENCE,
    JobDate,
    Kind,
    Marks,
    Stage,
)
from jobcrawl.app.spreadsheets.rules import words
from jobcrawl.app.spreadsheets.rules.entries import Entry, Note
from jobcrawl.domain.jobs.copies import Aliases
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.names.dedup import alias_keys, dedup_key, stem_key
from jobcrawl.domain.text import clean_line, without_tracking

_LONGEST_OPEN = timedelta(days=90)
"""How long a posting is taken to stay up, where nothing tells."""
_LEEWAY = timedelta(days=7)
_OVER = (Stage.OFFER, Stage.REJECTED, Stage.WITHDRAWN)
_SITES_OWN_ID = re.compile(r"(?<=[/=])[\w-]{6,}(?=[/?&#]|$)")


class Candidate(NamedTuple):
    """A posting that the user can see."""

    id: int
    job_id: int
    manual: bool
    source_job_id: str
    company: str | None
    title: str
    url: str | None
    location: str | None
    dedup_key: str | None
    stem_key: str | None
    published_at: datetime | None
    first_seen_at: datetime
    closed_at: datetime | None
    deadline_at: datetime | None
    is_marked: bool


@dataclass(frozen=True)
class Clues:
    """What the postings that may be a row's are looked up by."""

    entry: Entry
    keys: frozenset[str]
    stems: frozenset[str]
    address: str
    ids: frozenset[str]

    @classmethod
    def of(cls, entry: Entry, aliases: Aliases) -> "Clues":
        names = aliases.get(company_key(entry.company), ())
        keys, stems = (
            alias_keys(key, names) if (key := make(entry.company, entry.title)) else frozenset()
            for make in (dedup_key, stem_key)
        )
        address = _address(entry.url)
        ids = (each for each in _SITES_OWN_ID.findall(address) if re.search(r"\d", each))
        return cls(entry, keys, stems, address, frozenset(ids))

    def urls(self) -> list[str]:
        """The ways in which its address may be stored."""
        starts = ("http://", "https://", "http://www.", "https://www.") if self.address else ()
        spelled = [f"{start}{self.address}{end}" for start in starts for end in ("", "/")]
        return spelled and [self.entry.url, *spelled]

    def job_among(self, candidates: Sequence[Candidate]) -> int | None:
        crawled = [each for each in candidates if not each.manual]
        at_address = [each for each in crawled if self._has_address_of(each)]
        by_hand = [each for each in candidates if each.manual and self._was_added_as(each)]
        named = [each for each in crawled if each.dedup_key in self.keys and self._may_be(each)]
        if job_id := self._only(at_address):
            return job_id
        if by_hand:
            return self._only(by_hand) or by_hand[0].job_id
        return self._only(named)

    def has_other_address_than(self, job_id: int, candidates: Iterable[Candidate]) -> bool:
        its_own = (each for each in candidates if each.job_id == job_id)
        return bool(self.address) and not any(map(self._has_address_of, its_own))

    def lacking_its_deadline(self, job_id: int, candidates: Iterable[Candidate]) -> list[int]:
        """The job's postings that were added by hand with none, as from a cell since corrected."""
        if not (self.entry.deadline and self.entry.deadline.at):
            return []
        return [
            it.id for it in candidates if it.job_id == job_id and it.manual and not it.deadline_at
        ]

    def namesakes(self, candidates: Iterable[Candidate]) -> list[int]:
        """The postings that a row which became a job of its own must not be linked to after all."""
        return [
            each.id
            for each in candidates
            if each.dedup_key in self.keys or each.stem_key in self.stems
        ]

    def _only(self, found: Sequence[Candidate]) -> int | None:
        place = words.key(self.entry.location)
        for narrowed in (
            found,
            [each for each in found if each.dedup_key in self.keys and each.is_marked],
            [each for each in found if place and place in words.key(each.location or "")],
        ):
            if len(job_ids := {each.job_id for each in narrowed}) == 1:
                return job_ids.pop()
        return None

    def _has_address_of(self, posting: Candidate) -> bool:
        address = _address(posting.url)
        has_id = posting.source_job_id in self.ids and _host(address) == _host(self.address)
        return bool(address) and (address == self.address or has_id)

    def _was_added_as(self, posting: Candidate) -> bool:
        entry = self.entry
        if posting.title.casefold() != title_by_hand(entry).casefold():
            return False
        optional = ((_address(posting.url), self.address), (posting.location, entry.location))
        return company_key(posting.company) == company_key(entry.company) and all(
            one == other for one, other in optional if one and other
        )

    def _may_be(self, namesake: Candidate) -> bool:
        """A company posts the same title again and again."""
        if self.ids and _host(_address(namesake.url)) == _host(self.address):
            return False  # Its site knows it by another id.
        if not (day := self.entry.applied_on):
            return namesake.is_marked or self.entry.stage not in _OVER
        since = namesake.published_at or namesake.first_seen_at - _LONGEST_OPEN
        until = namesake.closed_at
        return (since - _LEEWAY).date() <= day and not (until and (until + _LEEWAY).date() < day)


def title_by_hand(entry: Entry) -> str:
    title = entry.title or entry.company
    return f"{title} ({entry.applied_on})" if entry.is_repeat else title


def is_over(entry: Entry, now: datetime) -> bool:
    """Left open, a job added by hand would be taken for the company's next one of that title."""
    is_old = entry.applied_on is not None and entry.applied_on < (now - _LONGEST_OPEN).date()
    return entry.is_closed or entry.stage in _OVER or is_old


@lru_cache(maxsize=16_384)
def _address(url: str | None) -> str:
    parts = urlsplit(without_tracking(url))
    host = re.sub(r"^(www|m)\.", "", parts.netloc.lower())
    rest = f"?{parts.query}" * bool(parts.query) + f"#{parts.fragment}" * bool(parts.fragment)
    return f"{host}{parts.path.rstrip('/')}{rest}"


def _host(address: str) -> str:
    return re.split("[/?#]", address)[0]


@dataclass
class Additions:
    """What a job has never had. So what the user has changed here since an import stands."""

    stage: Stage | None = None
    has_day: bool = False
    resume: str | None = None
    dates: list[JobDate] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(vars(self).values())


def additions(entry: Entry, job: Marks) -> Additions:
    had = job.changes
    is_further = job.stage is None or (
        PRECEDENCE.index(entry.stage) < PRECEDENCE.index(Stage(job.stage))
    )
    new = Additions()
    if is_further and entry.stage not in {each.stage for each in had}:
        new.stage = entry.stage
    if (new.stage or job.stage) in APPLICATIONS:
        days = {at.date() for at in (job.applied_at(), *(each.applied_at for each in had)) if at}
        new.has_day = entry.applied_on is not None and entry.applied_on not in days
        if entry.resume not in {"", *(each.text for each in job.history(Kind.RESUME))}:
            new.resume = entry.resume
    new.dates = [
        each
        for each in entry.dates
        if not any(old.next_at == each.at and each.what in (None, old.text) for old in had)
    ]
    noted = {line for each in job.history(Kind.NOTE) for line in _lines(each.text or "")}
    for note in entry.notes:
        is_part_of_one = _lines(f"{note.day} {note.text}") <= noted
        if not (_lines(note.text) <= noted or is_part_of_one):
            new.notes.append(note)
    return new


def _lines(text: str) -> set[str]:
    return set(map(clean_line, text.splitlines())) - {""}
