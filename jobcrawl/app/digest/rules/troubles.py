"""The sources' troubles, and the keys by which a reader is told of each once while it lasts."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from jobcrawl.app.search.rules.criteria import Watch
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.postings.held_values import Stake
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.domain.sources.state import State, fault_of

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


def is_broken(source: JobSource) -> bool:
    """A long hold breaks a source's health too, but that source is still read."""
    return fault_of(source, is_set_aside=False) is not State.HELD and source.health.broken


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
    if kind is State.BROKEN and not is_broken(source):
        about = (State.HELD, *about[1:])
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
