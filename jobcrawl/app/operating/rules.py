"""What is old enough to archive."""

from datetime import datetime, timedelta
from typing import NamedTuple

from jobcrawl.domain.errors import InputError

_FIRST_YEAR = 2000
# A digest that is still owed shows old values from the revisions.
_HISTORY_KEPT = timedelta(days=30)
# Sites bring an id back months later, and only a posting that is still here can reopen.
_CLOSED_KEPT = timedelta(days=180)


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
