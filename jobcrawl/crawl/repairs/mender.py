"""One attempt's repair: whether it needs one, which, and whether the known postings prove it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

import msgspec
from scrapy.http import TextResponse

from jobcrawl import config
from jobcrawl.crawl.context import AttemptContext
from jobcrawl.crawl.list_cache import RawRow, Repeated
from jobcrawl.crawl.reader import ListPage, Page, Reader, returned_posting
from jobcrawl.crawl.repairs.documents import written
from jobcrawl.crawl.repairs.layout import ROWS_KEPT, Layout, Move, Repair, layout_of
from jobcrawl.crawl.repairs.proposal import (
    FEWEST,
    SHARE,
    has_usual_columns,
    needs_more_rows,
    propose,
)
from jobcrawl.crawl.repairs.usual import fields_of, has_lost_one, in_most
from jobcrawl.crawl.tape import Tape
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.crawl.details import KnownPosting
from jobcrawl.domain.crawl.failures import CollectionError
from jobcrawl.domain.crawl.raw_posting import RawJobPosting, readable_id, row_digest
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.postings.dates import read_deadline
from jobcrawl.domain.text import clean_line

Read = Callable[[Page], Awaitable[ListPage]]

_MOST_PAGES_COMPARED = 5
_MOST_RIVALS = 40
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class Memory:
    """What one attempt leaves for the next."""

    layout: Layout | None = None
    repair: Repair | None = None
    usual_fields: dict[str, float] = field(default_factory=dict)
    """Those that most rows had, each with its share of them."""


@dataclass
class Sample:
    """The first pages, from which the layout is remembered."""

    total: int | None
    replies: list[TextResponse] = field(default_factory=list)
    postings: list[RawJobPosting] = field(default_factory=list)


@dataclass
class Reading:
    """A page, and any that were read ahead of it, as one repair or none makes them out."""

    repair: Repair | None
    outcome: ListPage | CollectionError
    postings: dict[str, RawJobPosting] = field(default_factory=dict)
    known: set[str] = field(default_factory=set)
    given_back: set[str] = field(default_factory=set)
    """Of the known: those with their stored title, company, place and deadline."""
    exact: int = 0
    """How many of the known are as stored in every other field too."""

    @property
    def merit(self) -> tuple[int, ...]:
        has_total = isinstance(self.outcome, ListPage) and bool(self.outcome.total)
        return len(self.given_back), self.exact, len(self.postings), has_total

    def page(self) -> ListPage:
        if isinstance(self.outcome, CollectionError):
            raise self.outcome
        return self.outcome


class Mender:
    def __init__(self, spider: Reader[Any], context: AttemptContext, read: Read) -> None:
        self._read = read
        self._spider = spider
        self._context = context
        self._known = context.assignment.known
        self._last = _decoded(context.assignment.layout)
        self._layout = self._last.layout
        remembers = spider.is_repairable or spider.capabilities.supports_incremental_since
        # A source that is not stored has no postings to prove anything by.
        self._is_undecided = remembers and context.assignment.source_id is not None
        self._disproved: list[Move] = []
        self._given_back: set[str] = set()
        self._ahead: dict[int, Tape] = {}
        self._sample: Sample | None = None
        self.repair: Repair | None = None

    async def page(self, page: Page) -> ListPage:
        """The first page decides how all of them are read."""
        tape = (None if page.slice else self._ahead.pop(page.number, None)) or Tape()
        try:
            return await self._page(page, tape)
        finally:
            self._context.last_response = tape.last_reply  # What is kept as evidence is unmended.

    async def _page(self, page: Page, tape: Tape) -> ListPage:
        if self._is_undecided:
            self._is_undecided = False
            reading = await self._decide(page, tape)
            if self._needs_whole_list(reading, tape):
                self._context.assignment = self._context.assignment.in_full()
                self._context.count("list/read_in_full")
                self._ahead.clear()
                tape.load([])
                reading = await self._decide(page, tape)
            self.repair = reading.repair
        else:
            reading = await self._try(self.repair, [(page, tape)])
        listed = reading.page()
        if self.repair:
            await self._rule_out_rivals(self.repair, page, tape)
            self._given_back |= reading.given_back
        if self._sample and not page.slice:
            self._add_to(self._sample, listed, tape.replies)
        return listed

    def check(self, coverage: Coverage, listed: set[str]) -> None:
        """After the last page: a new repair must have given back most of what was open."""
        if self.repair is None or self.repair == self._last.repair:
            return
        now = config.now()
        missed = {each.source_job_id for each in self._context.assignment.doubted} - listed
        expected = {
            job_id
            for job_id, known in self._known.items()
            if known.is_open and not (known.deadline_at and known.deadline_at < now)
        } - missed
        # What has sunk below a cap, or has not changed, was not to be expected.
        is_board = self._spider.capabilities.is_aggregator
        if is_board and not coverage.proves_absence:
            expected &= listed
        if (count := len(expected & self._given_back)) < max(FEWEST, SHARE * len(expected)):
            raise CollectionError(Cause("repair_unproven", count=count, known=len(expected)))

    def verdict(
        self, coverage: Coverage, caveat: str | None, *, is_confirmed: bool
    ) -> tuple[Coverage, str | None]:
        """`is_confirmed`: the rows are as many as a declared total says."""
        if self.repair is None or not coverage.is_normal:
            return coverage, caveat
        cause = Cause("repaired", change=self.repair.describe())
        return coverage if is_confirmed else Coverage.TRUNCATED, cause

    def guarded(self, posting: RawJobPosting, known: KnownPosting | None) -> RawJobPosting:
        """A deadline that a repair does not find is unread, and not withdrawn."""
        is_lost = self.repair and known and known.deadline_at and posting.deadline is None
        is_of_row = known and known.is_of_its_row("deadline")
        return replace(posting, deadline="") if is_lost and is_of_row else posting

    def to_keep(self) -> str | None:
        """None where the stored memory stands."""
        memory = replace(self._last, repair=self.repair)
        if (it := self._sample) and it.postings:
            usual = in_most(list(map(fields_of, it.postings)))
            memory = Memory(self._layout_of(it) or self._layout, self.repair, usual)
        try:
            return None if memory == self._last else msgspec.json.encode(memory).decode()
        except UnicodeEncodeError:  # A key with half a character in it.
            return None

    def _layout_of(self, it: Sample) -> Layout | None:
        if not self._spider.is_repairable:
            return None
        titles, is_repaired = [each.title for each in it.postings], self.repair is not None
        return layout_of(it.replies, titles, it.total, self._layout, is_repaired=is_repaired)

    def _needs_whole_list(self, reading: Reading, tape: Tape) -> bool:
        """Recent rows lack what most rows had. Only known ones can show whether it is lost."""
        listed = reading.page()
        if not (listed.incremental and (postings := self._postings_in(listed.rows))):
            return False
        if has_lost_one(self._last.usual_fields, list(map(fields_of, postings))):
            return True
        replies = [reading.repair.restore(it) if reading.repair else it for it in tape.replies]
        return self._layout is not None and not has_usual_columns(self._layout, replies)

    async def _decide(self, page: Page, tape: Tape) -> Reading:
        own = await self._try(None, [(page, tape)])
        if self._is_as_last_time(own.outcome):
            return own
        pages = await self._with_pages_ahead(page, tape)
        stored = self._last.repair
        proposed = self._layout and propose(self._layout, _replies_of(pages))
        repairs = [it for it in (stored, proposed != stored and proposed) if it]
        best = own = await self._try(None, pages, is_judged=True) if repairs else own
        readings = [await self._try(each, pages) for each in repairs]
        for reading in readings:
            is_as_good = best is own and reading.merit == own.merit
            is_better = reading.merit > best.merit or (
                is_as_good and reading.postings != own.postings
            )
            is_needed = isinstance(best.outcome, CollectionError) or is_better
            if is_needed and self._holds(reading):
                best = reading
        self._disproved = await self._disproved_rivals(best, pages)
        if not best.page().incremental:  # Such rows will not be listed again tomorrow.
            self._sample = Sample(best.page().total)
        return best

    async def _with_pages_ahead(self, first: Page, tape: Tape) -> list[tuple[Page, Tape]]:
        """On a busy board the known postings have sunk. No page is asked for a second time."""
        pages = [(first, tape)]
        most = min(_MOST_PAGES_COMPARED, self._spider.capabilities.policy.max_pages)
        while (
            self._layout
            and len(pages) < most
            and needs_more_rows(self._layout, _replies_of(pages), pages[-1][1].replies)
        ):
            page = replace(first, number=len(pages) + 1)
            pages.append((page, self._ahead.setdefault(page.number, Tape())))
            await self._try(None, pages[-1:])
        return pages

    def _is_as_last_time(self, outcome: ListPage | CollectionError) -> bool:
        """Rows in the very bytes of the last reading have not moved."""
        if isinstance(outcome, CollectionError) or self._last.repair or not self._layout:
            return False
        if outcome.rows and isinstance(outcome.rows[0], Repeated):
            return True
        unchanged = self._context.list_cache.unchanged
        same = sum(isinstance(row, RawRow) and row.hash in unchanged for row in outcome.rows)
        has_lost_total = self._layout.total and outcome.total is None
        return same > _NEARLY_ALL * len(outcome.rows) and not has_lost_total

    def _holds(self, reading: Reading) -> bool:
        if isinstance(reading.outcome, CollectionError):
            return False
        if reading.repair == self._last.repair:  # It has been proven, and the site may have news.
            return bool(reading.postings or not reading.outcome.rows)
        return len(reading.given_back) >= max(FEWEST, SHARE * len(reading.known))

    async def _disproved_rivals(self, own: Reading, pages: list[tuple[Page, Tape]]) -> list[Move]:
        """Those that once fitted by chance, and no longer give back the known postings."""
        rivals = own.repair.rivals(_replies_of(pages)) if own.repair else ()
        fewest = min(SHARE * own.exact, own.exact - FEWEST + 1)
        return [
            move
            for move, rival in islice(rivals, _MOST_RIVALS)
            if (await self._try(rival, pages)).exact < fewest
        ]

    async def _rule_out_rivals(self, repair: Repair, page: Page, tape: Tape) -> None:
        """Another place that is as well proven must make the same of every new row."""
        for number, (move, rival) in enumerate(repair.rivals(tape.replies)):
            if move in self._disproved:
                continue
            own, other = [await self._try(each, [(page, tape)]) for each in (repair, rival)]
            unproven = (own.postings.keys() | other.postings.keys()) - own.given_back
            differs = any(own.postings.get(it) != other.postings.get(it) for it in unproven)
            if differs or number >= _MOST_RIVALS:
                places = " or ".join(written(it, repair.form) for it in move.places[::-1] if it)
                path = written(move.column, repair.form)
                raise CollectionError(Cause("repair_in_doubt", path=path, places=places))

    async def _try(
        self, repair: Repair | None, pages: list[tuple[Page, Tape]], *, is_judged: bool = False
    ) -> Reading:
        """The spider's own paths are judged by the known postings only on request."""
        outcomes: list[ListPage | CollectionError] = []
        for page, tape in pages:
            tape.rewind(repair.restore if repair else None)
            try:
                with self._context.taping(tape):
                    outcomes.append(await self._read(page))
            except CollectionError as error:
                outcomes.append(error)
        reading = Reading(repair, outcomes[0])
        if repair or is_judged:
            self._judge(
                reading, [row for it in outcomes if isinstance(it, ListPage) for row in it.rows]
            )
        return reading

    def _judge(self, reading: Reading, rows: list[Any]) -> None:
        rules, now = self._spider.capabilities.deadline_rules, config.now()
        recipe = self._spider.capabilities.recipe
        for job_id, posting in filter(None, map(self._read_row, rows)):
            reading.postings[job_id] = posting
            if known := self._known.get(job_id):
                text = None if posting.deadline is None else str(posting.deadline)
                deadline = read_deadline(text, posting.location, now, rules)
                is_exact = known.row_digest == row_digest(posting, deadline, recipe)
                reading.known.add(job_id)
                reading.exact += is_exact
                if is_exact or self._gives_back(known, posting, deadline.at):
                    reading.given_back.add(job_id)

    def _postings_in(self, rows: Sequence[Any]) -> list[RawJobPosting]:
        return [posting for _, posting in filter(None, map(self._read_row, rows))]

    def _read_row(self, row: Any) -> tuple[str, RawJobPosting] | None:
        try:
            with self._context.entered():
                row = row.parsed() if isinstance(row, RawRow) else row
                if self._spider.is_placeholder(row):
                    return None
                job_id = readable_id(self._spider.row_id(row))
                posting = returned_posting("read_row", self._spider.read_row(row))
                return (job_id, posting) if job_id else None
        except Exception:
            return None  # The attempt says so when it comes to this row.

    def _gives_back(
        self, known: KnownPosting, posting: RawJobPosting, due: datetime | None
    ) -> bool:
        it = self._spider.capabilities
        same = {
            "title": _line(posting.title) == known.title,
            "location": _line(posting.location) == known.location,
            "company": _line(posting.source_company_name) == known.company
            or not (it.is_aggregator or it.names_affiliates),
            # A detail may have added the hour.
            "deadline": abs(due - known.deadline_at) < timedelta(days=1)
            if due and known.deadline_at
            else due == known.deadline_at,
        }
        return all(same[name] for name in same if known.is_of_its_row(name))

    def _add_to(self, sample: Sample, listed: ListPage, replies: list[TextResponse]) -> None:
        if rows := listed.rows[: ROWS_KEPT - len(sample.postings)]:
            sample.postings += self._postings_in(rows)
            sample.replies += map(self.repair.restore, replies) if self.repair else replies


def _replies_of(pages: list[tuple[Page, Tape]]) -> list[TextResponse]:
    return [reply for _, tape in pages for reply in tape.replies]


def _line(text: object) -> str | None:
    return (clean_line(text) or None) if isinstance(text, str) else None


def _decoded(stored: str | None) -> Memory:
    try:
        return msgspec.json.decode(stored or "{}", type=Memory)
    except msgspec.DecodeError:  # Another version wrote it. The next good reading replaces it.
        return Memory()
