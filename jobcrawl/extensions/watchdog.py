"""The last resort against a crawl that hangs while it holds its platform's lock."""

import faulthandler
from datetime import timedelta

from scrapy.settings import BaseSettings

from jobcrawl import config

_STDERR = 2
_GRACE_SECONDS = 300
_LONGEST_PATIENCE = timedelta(days=7)


class Watchdog:
    """Prints every thread's stack and ends the process, unless it is reset in time.

    The attempt's budget stops a slow site, but needs a reactor that turns. This timer runs in C,
    so it fires even when a regular expression or a parser never gives the interpreter back. For
    the same reason it can crash on a stack that is moving, which ends the process just as well.
    """

    def __init__(self, settings: BaseSettings) -> None:
        grace = timedelta(seconds=settings.getfloat("JOBCRAWL_WATCHDOG_GRACE", _GRACE_SECONDS))
        self.patience = min(config.attempt_budget() + grace, _LONGEST_PATIENCE)

    def reset(self) -> None:
        faulthandler.dump_traceback_later(self.patience.total_seconds(), exit=True, file=_STDERR)

    def stop(self) -> None:
        faulthandler.cancel_dump_traceback_later()
