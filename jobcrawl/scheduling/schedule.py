"""What `up` and `tick` enqueue, and when."""

from jobcrawl import config
from jobcrawl.store import database
from jobcrawl.store.crawl import queue

daily_hour = config.daily_hour


def platforms_to_crawl() -> list[str]:
    """Enqueue what the hour calls for. Returns the platforms with work and no crawl."""
    now, hour = config.now(), daily_hour()
    with database.writing() as db:
        queue.enqueue_on_schedule(db, now, hour)
        with_work = queue.platforms_with_work(db, now)
        return [name for name in with_work if not queue.is_being_crawled(db, name)]
