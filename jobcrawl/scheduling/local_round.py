"""Crawls on this machine, with no scrapyd."""

import os
import time
from collections.abc import Callable, Sequence
from datetime import date
from typing import Self

from jobcrawl import config
from jobcrawl.scheduling import logs
from jobcrawl.scheduling.processes import POLL_SECONDS, Child, crawl_settings
from jobcrawl.store import database
from jobcrawl.store.crawl import queue

_POLLS_A_SECOND = round(1 / POLL_SECONDS)
_REST_SECONDS = 30


def run_round(on_progress: Callable[[date], None] = lambda day: None) -> list[str]:
    """Collect what is due. Returns the names of the processes that did not end well."""
    now = config.now()
    logs.prune()
    with database.writing() as db:
        queue.enqueue_day(db, now)
        platforms = queue.platforms_with_work(db, now)
    return crawl_and_integrate(platforms, lambda: on_progress(now.date()), is_asked_for=True)


def crawl_and_integrate(
    platforms: Sequence[str],
    on_progress: Callable[[], None] = lambda: None,
    *,
    is_asked_for: bool = False,
) -> list[str]:
    """A round that a person asked for waits for a crawl that holds its platform."""
    options = ["--follow"] if is_asked_for else ["--follow", "--on-schedule"]
    with database.reading() as db:
        waiting = queue.busiest_first(db, platforms, config.now())
    children: list[Child] = []
    try:
        # It integrates each run as it is staged, and finishes up when its input closes.
        children.append(integrate := Child("integrate", "integrate", *options))
        polls = 0
        while waiting or any(crawl.status is None for crawl in children[1:]):
            if polls % _POLLS_A_SECOND == 0:
                # Each takes a core for a second to start. All at once, the longest would be late.
                for name in waiting[: os.cpu_count()]:
                    children.append(_crawl(name, waits_for_lock=is_asked_for))
                    waiting.remove(name)
                on_progress()
            polls += 1
            time.sleep(POLL_SECONDS)
        integrate.close_input()
        integrate.wait()
    finally:
        Child.stop_all(children)
    ended_badly = {child.name for child in children if child.status}
    return [name for name in (*platforms, "integrate") if name in ended_badly]


class Crawls:
    """Those that `serve` has started, one for each platform. Nothing here waits for them."""

    def __init__(self) -> None:
        self._running: dict[str, Child] = {}
        self._rests_until: dict[str, float] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        Child.stop_all(self._running.values())

    def start(self, platforms: Sequence[str]) -> None:
        for name in platforms:
            if name not in self._running and time.monotonic() >= self._rests_until.get(name, 0):
                self._running[name] = _crawl(name, waits_for_lock=False)

    def has_one_ended(self) -> bool:
        return any(child.status is not None for child in self._running.values())

    def take_failures(self) -> list[str]:
        """Forget the crawls that have ended, and name those that ended badly."""
        ended = [child for child in self._running.values() if child.status is not None]
        Child.stop_all(self._running.pop(child.name) for child in ended)
        failures = [child.name for child in ended if child.status]
        # One that cannot even start leaves its runs due, and would be started without end.
        self._rests_until |= dict.fromkeys(failures, time.monotonic() + _REST_SECONDS)
        return failures


def _crawl(platform: str, *, waits_for_lock: bool) -> Child:
    settings = (*crawl_settings(lists_first=True), f"JOBCRAWL_WAIT_FOR_LOCK={waits_for_lock:d}")
    return Child(platform, "scrapy", "crawl", platform, *(f"--set={each}" for each in settings))
