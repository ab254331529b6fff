"""Asking a posting's own address whether it is open, before its absence from a list closes it."""

from datetime import date, timedelta
from typing import NamedTuple

LONGEST_UNLISTED = timedelta(days=7)
"""One that has left a search for good may stay open on its site, and must still go one day."""


class Doubted(NamedTuple):
    """An open posting that one more miss would close."""

    source_job_id: str
    url: str


def may_stay_unlisted(first_missed_on: date | None, today: date) -> bool:
    """Counted from the first miss: a hold, or a list of changes only, shows no absence."""
    return first_missed_on is None or today - first_missed_on < LONGEST_UNLISTED
