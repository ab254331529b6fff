"""The morning's news as data. The field names are the keys of `jobcrawl digest --json`."""

from dataclasses import asdict, dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Self
from urllib.parse import urlsplit

from jobcrawl.app.applications.rules.marks import JobDate, Stage
from jobcrawl.app.digest.rules.troubles import Trouble
from jobcrawl.app.fit.rules.reasons import Fit
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.jobs.age import JobAge, Label
from jobcrawl.domain.jobs.standing import Ending
from jobcrawl.domain.sources.source import JobSource

SECTIONS = ("closing", "new", "changed", "reopened", "gone")
"""The fields of a Digest that hold the jobs which watches bring up, in order."""
BACK_IN_VIEW = "back_in_view"
"""Old jobs that the reader has not heard of. They are in `new`, but are not called so."""
OWN = "own"
"""The field that holds the jobs which the user is pursuing."""

_AT_HAND = timedelta(days=7)
_MOST_APART = 3
_NO_KEYS = ("is_taken_down", "news_on", "rank", "fit")


class News(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    REOPENED = "reopened"
    GONE = "gone"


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
    source_removed: bool = False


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
    dates: list[JobDate] = field(default_factory=list)
    """All that it reminds of. The three fields above are those of the first."""
    days_unanswered: int | None = None
    """Set where this is the reminder that an application has had no answer."""
    age_days: int | None = None
    labels: list[Label] = field(default_factory=list)
    background: JobAge | None = None
    """The evidence for both."""
    positions: list[str] = field(default_factory=list)
    """Of a posting that has several, those that meet a watch."""
    positions_machine_read: bool = False
    roles_not_stated: bool = False
    """It meets a watch as a general recruitment whose positions could not be read."""
    is_taken_down: bool = False
    """No posting of it is known to be up."""
    news_on: date | None = None
    """The day of its news, where that is known."""
    rank: int = 0
    """Its place among the new and the closing jobs, the best first."""
    fit: Fit | None = None
    """Of such a job, for a reader who has a profile."""

    @property
    def is_promising(self) -> bool:
        return bool(self.fit and self.fit.is_promising)

    @property
    def is_back_in_view(self) -> bool:
        return self.news is News.NEW and Label.BACK_IN_VIEW in self.labels

    def with_background(self, background: JobAge, today: date) -> Self:
        age, labels = background.age(today), background.labels(today)
        return replace(self, age_days=age, labels=labels, background=background)

    def with_dates(self, *dates: JobDate | None) -> Self:
        if not (given := [each for each in dates if each]):
            return self
        first = given[0]
        return replace(
            self, dates=given, next_at=first.at, next_day_only=first.day_only, next_what=first.what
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

    def as_record(self) -> dict[str, object]:
        return asdict(
            self, dict_factory=lambda pairs: {k: v for k, v in pairs if k not in _NO_KEYS}
        )

    def section(self, name: str) -> list[Entry]:
        entries: list[Entry] = getattr(self, name)
        return entries

    def new_jobs(self) -> list[Entry]:
        """With those that are told as closing."""
        return [each for each in (*self.closing, *self.new) if each.news is News.NEW]

    def as_shown(self) -> dict[str, list[Entry]]:
        """The sections under their headings, in order."""
        shown = {}
        for name in SECTIONS:
            shown[name] = self.section(name)
            if name == "new":
                shown[name] = [each for each in self.new if not each.is_back_in_view]
                shown[BACK_IN_VIEW] = [each for each in self.new if each.is_back_in_view]
        return shown

    def trouble_lines(self) -> list[list[Trouble]]:
        """Many sources of one site that have one cause share a line, as when that site is down."""
        alike: dict[object, list[Trouble]] = {}
        for each in self.trouble:
            cause = each.kind, each.platform, each.stand_in, Cause.of(each.cause or "").code
            alike.setdefault(each.source_id if each.needs_decision else cause, []).append(each)
        return [
            line
            for those in alike.values()
            for line in ([those] if len(those) > _MOST_APART else [[each] for each in those])
        ]

    def count_alerts(self) -> int:
        return len(self.trouble_lines()) + bool(self.offline) + len(self.idle_watches)

    def is_quiet(self) -> bool:
        lists = (self.own, self.openings, *map(self.section, SECTIONS))
        return not (self.newly_matched or self.count_alerts() or any(lists))


def page_sections(news: Digest, present: Digest) -> dict[str, list[Entry]]:
    """Every job that closes soon, warned of or not. One that is news too is in both sections."""
    sections = {name: list(entries) for name, entries in news.as_shown().items()}
    for entry in news.closing:
        if entry.news:
            sections[BACK_IN_VIEW if entry.is_back_in_view else entry.news].append(entry)
    for name in (News.NEW, BACK_IN_VIEW):
        sections[name].sort(key=lambda entry: entry.rank)
    return sections | {"closing": present.closing}


def own_at_hand(news: Digest, present: Digest) -> list[Entry]:
    """The user's jobs with a date in the coming week, then the others that there is news of."""

    def is_at_hand(entry: Entry) -> bool:
        dates = (entry.next_at, entry.deadline_at if entry.stage == Stage.SAVED else None)
        return any(at and present.date <= at.date() <= present.date + _AT_HAND for at in dates)

    told = {entry.job_id: entry for entry in news.own if entry.news or entry.days_unanswered}
    at_hand = {entry.job_id: entry for entry in present.own if is_at_hand(entry)}
    return list((at_hand | told).values())


def career_site(source: JobSource, posting_url: str) -> str | None:
    """Where a company lists its jobs, as far as the address of one of them shows."""
    parts = urlsplit(posting_url)
    if not source.slug or not parts.netloc:
        return None
    if source.base_url and posting_url.startswith(source.base_url):
        return source.base_url
    segments = parts.path.casefold().split("/")
    depth = segments.index(slug) if (slug := source.slug.casefold()) in segments else 0
    if not depth and slug not in parts.netloc.split("."):
        return None
    return f"{parts.scheme}://{parts.netloc}" + "/".join(parts.path.split("/")[: depth + 1])
