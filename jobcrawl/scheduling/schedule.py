"""What `up` and `tick` enqueue, and when."""

import re

from jobcrawl import config
from jobcrawl.domain.errors import SetupError
from jobcrawl.store import database
from jobcrawl.store.crawl import queue


def daily_hour() -> int:
    text = config.setting("DAILY_HOUR") or "6"
    found = re.fullmatch(r"(\d\d?)(:00)?", text)
    if not found or int(found[1]) > 23:
        raise SetupError(f"JOBCRAWL_DAILY_HOUR must be an hour from 0 to 23, not {text!r}")
    return int(found[1])


def platforms_to_crawl() -> list[str]:
    """Enqueue what the hour calls for. Returns the platforms with work and no crawl."""
    now, hour = config.now(), daily_hour()
    with database.writing() as db:
        queue.enqueue_on_schedule(db, now, hour)
        with_work = queue.platforms_with_work(db, now)
        return [name for name in with_work if not queue.is_being_crawled(db, name)]
