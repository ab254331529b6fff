"""One round on this machine, with no scrapyd: enqueue, crawl side by side, integrate."""

import os
import time
from collections.abc import Callable, Sequence
from datetime import date

from jobcrawl import config
from jobcrawl.scheduling import logs
from jobcrawl.scheduling.processes import POLL_SECONDS, Child
from jobcrawl.store import database
from jobcrawl.store.crawl import queue

_POLLS_A_SECOND = round(1 / POLL_SECONDS)


def run_round(on_progress: Callable[[date], None] = lambda day: None) -> list[str]:
    """Collect what is due. Returns the names of the processes that did not end well."""
    now = config.now()
    logs.prune()
    with database.writing() as db:
        queue.enqueue_day(db, now)
        platforms = queue.platforms_with_work(db, now)
    return crawl_and_integrate(platforms, lambda: on_progress(now.date()), wait_for_lock=True)


def crawl_and_integrate(
    platforms: Sequence[str],
    on_progress: Callable[[], None] = lambda: None,
    *,
    wait_for_lock: bool = False,
) -> list[str]:
    settings = ("-s", "JOBCRAWL_ENQUEUE=0", "-s", f"JOBCRAWL_WAIT_FOR_LOCK={wait_for_lock:d}")
    with database.reading() as db:
        waiting = queue.busiest_first(db, platforms, config.now())
    children: list[Child] = []
    try:
        # It integrates each run as it is staged, and finishes up when its input closes.
        children.append(integrate := Child("integrate", "integrate", "--follow"))
        polls = 0
        while waiting or any(crawl.status is None for crawl in children[1:]):
            if polls % _POLLS_A_SECOND == 0:
                # Each takes a core for a second to start. All at once, the longest would be late.
                for name in waiting[: os.cpu_count()]:
                    children.append(Child(name, "scrapy", "crawl", name, *settings))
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
