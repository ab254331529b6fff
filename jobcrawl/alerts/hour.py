"""The hour at which the daily digest goes out."""

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.domain.errors import InputError, SetupError
from jobcrawl.i18n import _
from jobcrawl.store import preferences

_NAME = "digest_hour"


def get(db: Connection) -> float:
    """The one chosen in the browser; else JOBCRAWL_DIGEST_HOUR; else 8.

    It is never before the day's collection, whose news it brings.
    """
    hour = config.number("DIGEST_HOUR", 8)
    if hour >= 24:
        raise SetupError("JOBCRAWL_DIGEST_HOUR must be an hour of the day, from 0 to 23")
    return max(float(preferences.get(db, _NAME) or hour), config.daily_hour())


def choose(db: Connection, hour: int | None) -> None:
    """Within writing(). None goes back to the variable."""
    if hour is not None and hour not in range(24):
        raise InputError(_("give an hour from 0 to 23"))
    preferences.put(db, _NAME, None if hour is None else str(hour))
