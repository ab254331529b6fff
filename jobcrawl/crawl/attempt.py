"""One attempt at one source: walk its list, then spend the detail budget."""

from collections.abc import AsyncIterator, Container, Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from jobcrawl import config
from jobcrawl.crawl.context import AttemptContext, attempt_began
from jobcrawl.crawl.details import Details, Row
from jobcrawl.crawl.evidence import Witness
from jobcrawl.crawl.files import Files, with_pictures_due
from jobcrawl.crawl.listing import UNCHANGED, Listing, PageRead
from jobcrawl.crawl.reader import Reader, returned_posting
from jobcrawl.crawl.redaction import redact
from jobcrawl.crawl.replies import reading_failure
from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.crawl.descriptors import Aggregator, CompanyBound
from jobcrawl.domain.crawl.details import DetailNeed, KnownPosting, detail_need
from jobcrawl.domain.crawl.failures import CollectionError, FailureKind, ends_details
from jobcrawl.domain.crawl.liveness import Answers, Doubted
from jobcrawl.domain.crawl.raw_posting import RawJobPosting, fields_from_detail, row_digest
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.facts.deadline import DeadlineState
from jobcrawl.domain.postings.dates import (
    believed,
    read_deadline,
    read_published,
    reads_alike_every_day,
)
from jobcrawl.domain.sources.runs import AttemptResult
from jobcrawl.domain.terms import contains_term
from jobcrawl.domain.text import clean_line, is_garbled, unescaped
from jobcrawl.items import PostingItem

_LONGEST_ERROR = 500
_CAN_WAIT = (DetailNeed.FILES, DetailNeed.IN_TURN)


class Attempt:
    """Owns all that is known of the source being read, so that the spider holds none of it."""

    def __init__(self, spider: Reader[Any], assignment: Assignment) -> None:
        self._spider = spider
        self._assignment = assignment = with_pictures_due(assignment)
        self._capabilities = spider.capabilities
        self._count = spider.crawler.stats.inc_value
        policy = spider.capabilities.policy
        self._context = AttemptContext(spider.crawler, spider.capabilities, assignment)
        if sample := assignment.sample:
            pages = min(policy.max_pages, sample.pages)
            policy = replace(policy, max_pages=pages, detail_budget=sample.details)
        self._details = Details(spider, self._context, policy.detail_budget)
        self._files = Files(self._context, self._details)
        self._listing = Listing(spider, self._context, policy.max_pages)
        self._witness = Witness()
        self._seen: set[str] = set()
        self._filtered_out: set[str] = set()
        self._rows_of_others = 0
        self._bad_rows: list[Exception] = []
        self._awaiting_detail: list[Row] = []
        self._publish_dates: dict[str, datetime] = {}
        self._unread: list[str] = []
        self._answers = Answers()
        self._site_company: str | None = None
        self._failure: CollectionError | None = None

    async def items(self) -> AsyncIterator[list[PostingItem]]:
        """Yield the postings that are new or may have changed. The others are only seen."""
        hosts = self._context.permissions.whitelist.hosts
        self._spider.crawler.signals.send_catch_log(attempt_began, hosts=hosts)
        try:
            async for items in self._from_list():
                yield items
            async for item in self._after_list():
                yield [item]
        except CollectionError as error:
            self.fail(error)
            self._witness.saw(self._context.last_response, error)
            if error.kind is FailureKind.TRANSIENT and not ends_details(error):
                doubted = self._in_danger((), is_complete=False)
                self._answers = await self._details.check_liveness(doubted, is_ailing=True)

    def fail(self, error: CollectionError) -> None:
        error.args = (error.cause.with_values(_fit_to_store),)
        self._context.back_off(error)
        self._failure = error

    def result(self) -> AttemptResult:
        pauses, reply = self._context.permissions.pauses, self._witness.to_keep()
        if self._failure:
            return AttemptResult(
                Coverage.FAILED,
                failure=self._failure,
                answers=self._answers,
                pauses=pauses,
                reply=reply,
            )
        coverage, caveat = self._listing.verdict()
        seen_ids = list(self._seen - self._filtered_out)
        return AttemptResult(
            coverage,
            caveat,
            seen_ids=seen_ids,
            publish_dates=self._publish_dates,
            site_company=self._site_company,
            rows_of_others=self._rows_of_others,
            answers=self._answers,
            unread_ids=self._unread,
            awaits_details=self._lists_first(),
            pauses=pauses,
            reply=reply,
            layout=self._listing.mender.to_keep(),
            cached_list=self._context.list_cache.to_keep(
                len(self._seen), is_one_whole_page=self._listing.is_one_whole_page()
            ),
        )

    async def _from_list(self) -> AsyncIterator[list[PostingItem]]:
        async for page in self._listing.pages():
            with self._context.entered():
                rows = list(self._take_in(page))
            self._witness.saw(self._context.last_response, self._fault())
            self._awaiting_detail += (row for row in rows if row.need)
            items = (self._item(row, row.posting, row.digest) for row in rows if not row.need)
            yield [item for item in items if not self._files.holds_back(item)]
        if len(self._bad_rows) == len(self._seen) > 1:
            raise reading_failure(None, self._bad_rows[0])

    def _fault(self) -> object:
        """What could not be read of the list so far."""
        coverage, caveat = self._listing.verdict()
        return next(iter(self._bad_rows), None if coverage.is_normal else caveat)

    def _take_in(self, page: PageRead) -> Iterator[Row]:
        fetched_at, listed = config.now(), page.listed
        if isinstance(listed.company, str) and not is_garbled(listed.company):
            self._site_company = self._site_company or clean_line(unescaped(listed.company)) or None
        cache, skipped = self._context.list_cache, 0
        for row_id, raw, row_hash in page.rows:
            if row_id is None:
                self._count("list/rows_without_id")
            elif row_id not in self._seen:
                self._seen.add(row_id)
                if raw is UNCHANGED and row_hash:
                    cache.remember(row_hash, cache.unchanged[row_hash])
                    skipped += 1
                elif row := self._read_row(row_id, raw, row_hash, fetched_at):
                    yield row
        if skipped:
            self._count("list/unchanged", skipped)
            self._count("list/same_bytes", skipped)

    def _read_row(
        self, row_id: str, raw: Any, row_hash: str | None, fetched_at: datetime
    ) -> Row | None:
        """None for a row that is unreadable, unwanted or exactly as it is stored."""
        try:
            posting = returned_posting("read_row", self._spider.read_row(raw))
        except Exception as error:
            why = self._spider._why_unread(raw, "title")
            self._context.warn(f"Row {row_id} could not be read: {why or repr(error)}")
            self._count("list/bad_rows")
            self._bad_rows.append(
                CollectionError(Cause("unexpected_reply", detail=why)) if why else error
            )
            self._unread.append(row_id)
            return None
        known = self._assignment.known.get(row_id)
        posting = self._listing.mender.guarded(posting, known)
        # A filter only admits: a row that shows fewer tags today is still a listed posting.
        if known is None and (criterion := self._unmet_criterion(raw, posting)):
            self._filtered_out.add(row_id)
            self._count(f"list/filtered_by_{criterion}")
            return None

        rules = self._capabilities.deadline_rules
        text = posting.deadline if posting.deadline is None else str(posting.deadline)
        deadline = read_deadline(text, posting.location, fetched_at, rules)
        published = read_published(posting.published, fetched_at, rules)
        digest = row_digest(posting, deadline, self._capabilities.recipe)
        # The date goes with the listing, so that it alone costs no item and no detail request.
        if known and published and _is_worth_telling(published, known, fetched_at):
            self._publish_dates[row_id] = published
        elif row_hash and reads_alike_every_day(posting, deadline, published, fetched_at, rules):
            self._context.list_cache.remember(row_hash, (row_id, digest))
        if deadline.state is DeadlineState.UNPARSED and known and known.deadline_at:
            self._unread.append(row_id)
        is_stamped = bool(posting.version)
        need = detail_need(self._capabilities, known, digest, fetched_at, is_stamped=is_stamped)
        is_as_stored = known is not None and known.row_digest == digest
        row = Row(
            row_id, posting, digest, fetched_at, None if posting.closed else need, is_as_stored
        )
        if is_as_stored and row.need is None and not (known and known.has_files_due(fetched_at)):
            self._count("list/unchanged")
            return None
        return row

    def _unmet_criterion(self, raw: Any, posting: RawJobPosting) -> str | None:
        if not self._spider._is_of_source(raw, posting):
            self._rows_of_others += 1
            return "employer"
        return None if self._has_keyword(posting) else "keyword"

    def _has_keyword(self, posting: RawJobPosting) -> bool:
        search = self._assignment.descriptor
        if not isinstance(search, Aggregator) or not search.keyword:
            return True
        # For an employer, the site's search box is taken up by the name.
        if self._spider.site_applies_keyword() and not search.employer:
            return True
        tags = posting.tags if isinstance(posting.tags, list | tuple) else ()
        return any(contains_term(str(text), search.keyword) for text in (posting.title, *tags))

    async def _after_list(self) -> AsyncIterator[PostingItem]:
        """Budget is set aside for liveness checks, which wait so that a block costs no new body."""
        if self._lists_first():
            self._details.put_off()
        coverage, _ = self._listing.verdict()
        doubted = self._in_danger(self._seen, is_complete=coverage.proves_absence)
        needed = [row for row in self._awaiting_detail if row.need not in _CAN_WAIT]
        in_turn = [row for row in self._awaiting_detail if row.need in _CAN_WAIT]
        async for item in self._with_details(needed, spare=sum(each.is_due for each in doubted)):
            if not self._files.holds_back(item):
                yield item
        self._answers = await self._details.check_liveness(doubted)
        async for item in self._files.read_held():
            yield item
        async for item in self._with_details(in_turn):
            if not self._files.holds_back(item):
                yield item
            async for with_text in self._files.read_held():
                yield with_text

    def _lists_first(self) -> bool:
        return len(self._awaiting_detail) > self._assignment.most_details

    def _in_danger(self, listed: Container[str], *, is_complete: bool) -> list[Doubted]:
        """The postings that are about to close, and whose own address could keep them open."""
        now, shows_deadline = config.now(), self._capabilities.confirms_deadline
        return [
            each
            for each in (self._assignment.doubted if self._spider.can_confirm_open() else ())
            if each.source_job_id not in listed
            and each.is_in_danger(now, is_complete=is_complete, shows_deadline=shows_deadline)
        ]

    async def _with_details(self, rows: list[Row], spare: int = 0) -> AsyncIterator[PostingItem]:
        async for row, detailed in self._details.read(rows, spare=spare):
            if detailed:
                item = self._item(row, detailed, row.digest)
                item.detail_read_at = config.now()
                item.detail_fields = list(fields_from_detail(row.posting, detailed))
                yield item
            elif not row.is_as_stored or row.need is DetailNeed.DEADLINE_DUE:
                yield self._item(row, row.posting, digest=None)

    def _item(self, row: Row, posting: RawJobPosting, digest: str | None) -> PostingItem:
        item = PostingItem.of(
            posting, platform=self._spider.name, source_job_id=row.id, fetched_at=row.fetched_at
        )
        item.source_id, item.row_digest = self._assignment.source_id, digest
        if isinstance(board := self._assignment.descriptor, CompanyBound):
            if not self._capabilities.names_affiliates:
                item.source_company_name = None
            own = self._assignment.company or self._site_company or board.slug
            item.company = item.source_company_name or own
        return item


def _is_worth_telling(published: datetime, known: KnownPosting, now: datetime) -> bool:
    held = known.published_at
    return believed(held, published, known.first_seen_at or now, now) != held


def _fit_to_store(value: str) -> str:
    return clean_line(redact(value))[:_LONGEST_ERROR]
