"""Collecting at once what the user has just asked for in the browser, where no `up` runs."""

import logging
from threading import Thread

from jobcrawl import config
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.scheduling import logs
from jobcrawl.scheduling.local_round import crawl_and_integrate
from jobcrawl.store import database
from jobcrawl.store.crawl import queue

logger = logging.getLogger(__name__)


def collect_soon(platform_names: set[str]) -> None:
    """Returns at once. The crawls end with this process, as all its children do."""
    Thread(target=_collect, args=(platform_names,), daemon=True).start()


def _collect(wanted: set[str]) -> None:
    try:
        with database.reading() as db:
            due = wanted.intersection(queue.platforms_with_work(db, config.now()))
        # Waiting for the lock: a crawl that holds it may have just found the queue empty.
        for name in crawl_and_integrate(sorted(due), wait_for_lock=True) if due else ():
            logger.warning("%s", logs.failure_of(name))
    except (JobcrawlError, *database.DATABASE_ERRORS) as error:
        logger.warning("The collection could not start: %s", database.describe(error))
