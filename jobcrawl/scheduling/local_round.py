"""One round on this machine, with no scrapyd: enqueue, crawl side by side, integrate."""

import time
from collections.abc import Callable, Sequence
from datetime import date

from jobcrawl import config
from jobcrawl.scheduling import logs
from jobcrawl.scheduling.processes import POLL_SECONDS, Child
from jobcrawl.store import database
from jobcrawl.store.crawl import queue

_POLLS_A_REPORT = 20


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
    children: list[Child] = []
    try:
        children.extend(Child(name, "scrapy", "crawl", name, *settings) for name in platforms)
        crawls = list(children)
        # It integrates each run as it is staged, and finishes up when its input closes.
        children.append(integrate := Child("integrate", "integrate", "--follow"))
        polls = 0
        while any(crawl.status is None for crawl in crawls):
            if polls % _POLLS_A_REPORT == 0:
                on_progress()
            polls += 1
            time.sleep(POLL_SECONDS)
        integrate.close_input()
        integrate.wait()
    finally:
        Child.stop_all(children)
    return [child.name for child in children if child.status]
