"""The liveness check: asking a posting's own address before the posting is closed."""

import logging
from collections.abc import Container
from functools import partial
from typing import Any

from jobcrawl import config
from jobcrawl.crawl.details import Details
from jobcrawl.crawl.reader import Reader
from jobcrawl.crawl.replies import Missing
from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.failures import CollectionError, RobotsRefusal
from jobcrawl.domain.crawl.liveness import Answers, Doubted, OpenPosting
from jobcrawl.domain.crawl.raw_posting import readable_id
from jobcrawl.domain.facts.deadline import Deadline
from jobcrawl.domain.postings.dates import read_deadline

logger = logging.getLogger(__name__)


def in_danger(
    spider: Reader[Any], assignment: Assignment, listed: Container[str], *, is_complete: bool
) -> list[Doubted]:
    now, shows_deadline = config.now(), spider.capabilities.confirms_deadline
    return [
        each
        for each in (assignment.doubted if spider.can_confirm_open() else ())
        if each.source_job_id not in listed
        and each.is_in_danger(now, is_complete=is_complete, shows_deadline=shows_deadline)
    ]


async def check(
    spider: Reader[Any], details: Details, doubted: list[Doubted], *, is_ailing: bool = False
) -> Answers:
    """A site that `is_ailing` is left alone at its first failure to answer."""
    count, answers = spider.crawler.stats.inc_value, Answers()
    for each in doubted:
        job_id = each.source_job_id
        is_refused = details.is_stopped or not spider.can_confirm_open()
        if not each.is_due or is_refused or not details.budget:
            count("asking/unasked")
            silent = answers.unanswered_ids if each.is_due and is_refused else answers.unasked_ids
            silent.add(job_id)
            continue
        try:
            deadline = await details.spend(partial(_deadline_if_open, spider, each))
        except (Missing, RobotsRefusal):  # An address that may not be asked never will answer.
            deadline = None
        except CollectionError as error:
            logger.warning("Posting %s could not be asked for: %s", job_id, error)
            count("asking/failed")
            answers.unanswered_ids.add(job_id)
            if is_ailing:
                break
            continue
        count("asking/open" if deadline else "asking/not_open")
        if deadline:
            answers.confirmed_ids.add(job_id)
            if deadline.at:
                answers.deadlines[job_id] = deadline.at
    return answers


async def _deadline_if_open(spider: Reader[Any], doubted: Doubted) -> Deadline | None:
    shown = await spider.read_open_id(doubted.source_job_id, doubted.url)
    job_id, due = shown if isinstance(shown, OpenPosting) else (shown, None)
    now, text = config.now(), None if due is None else str(due)
    deadline = read_deadline(text, doubted.location, now, spider.capabilities.deadline_rules)
    is_open = readable_id(job_id) == doubted.source_job_id and not deadline.has_passed(now)
    return deadline if is_open else None
