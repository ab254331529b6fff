"""The morning's news as data. The field names are the keys of `jobcrawl digest --json`."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Self
from urllib.parse import urlsplit

from jobcrawl.app.applications.rules.marks import NextDate, Stage
from jobcrawl.app.search.rules.criteria import Watch
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.jobs.age import JobAge, Label
from jobcrawl.domain.jobs.standing import Ending
from jobcrawl.domain.postings.held_values import Stake
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.domain.sources.state import State

SECTIONS = ("closing", "new", "changed", "reopened", "gone")
"""The fields of a Digest that hold the jobs which watches bring up, in order."""
BACK_IN_VIEW = "back_in_view"
"""Old jobs that the reader has not heard of. They are in `new`, but are not called so."""
OWN = "own"
"""The field that holds the jobs which the user is pursuing."""

OFFLINE_KEY = State.OFFLINE.value
_GRAVEST_FIRST = (
    State.BROKEN,
    State.RECOVERED,
    State.HELD,
    State.FAILING,
    State.DETAILS_FAILING,
    State.FIELD_LOST,
    State.REPAIRED,
    State.UNMATCHED,
)

_AT_HAND = timedelta(days=7)
_MOST_APART = 3


class News(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    REOPENED = "reopened"
    GONE = "gone"


@dataclass(frozen=True)
class LeftJob:
    job_id: int
    title: str
    url: str | None


@dataclass(frozen=True)
class Trouble:
    kind: State
    source_id: int
    platform: str
    label: str
    detail: str | None
    name: str
    cause: str | None = None
    """The detail without its advice."""
    is_holding: bool = False
    stand_in: str | None = None
    """The job board on which the employer is followed meanwhile."""
    offered_platform: str | None = None
    move_command: str | None = None
    stake: Stake | None = None
    """What a hold affects."""
    left_on_board: Sequence[LeftJob] = ()
    """On recovery, the jobs that only the stand-in told of, which nobody reads now."""

    @property
    def needs_decision(self) -> bool:
        return self.is_holding or bool(self.offered_platform)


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
    """No posting of it is known to be up. This alone is no key."""

    @property
    def is_back_in_view(self) -> bool:
        return self.news is News.NEW and Label.BACK_IN_VIEW in self.labels

    def with_background(self, background: JobAge, today: date) -> Self:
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

    def as_record(self) -> dict[str, object]:
        return asdict(
            self, dict_factory=lambda pairs: {k: v for k, v in pairs if k != "is_taken_down"}
        )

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


def standing_troubles(
    sources: Sequence[JobSource], idle: Iterable[Watch], known: Collection[str]
) -> list[str]:
    """Keys for a reader to remember, so that each trouble is told once while it lasts."""
    keys = [key for source in sources for _, key in _standing(source)]
    keys += [key for source in sources for key in help_keys(source)]
    # A failure or a hold does not show that a repair is over.
    unsure = (s for s in sources if s.is_holding() or s.health.abnormal_days or s.last_failure)
    keys += [key for source in unsure if (key := repaired_key(source.id)) in known]
    return [*keys, *map(idle_key, idle), *([OFFLINE_KEY] if offline_names(sources) else [])]


def offline_names(sources: Sequence[JobSource]) -> list[str]:
    """A stand-in goes by the source that it stands in for."""
    unreached = {each.stands_in_for or each.id for each in sources if each.offline_since}
    return [source.name for source in sources if source.id in unreached]


def idle_key(watch: Watch) -> str:
    return f"watch {watch.id}:{watch.criteria['source_id']}"


def repaired_key(source_id: int) -> str:
    return f"{source_id}:{State.REPAIRED}"


def unmatched_key(source_id: int) -> str:
    return f"{source_id}:{State.UNMATCHED}"


def broken_key(source_id: int, episode: int) -> str:
    return f"{source_id}:{State.BROKEN}:{episode}"


def help_keys(source: JobSource, by: datetime | None = None) -> list[str]:
    """For a stand-in and for the offer of a new address, if they had come by that moment."""
    offer = source.looked_at if source.offered_platform else None
    came = {"stand-in": source.stood_in_at, f"{source.offered_platform}": offer}
    return [f"{source.id}:{what}" for what, at in came.items() if at and at <= (by or at)]


def troubles_to_tell(
    sources: Sequence[JobSource], known: Collection[str], partly_read: Iterable[Trouble]
) -> list[Trouble]:
    """The gravest first. A source has one at most, besides what is read of it only in part."""
    troubles = []
    stand_ins = {source.stands_in_for: source.platform for source in sources}
    for source in sources:
        kinds = [kind for kind, key in _standing(source) if key not in known]
        was_broken = any(key.startswith(f"{source.id}:{State.BROKEN}:") for key in known)
        had_stand_in = f"{source.id}:stand-in" in known and not source.stood_in_at
        if (was_broken or had_stand_in) and not source.health.broken:
            kinds.append(State.RECOVERED)
        if any(key not in known for key in help_keys(source)):
            kinds += [kind for kind, _ in _standing(source)]
        if kinds:
            troubles.append(
                replace(
                    _trouble(kinds[0], source),
                    stand_in=stand_ins.get(source.id),
                    offered_platform=source.offered_platform,
                    move_command=source.move_command,
                )
            )
    troubles += (each for each in partly_read if partly_read_key(each) not in known)
    return sorted(troubles, key=lambda trouble: _GRAVEST_FIRST.index(trouble.kind))


def partly_read_key(trouble: Trouble) -> str:
    field = Cause.of(trouble.cause or "").values.get("fields", "")
    return f"{trouble.source_id}:{trouble.kind}:{field}"


def _trouble(kind: State, source: JobSource) -> Trouble:
    about = (kind, source.id, source.platform, source.label)
    if kind is State.RECOVERED:
        return Trouble(*about, None, source.name)
    if kind is State.UNMATCHED:
        cause = Cause("unmatched", name=source.typed_name)
        return Trouble(*about, cause, source.name, cause)
    is_holding = source.is_holding()
    return Trouble(*about, _detail(source), source.name, source.last_error, is_holding)


def _standing(source: JobSource) -> Iterator[tuple[State, str]]:
    if source.moved_to:
        yield State.HELD, f"{source.id}:{State.HELD}:{source.moved_to}"
        return
    if source.health.broken:
        yield State.BROKEN, broken_key(source.id, source.health.failure_episode)
    if source.guard.is_holding():
        yield State.HELD, f"{source.id}:{State.HELD}"
    elif source.changes.is_holding():
        yield State.HELD, f"{source.id}:{State.HELD}:changes"
    coverage = source.last_coverage
    if coverage and not Coverage(coverage).is_normal and not source.health.broken:
        yield State.FAILING, f"{source.id}:{State.FAILING}"
    if source.is_repaired():
        yield State.REPAIRED, repaired_key(source.id)
    if source.unmatched_since:
        yield State.UNMATCHED, unmatched_key(source.id)


def _detail(source: JobSource) -> str | None:
    if not source.is_holding():
        return source.last_error
    proviso = "they are really gone" if source.guard.is_holding() else "that is right"
    return f"{source.last_error}; if {proviso}, run: jobcrawl source accept {source.id}"


def page_sections(news: Digest, present: Digest) -> dict[str, list[Entry]]:
    """Every job that closes soon, warned of or not. One that is news too is in both sections."""
    sections = {name: list(entries) for name, entries in news.as_shown().items()}
    for entry in news.closing:
        if entry.news:
            sections[BACK_IN_VIEW if entry.is_back_in_view else entry.news].append(entry)
    return sections | {"closing": present.closing}


def own_at_hand(news: Digest, present: Digest) -> list[Entry]:
    """The user's jobs with a date in the coming week, then the others that there is news of."""

    def is_at_hand(entry: Entry) -> bool:
        dates = (entry.next_at, entry.deadline_at if entry.stage == Stage.SAVED else None)
        return any(at and present.date <= at.date() <= present.date + _AT_HAND for at in dates)

    told = {entry.job_id: entry for entry in news.own if entry.news}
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
