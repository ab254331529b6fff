"""The one state that a source is in, when it is next collected, and what a person can do."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.crawl.failures import FailureKind
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.sources.runs import WAITING, RunState
from jobcrawl.domain.sources.source import JobSource

_A_TURN = timedelta(minutes=10)
"""For so long a queued run is taken to be about to start."""


class State(StrEnum):
    """Those that call for a person come first."""

    PARKED = auto()
    HELD = auto()
    SET_ASIDE = auto()
    BROKEN = auto()
    FAILING = auto()
    OFFLINE = auto()
    DETAILS_FAILING = auto()
    FIELD_LOST = auto()
    REPAIRED = auto()
    TRUNCATED = auto()
    UNMATCHED = auto()
    COLLECTING = auto()
    WAITING = auto()
    RECOVERED = auto()
    """Working, to a reader who was told that it was broken."""
    WORKING = auto()
    MOVED = auto()
    DISABLED = auto()

    @property
    def rank(self) -> int:
        return list(State).index(self)


class Remedy(StrEnum):
    COLLECT = auto()
    ACCEPT = auto()
    ENABLE = auto()
    DISABLE = auto()
    PERMIT = auto()
    ALLOW_HOST = auto()
    MOVE = auto()


class LatestRun(NamedTuple):
    state: str
    not_before: datetime


@dataclass(frozen=True)
class Condition:
    state: State
    next_try: datetime | None = None
    """None while it is under way, and once it is disabled or has moved."""
    remedy: Remedy | None = None
    is_overdue: bool = False
    """That time has come and nothing has taken it up: no schedule may be running."""

    @property
    def is_under_way(self) -> bool:
        return self.next_try is None and self.state in (State.COLLECTING, State.WAITING)

    @property
    def is_trouble(self) -> bool:
        """The source's own: being offline is this machine's."""
        return self.state.rank < State.REPAIRED.rank and self.state is not State.OFFLINE


def fault_of(source: JobSource, *, is_set_aside: bool) -> State | None:
    """The gravest thing that its latest results show."""
    if source.parked_on:
        return State.PARKED
    if source.is_holding() and not source.last_failure:
        return State.HELD
    if is_set_aside:
        return State.SET_ASIDE
    if source.health.broken:
        return State.BROKEN
    if source.is_repaired():
        return State.REPAIRED
    if source.last_coverage == Coverage.TRUNCATED:
        return State.TRUNCATED
    if source.last_coverage and not Coverage(source.last_coverage).is_normal:
        return State.FAILING
    return State.UNMATCHED if source.unmatched_since else None


def condition_of(
    source: JobSource,
    faults: Collection[State],
    run: LatestRun | None,
    now: datetime,
    daily_hour: int,
) -> Condition:
    if source.moved_to and source.guard.is_holding():
        return Condition(State.HELD, remedy=Remedy.ACCEPT)
    if source.moved_to:
        return Condition(State.MOVED)
    if not source.is_active():
        return Condition(State.DISABLED, remedy=Remedy.ENABLE)
    if run and run.state in (RunState.RUNNING, RunState.STAGED):
        return Condition(State.COLLECTING)
    if run and run.state == RunState.QUEUED and now - _A_TURN < run.not_before <= now:
        return Condition(State.WAITING)
    states = {*faults, State.WAITING if source.awaits_baseline() else State.WORKING}
    if run and run.state == RunState.RETRYING:
        states.add(State.FAILING)
    if source.offline_since:
        states.add(State.OFFLINE)
    state = min(states, key=lambda each: each.rank)
    next_try = _next_try(source, run, now, daily_hour)
    return Condition(state, next_try, _remedy(source, state, run), is_overdue=next_try <= now)


def _next_try(source: JobSource, run: LatestRun | None, now: datetime, daily_hour: int) -> datetime:
    if run and (run.state in WAITING or (run.state == RunState.FAILED and run.not_before > now)):
        return run.not_before
    day = now.date() + timedelta(days=1 if run else 0)
    while not source.is_due(day):
        day += timedelta(days=1)
    return datetime.combine(day, time(daily_hour), now.tzinfo)


def _remedy(source: JobSource, state: State, run: LatestRun | None) -> Remedy | None:
    if state is State.HELD:
        return Remedy.ACCEPT
    if source.offered_platform:
        return Remedy.MOVE
    if source.last_failure == FailureKind.FORBIDDEN:
        return Remedy.PERMIT
    if source.last_failure == FailureKind.BLOCKED:
        return Remedy.DISABLE
    if source.last_error and Cause.of(source.last_error).code == "redirect_to_own_domain":
        return Remedy.ALLOW_HOST
    # A source is collected once a day.
    return None if run and run.state == RunState.SUCCEEDED else Remedy.COLLECT
