"""Telling a monitor that the day's collection is in. A machine that is off can say nothing, so
it is the monitor that reports the silence."""

import logging
from datetime import datetime, timedelta
from queue import Empty, SimpleQueue
from threading import Thread

import requests

from jobcrawl import config
from jobcrawl.app.operating.service import status
from jobcrawl.app.operating.service.chores import Chore
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.store import database, runs, sources

_CHORE = Chore("heartbeat", retry_after=timedelta(minutes=15))
_PATIENCE_SECONDS = 10


def send_daily(now: datetime) -> None:
    """Call this every round. A failure is raised, without the address."""
    if (url := config.heartbeat_url()) and _CHORE.is_due(now) and _is_collected(now):
        _CHORE.do(now, lambda: _ping(url))


def _is_collected(now: datetime) -> bool:
    """A source that fails has its own alert, so one that was read is enough."""
    if now.hour < config.daily_hour():
        return False  # A source added in the night is not the day's collection.
    with database.reading() as db:
        has_one = any(each.was_read_on(now.date()) for each in sources.active(db))
        return has_one and not runs.under_way(db, now) and not status.stall(db, now)


def _ping(url: str) -> None:
    """In a thread, since a timeout bounds neither a name's look-up nor a reply that drips."""
    faults: SimpleQueue[str | None] = SimpleQueue()
    Thread(target=lambda: faults.put(_fault_of(url)), daemon=True).start()
    try:
        fault = faults.get(timeout=_PATIENCE_SECONDS)
    except Empty:
        fault = "did not answer in time"
    if fault:
        raise JobcrawlError(f"the heartbeat failed: JOBCRAWL_HEARTBEAT_URL {fault}")


def _fault_of(url: str) -> str | None:
    # It warns of a malformed reply with the whole address.
    logging.getLogger("urllib3.connection").setLevel(logging.ERROR)
    try:
        # A redirect is no success: it may lead to a sign-in page, which answers 200.
        with requests.get(
            url, timeout=2 * _PATIENCE_SECONDS, stream=True, allow_redirects=False
        ) as reply:
            return None if reply.status_code < 300 else f"answered {reply.status_code}"
    except Exception as error:  # Whatever it is, its text may quote the address.
        return f"was not reached ({type(error).__name__})"
