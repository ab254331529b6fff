"""One round on this machine, with no scrapyd: enqueue, crawl side by side, integrate."""

import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import date

from jobcrawl import config
from jobcrawl.scheduling.processes import log_path, start_module
from jobcrawl.store import database, queue

_POLL_SECONDS = 0.05
_REPORT_EVERY = 10
_CRAWL_SETTINGS = ("-s", "JOBCRAWL_ENQUEUE=0", "-s", "JOBCRAWL_WAIT_FOR_LOCK=1")


def run_round(on_progress: Callable[[date], None] = lambda day: None) -> list[str]:
    """Collect what is due. Returns the names of the processes that did not end well."""
    now = config.now()
    config.folder("logs")
    with database.writing() as db:
        queue.enqueue_day(db, now)
        platforms = queue.platforms_with_work(db, now)

    with ExitStack() as children:
        crawls = {}
        for name in platforms:
            crawls[name] = start_module(
                "scrapy", "crawl", name, *_CRAWL_SETTINGS, log=log_path(name)
            )
            children.callback(_stop, crawls[name])
        # It integrates each run as it is staged, and finishes up when its input closes.
        integrate = start_module(
            "integrate", "--follow", log=log_path("integrate"), stdin=subprocess.PIPE
        )
        children.callback(_stop, integrate)

        polls = 0
        while any(crawl.poll() is None for crawl in crawls.values()):
            if polls % _REPORT_EVERY == 0:
                on_progress(now.date())
            polls += 1
            time.sleep(_POLL_SECONDS)
        integrate.communicate()
    return [name for name, child in {**crawls, "integrate": integrate}.items() if child.returncode]


def _stop(child: subprocess.Popen[bytes]) -> None:
    child.terminate()
    child.wait()
