"""The morning's news as data. The field names are the keys of `jobcrawl digest --json`."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum
from typing import Self

from jobcrawl.domain.marks.marks import NextDate
from jobcrawl.domain.postings.background import Background, Label

CLOSING_DAYS = 3
SECTIONS = ("closing", "new", "changed", "reopened", "gone")
"""The fields of a Digest that hold the jobs which watches bring up, in order."""
BACK_IN_VIEW = "back_in_view"
"""Old jobs that the reader has not heard of. They are in `new`, but are not called so."""
OWN = "own"
"""The field that holds the jobs which the user is pursuing."""


class News(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    REOPENED = "reopened"
    GONE = "gone"


class Ending(StrEnum):
    """How a job went, the most telling first."""

    SOURCE_CLOSED = "source_closed"
    DEADLINE_PASSED = "deadline_passed"
    LEFT_COMPANY_SITE = "left_company_site"
    LEFT_SEARCH = "left_search"
    STALE = "stale"


class TroubleKind(StrEnum):
    BROKEN = "broken"
    RECOVERED = "recovered"
    HELD = "held"
    FAILING = "failing"
    UNMATCHED = "unmatched"


@dataclass(frozen=True)
class Trouble:
    kind: TroubleKind
    source_id: int
    platform: str
    label: str
    detail: str | None
    name: str
    cause: str | None = None
    """The detail without its advice."""
    is_holding: bool = False


@dataclass(frozen=True, kw_only=True)
class Opening:
    """What is open already when a watch or a source is added."""

    name: str
    watch_id: int | None = None
    source_id: int | None = None
    open: int
    matching: int | None = None
    """Of a source's jobs, those that meet a watch. None while there is no watch."""
    url: str | None
    url_is_one_job: bool


@dataclass(frozen=True)
class Change:
    """`old` and `new` are None for the body and the tags, whose old text is not kept."""

    field: str
    old: str | None
    new: str | None


@dataclass(frozen=True)
class Whereabouts:
    posting_id: int | None
    source_id: int
    platform: str
    label: str
    url: str | None


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One job. Under `closing`, `news` says what else has happened to it, if anything."""

    job_id: int | None
    news: News | None
    company: str | None
    title: str
    location: str | None
    deadline_at: datetime | None
    deadline_day_only: bool
    deadline_unconfirmed: bool = False
    """It has passed, but could not be read again: the job may still be open."""
    restricted: bool
    source: Whereabouts
    also_on: list[Whereabouts]
    changes: list[Change]
    ending: Ending | None
    stage: str | None = None
    days_left: int | None = None
    """Set where this is a reminder of the deadline, as `next_at` is for one of the next date."""
    next_at: datetime | None = None
    next_day_only: bool = False
    next_what: str | None = None
    age_days: int | None = None
    labels: list[Label] = field(default_factory=list)
    background: Background | None = None
    """The evidence for both."""

    @property
    def is_back_in_view(self) -> bool:
        return self.news is News.NEW and Label.BACK_IN_VIEW in self.labels

    def with_background(self, background: Background, today: date) -> Self:
        age, labels = background.age(today), background.labels(today)
        return replace(self, age_days=age, labels=labels, background=background)

    def with_next(self, coming: NextDate | None) -> Self:
        if coming is None:
            return self
        return replace(
            self, next_at=coming.at, next_day_only=coming.day_only, next_what=coming.what
        )


@dataclass(kw_only=True)
class Digest:
    date: date
    sources: int
    """Those that are not disabled; `collected` and `broken` count among them."""
    collected: int
    broken: int
    own: list[Entry] = field(default_factory=list)
    trouble: list[Trouble] = field(default_factory=list)
    offline: list[str] = field(default_factory=list)
    """The names of the sources that were not reached, where this machine may be offline."""
    idle_watches: list[str] = field(default_factory=list)
    """Those whose source was removed."""
    openings: list[Opening] = field(default_factory=list)
    closing: list[Entry] = field(default_factory=list)
    new: list[Entry] = field(default_factory=list)
    changed: list[Entry] = field(default_factory=list)
    reopened: list[Entry] = field(default_factory=list)
    gone: list[Entry] = field(default_factory=list)
    newly_matched: int = 0
    """Older jobs that meet a watch only now that jobcrawl reads them better."""

    def section(self, name: str) -> list[Entry]:
        entries: list[Entry] = getattr(self, name)
        return entries

    def as_shown(self) -> dict[str, list[Entry]]:
        """The sections under their headings, in order."""
        shown = {}
        for name in SECTIONS:
            shown[name] = self.section(name)
            if name == "new":
                shown[name] = [each for each in self.new if not each.is_back_in_view]
                shown[BACK_IN_VIEW] = [each for each in self.new if each.is_back_in_view]
        return shown

    def count_alerts(self) -> int:
        return len(self.trouble) + bool(self.offline) + len(self.idle_watches)

    def is_quiet(self) -> bool:
        lists = (self.own, self.openings, *map(self.section, SECTIONS))
        return not (self.newly_matched or self.count_alerts() or any(lists))
