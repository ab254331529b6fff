"""What is old enough to archive."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta
from typing import NamedTuple

from jobcrawl.domain.errors import InputError

_FIRST_YEAR = 2000
# A digest that is still owed shows old values from the revisions.
_HISTORY_KEPT = timedelta(days=30)
# Sites bring an id back months later, and only a posting that is still here can reopen.
_CLOSED_KEPT = timedelta(days=180)
# Insights shows 52 weeks, and needs some runs before them to know that a source was followed.
_KEPT_BY_THE_SCHEDULE = timedelta(days=400)


class Cutoffs(NamedTuple):
    history: datetime
    """For runs and revisions."""
    postings: datetime
    """A posting must have been both closed and unseen since before this."""


def cutoffs(before_year: int, now: datetime) -> Cutoffs:
    if not _FIRST_YEAR <= before_year <= now.year:
        raise InputError(f"--before takes a year from {_FIRST_YEAR} to {now.year}")
    new_year = datetime(before_year, 1, 1, tzinfo=now.tzinfo)
    return Cutoffs(min(new_year, now - _HISTORY_KEPT), min(new_year, now - _CLOSED_KEPT))


def daily_cutoffs(now: datetime, digests_read_at: Iterable[datetime]) -> Cutoffs:
    """Nobody has asked, so nothing goes that a channel has yet to be told, however old."""
    owed = (each - _HISTORY_KEPT for each in digests_read_at)
    day = min([now - _KEPT_BY_THE_SCHEDULE, *owed]).date()
    midnight = datetime.combine(day, time.min, now.tzinfo)
    return Cutoffs(midnight, midnight)
