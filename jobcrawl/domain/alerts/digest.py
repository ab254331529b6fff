"""The morning's news as data. The field names are the keys of `jobcrawl digest --json`."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum

CLOSING_DAYS = 3
SECTIONS = {
    "closing": f"Closing within {CLOSING_DAYS} days",
    "new": "New",
    "changed": "Changed",
    "reopened": "Reopened",
    "gone": "Gone",
}
"""The fields of a Digest that hold jobs, in order, with their headings."""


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


@dataclass(frozen=True)
class Trouble:
    kind: TroubleKind
    source_id: int
    platform: str
    label: str
    detail: str | None
    name: str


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
    restricted: bool
    source: Whereabouts
    also_on: list[Whereabouts]
    changes: list[Change]
    ending: Ending | None


@dataclass(kw_only=True)
class Digest:
    date: date
    sources: int
    """Those that are not disabled; `collected` and `broken` count among them."""
    collected: int
    broken: int
    trouble: list[Trouble] = field(default_factory=list)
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

    def is_quiet(self) -> bool:
        return not (self.trouble or self.newly_matched or any(map(self.section, SECTIONS)))
