"""Spending one attempt's detail budget."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

from jobcrawl.crawl.context import AttemptContext
from jobcrawl.crawl.reader import Reader, returned_posting
from jobcrawl.crawl.replies import reading_failure
from jobcrawl.domain.crawl.details import DetailNeed
from jobcrawl.domain.crawl.failures import CollectionError, Unrecorded, ends_details
from jobcrawl.domain.crawl.raw_posting import RawJobPosting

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

    def __init__(
        self, spider: Reader[Any], context: AttemptContext, budget: int, warn: Callable[[str], None]
    ) -> None:
        self._spider = spider
        self._context = context
        self.budget = budget
        self.is_stopped = False
        """The site, or the clock, allows no more of them."""
        self._warn = warn
        self._count = spider.crawler.stats.inc_value

    async def read(
        self, rows: Iterable[Row], *, spare: int = 0
    ) -> AsyncIterator[tuple[Row, RawJobPosting | None]]:
        """Each row with its detailed posting, or with None where that failed or was put off.

        `spare` is how much of the budget to leave.
        """
        for row in sorted(rows, key=self._order):
            if self.budget <= spare:
                self._count("details/put_off")
                yield row, None
                continue
            try:
                detailed = await self.spend(partial(self._read_detail, row))
            except Unrecorded:
                raise
            except CollectionError as error:
                self._warn(f"The detail of {row.id} could not be read: {error}")
                self._count("details/failed")
                yield row, None
            else:
                self._count("details/fetched")
                yield row, detailed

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

    async def spend(self, hook: Callable[[], Awaitable[T]]) -> T:
        """Call a hook of the spider for one unit of the budget."""
        self.budget -= 1
        self._context.last_response = None
        try:
            with self._context.entered():
                return await hook()
        except Exception as error:
            failure = (
                error
                if isinstance(error, CollectionError)
                else reading_failure(self._context.last_response, error)
            )
            if ends_details(failure):
                self._count("details/stopped")
                self.budget, self.is_stopped = 0, True
            raise failure from None
