"""The rules of the run queue."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import IntEnum, StrEnum

from jobcrawl.domain.crawl.assignment import Pause
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.crawl.evidence import KeptReply
from jobcrawl.domain.crawl.failures import CollectionError, FailureKind, Throttled
from jobcrawl.domain.crawl.list_cache import CachedList
from jobcrawl.domain.crawl.liveness import Answers
from jobcrawl.domain.sources.source import JobSource

_BACK_OFF = (timedelta(minutes=5), timedelta(minutes=30))
ATTEMPTS_A_RUN = len(_BACK_OFF) + 1
_LATE_TRIES_EVERY = timedelta(hours=3)
OFFLINE_PAUSE = timedelta(minutes=5)
INTEGRATE_TRIES = 3
_LONGEST_WAIT_FOR_LISTS = timedelta(seconds=20)
LONGEST_PAUSE = timedelta(days=7)
"""A Retry-After beyond this is taken for a mistake, and the site is asked again then."""


class RunState(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    RETRYING = "retrying"
    STAGED = "staged"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    EXPIRED = "expired"
    CANCELLED = "cancelled"
    SET_ASIDE = "set_aside"


WAITING = (RunState.QUEUED, RunState.RETRYING)
COLLECTING_OR_COLLECTED = (RunState.RUNNING, RunState.STAGED, RunState.SUCCEEDED)


class Priority(IntEnum):
    """Lower goes first."""

    NEVER_COLLECTED = 1
    FAILED_LAST_TIME = 2
    ROUTINE = 3
    AWAITS_DETAILS = 4
    """Its first list has been stored without them."""
    MET_A_BLOCK = 5
    """Last, so that one tenant's block cannot starve the others on its host."""


def priority_of(source: JobSource) -> Priority:
    if source.last_failure == FailureKind.BLOCKED:
        return Priority.MET_A_BLOCK
    if source.awaits_baseline():
        return Priority.NEVER_COLLECTED
    if source.last_failure and FailureKind(source.last_failure).may_pass:
        return Priority.FAILED_LAST_TIME
    return Priority.ROUTINE


def most_details_with_list(first_runs: float, delay: float) -> float:
    """With more, a source's first list is stored at once, and a second attempt reads the details.

    `first_runs` are those that share a line to the site, in which requests go `delay` apart.
    """
    return _LONGEST_WAIT_FOR_LISTS.total_seconds() / (first_runs * delay) if delay else math.inf


def is_time_for(
    source: JobSource, now: datetime, daily_hour: int, *, tried_yesterday: bool
) -> bool:
    """Whether the schedule gives the source today's run now. A missed day waits for no hour."""
    missed_a_day = not tried_yesterday and not source.parked_on
    return source.is_due(now.date()) and (now.hour >= daily_hour or missed_a_day)


def next_attempt_at(error: CollectionError, attempts_left: int, now: datetime) -> datetime | None:
    """When a failed run is tried again, or None when its day is over."""
    if not error.kind.may_pass:
        return None
    retry_at = now + (_BACK_OFF[-attempts_left] if attempts_left else _LATE_TRIES_EVERY)
    if isinstance(error, Throttled) and error.until:
        retry_at = max(retry_at, error.until.astimezone(now.tzinfo))
    return retry_at if attempts_left or retry_at.date() == now.date() else None


def seems_offline(
    source: JobSource, error: CollectionError, others: Sequence[JobSource], now: datetime
) -> bool:
    """Whether a failure may be this machine's own.

    jobcrawl asks no third party whether it is online. A site is to blame at its second failure if
    another has been read since the first, or has been read today and no other is out of reach. It
    stays so until it answers.
    """
    if error.kind is not FailureKind.UNREACHABLE or source.last_failure == error.kind:
        return False
    last_read_at = max(
        (each.last_success_at for each in others if each.last_success_at), default=None
    )
    if not (source.offline_since and last_read_at):
        return True
    is_alone = last_read_at.date() == now.date() and not any(each.offline_since for each in others)
    return not (is_alone or last_read_at > source.offline_since)


def pause_after(error: CollectionError, now: datetime, end_of_day: datetime) -> datetime | None:
    """Until when a host is left alone after a list page failed this way."""
    if error.kind is FailureKind.BLOCKED:
        return end_of_day
    if isinstance(error, Throttled):
        return throttled_until(error.until, now)
    return None


def throttled_until(asked: datetime | None, now: datetime) -> datetime:
    """Until when a host that asked us to slow down is left alone."""
    return asked or now + _BACK_OFF[0]


@dataclass
class AttemptResult:
    """What one attempt at a source came to."""

    coverage: Coverage
    caveat: str | None = None
    failure: CollectionError | None = None
    seen_ids: list[str] = field(default_factory=list)
    site_company: str | None = None
    rows_of_others: int = 0
    """Listed with the source's own, but of another employer."""
    publish_dates: dict[str, datetime] = field(default_factory=dict)
    """By id, of stored postings for which the date is worth telling."""
    answers: Answers = field(default_factory=Answers)
    unread_ids: list[str] = field(default_factory=list)
    """Listed in a row that could not be read, or whose deadline could not."""
    pauses: dict[str, Pause] = field(default_factory=dict)
    awaits_details: bool = False
    """They were all left to a second attempt, so that the list could be stored first."""
    reply: KeptReply | None = None
    cached_list: CachedList | None = None
    layout: str | None = None
    """For the next Assignment. None leaves the stored one."""
