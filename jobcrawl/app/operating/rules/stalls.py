"""Whether the schedule has stalled: for `status`, /healthz, the gauges and the heartbeat.

It is told from the queue, so that it holds whether `up`, `serve`, `tick` or `run` does the work.
A schedule that tries and fails, as on a machine that is offline, has not stalled.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from jobcrawl.domain.sources.health import LONGEST_SILENCE, LONGEST_WAIT
from jobcrawl.domain.sources.source import JobSource


class QueueTimes(NamedTuple):
    last_activity: datetime | None
    due_since: datetime | None
    running_since: datetime | None
    staged_since: datetime | None


class Stall(NamedTuple):
    what: str
    """It names no source and no time, so anyone may be told."""
    since: datetime


def stall_of(
    queue: QueueTimes,
    sources: Sequence[JobSource],
    now: datetime,
    daily_hour: int,
    attempt_budget: timedelta,
) -> Stall | None:
    is_owed = _is_a_day_owed(queue.last_activity, sources, now, daily_hour)
    for since, limit, what in (
        (queue.last_activity if is_owed else None, LONGEST_SILENCE, "nothing has run"),
        (queue.due_since, LONGEST_WAIT, "a run has waited for a crawl"),
        (queue.running_since, attempt_budget + LONGEST_WAIT, "a crawl has not been heard from"),
        (queue.staged_since, LONGEST_WAIT, "a run has waited for integrate"),
    ):
        if since and now - since > limit:
            return Stall(what, since)
    return None


def _is_a_day_owed(
    last: datetime | None, sources: Sequence[JobSource], now: datetime, daily_hour: int
) -> bool:
    """A long silence may be right: after a run in the small hours, or among parked sources."""
    day = (now - timedelta(hours=daily_hour) - LONGEST_WAIT).date()
    return last is not None and last.date() < day and any(each.is_due(day) for each in sources)
