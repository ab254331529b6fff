"""What a walk through a listing proves."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import ceil

from jobcrawl.domain.crawl.failures import CollectionError
from jobcrawl.domain.errors import Cause


class Coverage(StrEnum):
    COMPLETE = "complete"
    INCREMENTAL = "incremental"
    TRUNCATED = "truncated"
    DEGRADED = "degraded"
    FAILED = "failed"

    @property
    def proves_absence(self) -> bool:
        return self is Coverage.COMPLETE

    @property
    def is_normal(self) -> bool:
        return self not in (Coverage.DEGRADED, Coverage.FAILED)

    @property
    def misses_no_change(self) -> bool:
        """Whether the next run may read only what changed after this one began."""
        return self in (Coverage.COMPLETE, Coverage.INCREMENTAL)


@dataclass
class ListingWalk:
    """Follows a listing page by page, and knows when it has ended and how well."""

    max_pages: int
    page_size: int
    pages: int = 0
    ids: set[str] = field(default_factory=set)
    repeats: int = 0
    unreadable: int = 0
    placeholders: int = 0
    total: int | None = None
    ended: bool = False
    _shortfall: str | None = None
    _incremental: bool = False
    _largest_page: int = 0
    _was_promised: bool = False

    def add_page(
        self,
        ids: Sequence[str | None],
        *,
        placeholders: int = 0,
        total: int | None = None,
        has_next: bool | None = None,
        capped: bool = False,
        incremental: bool = False,
    ) -> None:
        """Take in one page; None stands for a row with no readable id."""
        readable = [each for each in ids if each is not None]
        fresh = set(readable) - self.ids
        rows = len(ids) + placeholders
        self.pages += 1
        self.ids |= fresh
        self.repeats += len(readable) - len(fresh)
        self.unreadable += len(ids) - len(readable)
        self.placeholders += placeholders
        self._largest_page = max(self._largest_page, rows)
        self._incremental |= incremental
        if total is not None:
            # Later pages may say 0, and a total that shrinks mid-walk hides a skipped row.
            self.total = max(total, self.total or 0)
        if capped:
            self._shortfall = Cause("site_cap")

        if ids and not self.ids:
            raise CollectionError(Cause("no_ids"))
        if not self._rows and self.total is None and has_next is None:
            raise CollectionError(Cause("no_rows"))

        if readable and not fresh:
            self.cut_short(Cause("page_repeats", page=self.pages))
        elif self._was_promised and not (rows or has_next or self.total):
            # With no total to check, this is what a hidden cap on deep pages looks like.
            self.cut_short(Cause("page_empty", page=self.pages))
        elif not (self._expects_more(rows) if has_next is None else has_next):
            self.ended = True
        elif self.pages >= self.max_pages:
            self.cut_short(Cause("page_cap", pages=self.max_pages))
        self._was_promised = bool(has_next)

    def verdict(self) -> tuple[Coverage, str | None]:
        """The coverage of a walk that has ended, and the cause when it is not whole."""
        if self.unreadable:
            return Coverage.DEGRADED, Cause("rows_without_id", count=self.unreadable)
        if self._shortfall:
            return Coverage.TRUNCATED, self._shortfall
        if self.total is not None and self._rows < self.total:
            return Coverage.TRUNCATED, Cause(
                "fewer_than_declared", count=self._rows, total=self.total
            )
        return (Coverage.INCREMENTAL if self._incremental else Coverage.COMPLETE), None

    @property
    def _rows(self) -> int:
        return len(self.ids) + self.unreadable + self.placeholders

    def _expects_more(self, rows_on_page: int) -> bool:
        if self.total is None or self.total < self._rows:
            return rows_on_page > 0
        # Sites serve smaller pages than asked for, and empty ones in the middle of a list.
        declared_pages = ceil(self.total / (self._largest_page or self.page_size))
        return self._rows < self.total and (rows_on_page > 0 or self.pages < declared_pages)

    def cut_short(self, cause: str) -> None:
        self.ended = True
        self._shortfall = cause
