"""Asking for the postings that a complete listing is about to close."""

import logging
from collections.abc import Container
from functools import partial
from typing import Any

from jobcrawl.domain.crawl.asking import Doubted
from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.failures import CollectionError
from jobcrawl.domain.crawl.raw_posting import readable_id
from jobcrawl.engine.details import Details
from jobcrawl.engine.reader import Reader
from jobcrawl.engine.replies import Missing

logger = logging.getLogger(__name__)


def to_ask(spider: Reader[Any], assignment: Assignment, listed: Container[str]) -> list[Doubted]:
    if not spider.can_confirm_open():
        return []
    return [each for each in assignment.doubted if each.source_job_id not in listed]


async def shown_open(spider: Reader[Any], details: Details, doubted: list[Doubted]) -> list[str]:
    """The ids whose own address answers with that very posting, open."""
    count, confirmed = spider.crawler.stats.inc_value, []
    for job_id, url in doubted:
        if not (details.budget and spider.can_confirm_open()):
            count("asking/unasked")
            continue
        try:
            shown = await details.spend(partial(spider.read_open_id, job_id, url))
        except Missing:
            shown = None
        except CollectionError as error:
            logger.warning("Posting %s could not be asked for: %s", job_id, error)
            count("asking/failed")
            continue
        if readable_id(shown) == job_id:
            confirmed.append(job_id)
            count("asking/open")
        else:
            count("asking/not_open")
    return confirmed
