"""Which job a row is about.

A wrong match could mark an open job as rejected, and so hide it. In doubt a row stands alone.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from jobcrawl.app.applications.rules.marks import (
    Marks,
    Stage,
)
from jobcrawl.app.spreadsheets.rules import words
from jobcrawl.app.spreadsheets.rules.entries import Entry
from jobcrawl.domain.jobs.copies import Aliases
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.names.dedup import alias_keys, dedup_key, stem_key
from jobcrawl.domain.text import without_tracking

_LONGEST_OPEN = timedelta(days=90)
"""How long a posting is taken to stay up, where nothing tells."""
_LEEWAY = timedelta(days=7)
_ITS_DAY = re.compile(r" \(\d{4}-\d\d-\d\d(, \d+)?\)$")
OVER = (Stage.OFFER, Stage.REJECTED, Stage.WITHDRAWN)
_SITES_OWN_ID = re.compile(r"(?<=[/=])[\w-]{6,}(?=[/?&#]|$)")


class Candidate(NamedTuple):
    """A posting that the user can see. One that was added by hand comes under each name it had."""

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

    def job_among(
        self, candidates: Sequence[Candidate], likeness: Callable[[int], int]
    ) -> int | None:
        """`likeness` is how well a job's marks agree with the row, and 0 rules the job out."""

        def likeliest(found: Iterable[Candidate]) -> list[Candidate]:
            rated = [(likeness(each.job_id), each) for each in found]
            best = max((rating for rating, _ in rated), default=0)
            return [each for rating, each in rated if rating == best > 0]

        crawled = [each for each in candidates if not each.manual]
        at_address = [it for it in crawled if self._has_address_of(it) and not self._is_later(it)]
        by_hand = likeliest(filter(self._was_added_as, candidates))
        job_id = self._only(likeliest(at_address))
        if by_hand and not (job_id and likeness(job_id) >= likeness(by_hand[0].job_id)):
            return self._only(by_hand) or by_hand[0].job_id
        if at_address and not likeliest(at_address):
            return None
        named = (each for each in crawled if each.dedup_key in self.keys and self._may_be(each))
        return job_id or self._only(likeliest(named))

    def title_by_hand(self, candidates: Iterable[Candidate], today: date) -> str:
        """A second application for one title is told apart by its day."""
        title, day = self.entry.title or self.entry.company, self.entry.applied_on or today
        taken = {each.title.casefold() for each in candidates if self._was_added_as(each)}
        numbered = (f"{title} ({day}, {n})" for n in range(2, len(taken) + 2))
        return next(
            it for it in (title, f"{title} ({day})", *numbered) if it.casefold() not in taken
        )

    def has_other_address_than(self, job_id: int, candidates: Iterable[Candidate]) -> bool:
        its_own = (each for each in candidates if each.job_id == job_id)
        return bool(self.address) and not any(map(self._has_address_of, its_own))

    def has_other_deadline_than(self, job_id: int, candidates: Iterable[Candidate]) -> bool:
        due = self.entry.deadline.at if self.entry.deadline else None
        its_own = (each.deadline_at for each in candidates if each.job_id == job_id)
        return due is not None and due.date() not in {each.date() for each in its_own if each}

    def lacking_its_deadline(self, job_id: int, candidates: Iterable[Candidate]) -> list[int]:
        """The job's postings that were added by hand with none, as from a cell since corrected."""
        if not (self.entry.deadline and self.entry.deadline.at):
            return []
        its_own = [each for each in candidates if each.job_id == job_id and each.manual]
        return sorted({it.id for it in its_own} - {it.id for it in its_own if it.deadline_at})

    def lacking_its_company(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """What the row may have added while that cell was empty, and has had no company since."""
        if not self.entry.company or any(map(self._was_added_as, candidates)):
            return []
        before = replace(self, entry=replace(self.entry, company=""))
        named = {each.job_id for each in candidates if each.company}
        return [it for it in candidates if it.job_id not in named and before._was_added_as(it)]

    def namesakes(self, candidates: Iterable[Candidate]) -> list[int]:
        """The postings that a row which became a job of its own must not be linked to after all."""
        return [
            each.id
            for each in candidates
            if each.dedup_key in self.keys
            or each.stem_key in self.stems
            or (not each.manual and self._has_address_of(each))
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
        title, stored = (entry.title or entry.company).casefold(), posting.title.casefold()
        if not (posting.manual and stored.startswith(title)):
            return False
        if title not in (stored, _ITS_DAY.sub("", stored)):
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
            return namesake.is_marked or self.entry.stage not in OVER
        until = namesake.closed_at
        return _earliest_day(namesake) <= day and not (until and (until + _LEEWAY).date() < day)

    def _is_later(self, posting: Candidate) -> bool:
        """Than an application that is over: a site may put its next opening at the same address."""
        day = self.entry.applied_on
        is_earlier = day is not None and day < _earliest_day(posting)
        return is_earlier and self.entry.stage in OVER and not posting.is_marked


def _earliest_day(posting: Candidate) -> date:
    """On which one can have applied for it."""
    return ((posting.published_at or posting.first_seen_at - _LONGEST_OPEN) - _LEEWAY).date()


def may_be_one_application(one: Entry, other: Entry) -> bool:
    """Of two rows of one file."""
    stages = {one.stage, other.stage}
    if stages.isdisjoint(OVER):
        return len({one.applied_on, other.applied_on} - {None}) < 2
    is_dated_alike = one.applied_on == other.applied_on
    return Stage.SAVED not in stages and is_dated_alike


def likeness(entry: Entry, job: Marks, *, is_news: bool) -> int:
    """0 for another application, 1 if it may be this one, 2 and 3 if the job has been so.

    `is_news` is whether the row would add anything to the job.
    """
    day, days = entry.applied_on, job.days_applied()
    had_stage = entry.stage in {each.stage for each in job.changes}
    if day in days:
        return 3
    if day and days:
        is_near = abs(day - max(days)) <= _LONGEST_OPEN
        ended_before = entry.stage in OVER and day < min(days) - _LEEWAY
        return int(job.stage not in OVER and is_near and not ended_before)
    if job.stage in OVER and entry.stage not in OVER:
        # Only as the row that it once was.
        return 2 * (had_stage and not is_news)
    if day and entry.stage in OVER and job.stage == Stage.SAVED:
        return int(day >= (job.changes[0].at - _LONGEST_OPEN).date())
    return 2 if had_stage else 1


def is_over(entry: Entry, now: datetime) -> bool:
    """Left open, a job added by hand would be taken for the company's next one of that title."""
    is_old = entry.applied_on is not None and entry.applied_on < (now - _LONGEST_OPEN).date()
    return entry.is_closed or entry.stage in OVER or is_old


@lru_cache(maxsize=16_384)
def _address(url: str | None) -> str:
    parts = urlsplit(without_tracking(url))
    host = re.sub(r"^(www|m)\.", "", parts.netloc.lower())
    rest = f"?{parts.query}" * bool(parts.query) + f"#{parts.fragment}" * bool(parts.fragment)
    return f"{host}{parts.path.rstrip('/')}{rest}"


def _host(address: str) -> str:
    return re.split("[/?#]", address)[0]
