"""Spending one attempt's detail budget, on details and on liveness checks."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from jobcrawl import config
from jobcrawl.crawl.context import AttemptContext
from jobcrawl.crawl.reader import Reader, returned_posting
from jobcrawl.crawl.replies import Missing
from jobcrawl.domain.crawl.details import DetailNeed
from jobcrawl.domain.crawl.failures import CollectionError, RobotsRefusal, Unrecorded, ends_details
from jobcrawl.domain.crawl.liveness import Answers, Doubted, OpenPosting
from jobcrawl.domain.crawl.raw_posting import RawJobPosting, readable_id
from jobcrawl.domain.facts.deadline import Deadline
from jobcrawl.domain.postings.dates import read_deadline

logger = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass(slots=True)
class Row:
    """A listed posting that is new, has changed, or is due for its detail."""

    id: str
    posting: RawJobPosting
    digest: str
    fetched_at: datetime
    need: DetailNeed | None
    is_as_stored: bool


class Details:
    """Requests for single postings. One that fails costs only itself, and never the listing."""

    def __init__(self, spider: Reader[Any], context: AttemptContext, budget: int) -> None:
        self._spider = spider
        self._context = context
        self._budget = budget
        self._is_stopped = False
        """The site, or the clock, allows no more of them."""

    async def read(
        self, rows: Iterable[Row], *, spare: int = 0
    ) -> AsyncIterator[tuple[Row, RawJobPosting | None]]:
        """Each row with its detailed posting, or with None where that failed or was put off.

        `spare` is how much of the budget to leave.
        """
        for row in sorted(rows, key=self._order):
            if self._budget <= spare:
                self._context.count("details/put_off")
                yield row, None
                continue
            try:
                detailed = await self._spend(self._read_detail, row)
            except Unrecorded:
                if not self._context.assignment.is_sample:
                    raise
                self._context.count("details/put_off")
                yield row, None
            except CollectionError as error:
                self._context.warn(f"The detail of {row.id} could not be read: {error}")
                self._context.count("details/failed")
                yield row, None
            else:
                self._context.count("details/fetched")
                if self._context.assignment.is_sample and self._context.last_response is None:
                    self._budget += 1  # This posting has no detail, and a sample is to show one.
                yield row, detailed

    def take(self, requests: int) -> bool:
        """Set that many requests aside for something else, if they are left."""
        if can_spare := self._budget >= requests:
            self._budget -= requests
        return can_spare

    def put_off(self) -> None:
        self._budget = 0

    def stop(self) -> None:
        self._context.count("details/stopped")
        self._budget, self._is_stopped = 0, True

    def _order(self, row: Row) -> tuple[int, float]:
        """By need, then longest unread first, so that a small budget still comes round to all."""
        known = self._context.assignment.known.get(row.id)
        read_at = known.detail_read_at.timestamp() if known and known.detail_read_at else 0
        return row.need or 0, read_at

    async def _read_detail(self, row: Row) -> RawJobPosting:
        detailed = await self._spider.read_detail(row.id, copy(row.posting))
        detailed = returned_posting("read_detail", detailed)
        if self._spider.capabilities.company_only_in_detail and not detailed.source_company_name:
            raise ValueError("the detail names no company")
        return detailed

    async def check_liveness(self, doubted: list[Doubted], *, is_ailing: bool = False) -> Answers:
        """Ask each posting's own address. A site that `is_ailing` is left at its first silence."""
        count, answers = self._context.count, Answers()
        for each in doubted:
            job_id = each.source_job_id
            is_refused = self._is_stopped or not self._spider.can_confirm_open()
            if not each.is_due or is_refused or not self._budget:
                count("asking/unasked")
                silent = (
                    answers.unanswered_ids if each.is_due and is_refused else answers.unasked_ids
                )
                silent.add(job_id)
                continue
            try:
                deadline = await self._spend(self._deadline_if_open, each)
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

    async def _deadline_if_open(self, doubted: Doubted) -> Deadline | None:
        shown = await self._spider.read_open_id(doubted.source_job_id, doubted.url)
        job_id, due = shown if isinstance(shown, OpenPosting) else (shown, None)
        now, rules = config.now(), self._spider.capabilities.deadline_rules
        deadline = read_deadline(None if due is None else str(due), doubted.location, now, rules)
        is_open = readable_id(job_id) == doubted.source_job_id and not deadline.has_passed(now)
        return deadline if is_open else None

    async def _spend(self, hook: Callable[[Any], Awaitable[T]], posting: Row | Doubted) -> T:
        self._budget -= 1
        try:
            return await self._context.call(hook, posting)
        except CollectionError as error:
            if ends_details(error):
                self.stop()
            raise
