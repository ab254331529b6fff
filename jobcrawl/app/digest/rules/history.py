"""One posting as a reader of digests knows it: what they believe, and what has happened since."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from enum import StrEnum
from functools import cached_property

from jobcrawl.app.digest.rules.digest import Change
from jobcrawl.domain.jobs.standing import Listed
from jobcrawl.domain.postings.content import (
    TEXT_NOT_KEPT,
    TRACKED_FIELDS,
    PostingContent,
    difference,
)
from jobcrawl.domain.postings.posting import STALE_AFTER, EventType, JobPosting

_ECHO = timedelta(days=7)
"""For so long, a change on one copy that another has shown already is the same change."""


class Belief(StrEnum):
    """What a reader holds of a job. Where its copies differ, the first of these wins."""

    OPEN = "open"
    GONE = "gone"
    MISSED_CLOSURE = "missed_closure"
    """It had closed before the reader's first digest."""
    UNHEARD = "unheard"


@dataclass(frozen=True)
class Told:
    belief: Belief
    warned_for: date | None = None


@dataclass(frozen=True)
class Bookmark:
    """Where a reader's last digest ended."""

    event_id: int
    match_id: int
    read_at: datetime
    has_ledger: bool
    """A channel records what it was told. Anyone else is taken to have read all earlier digests."""
    watch_id: int = 0

    @property
    def stale_since(self) -> datetime:
        """Postings last seen after this may not have been marked stale yet at `read_at`."""
        sweep_lag = timedelta(days=1) if self.has_ledger else timedelta(hours=1)
        return self.read_at - STALE_AFTER - sweep_lag


@dataclass(frozen=True)
class PastEvent:
    event_id: int
    type: str
    run_date: date
    baseline: bool
    fields: Sequence[str]
    before: PostingContent | None
    body_deadline_before: datetime | None = None


@dataclass(kw_only=True, eq=False)
class PostingHistory(Listed):
    bookmark: Bookmark
    is_wanted: bool
    """It meets a watch now, or there is none, or the user entered it by hand. Never if hidden."""
    matched_late: bool
    """It first met one after the bookmark."""
    told: Told | None
    history: list[PastEvent] = field(default_factory=list)
    marked_on: date | None = None
    """When the user marked its job, and so had read it."""

    @cached_property
    def recent(self) -> list[PastEvent]:
        return [each for each in self.history if each.event_id > self.bookmark.event_id]

    @cached_property
    def arrival(self) -> PastEvent | None:
        """Its discovery, if that came after the bookmark."""
        return next((each for each in self.recent if each.type == EventType.DISCOVERED), None)

    def has_recently(self, kind: EventType) -> bool:
        return any(each.type == kind for each in self.recent)

    def belief(self) -> Belief:
        """From the ledger, or failing that from how it stood at the bookmark."""
        if self.posting.manual and self.recent and self.recent[-1].baseline:
            return Belief.OPEN if self.posting.is_open() else Belief.GONE  # The user did it.
        if self.posting.manual and not (self.history or self.posting.is_open()):
            return Belief.GONE  # It was over when the user entered it.
        if self.told:
            return self.told.belief
        if not self.is_wanted or self.matched_late or not self._was_ever_open():
            return Belief.UNHEARD
        if self.arrival:
            return Belief.OPEN if self.arrival.baseline else Belief.UNHEARD
        if self._was_live():
            return Belief.OPEN
        return Belief.MISSED_CLOSURE if self.bookmark.has_ledger else Belief.GONE

    def _was_ever_open(self) -> bool:
        """One first seen closed has no discovery, so its reopening is the first anyone hears."""
        if not self.history:
            return self.posting.is_open()
        first = self.history[0]
        if self._found_over_at() and not self.marked_on:
            return False
        return not (first.type == EventType.REOPENED and first in self.recent)

    def _found_over_at(self) -> datetime | None:
        """Where its list was stored first, and its detail then showed that it was over."""
        posting = self.posting
        was_over = posting.content.detail_read_at and posting.closed_at == posting.first_seen_at
        return self.source.details_read_at if was_over else None

    def shown_open_until(self) -> datetime:
        """Of one that has ended. A closure that a first detail reveals is dated back."""
        return max(self.ended_at, self._found_over_at() or self.ended_at)

    def _was_live(self) -> bool:
        posting, disabled_at = self.posting, self.source.disabled_at
        if disabled_at and disabled_at < self.bookmark.read_at and not self.source.stands_in_for:
            return False
        # What a stand-in left undated turned stale, though closing it has wiped that mark.
        may_be_stale = posting.stale or (self.source.stands_in_for and not posting.due.at)
        if may_be_stale and posting.last_seen_at <= self.bookmark.stale_since:
            return False
        earlier = [each for each in self.history if each.event_id <= self.bookmark.event_id]
        return not earlier or earlier[-1].type != EventType.CLOSED


def changes_of(copies: Sequence[PostingHistory]) -> list[Change]:
    found: dict[tuple[str, object], Change] = {}
    for copy in copies:
        now = copy.posting.content
        for name, day, before in _altered(copy):
            if (values := difference(name, before, now)) and not _is_echo(name, day, copy, copies):
                found.setdefault((name, _gist(name, copy.posting)), Change(name, *values))
    return list(found.values())


def _altered(copy: PostingHistory) -> Iterator[tuple[str, date, PostingContent]]:
    """Each field that was changed since the bookmark, with the posting as it was until then."""
    if not copy.is_live():
        return
    recent = copy.recent
    if copy.arrival and not copy.arrival.baseline:  # No digest has shown it as it was before.
        recent = [each for each in recent if copy.marked_on and each.run_date > copy.marked_on]
    seen: set[str] = set()
    for happening in recent:
        if happening.before and not happening.baseline and happening.type != EventType.REPOSTED:
            for name in happening.fields:
                if name not in seen:
                    yield name, happening.run_date, happening.before
            seen.update(happening.fields)


def _is_echo(name: str, day: date, copy: PostingHistory, copies: Sequence[PostingHistory]) -> bool:
    return any(
        earlier.type == EventType.CHANGED
        and name in earlier.fields
        and earlier not in other.recent
        and day - earlier.run_date <= _ECHO
        for other in copies
        if other is not copy and _gist(name, other.posting) == _gist(name, copy.posting)
        for earlier in other.history
    )


def _gist(name: str, posting: JobPosting) -> object:
    """A field's value, loosely enough for two sites to agree on it."""
    content = posting.content
    if name in TEXT_NOT_KEPT:
        return None
    if name == "deadline":
        return content.deadline_at and content.deadline_at.date()
    if name == "location" and posting.facts.places:
        return tuple(posting.facts.places)
    return repr(TRACKED_FIELDS[name].meaning(content))
