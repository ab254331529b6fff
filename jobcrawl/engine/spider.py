"""The spider that every platform's spider extends."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Container
from datetime import timedelta
from functools import cached_property
from time import monotonic
from typing import Any, ClassVar, Generic, Self, TypeVar, final

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.http import TextResponse
from scrapy.settings import BaseSettings
from scrapy.utils.httpobj import urlparse_cached

from jobcrawl import config
from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.capabilities import SourceCapabilities
from jobcrawl.domain.crawl.clearance import Clearance
from jobcrawl.domain.crawl.descriptors import CollectionDescriptor
from jobcrawl.domain.crawl.failures import CollectionError, OutOfTime
from jobcrawl.domain.crawl.raw_posting import RawJobPosting
from jobcrawl.domain.crawl.whitelist import Whitelist
from jobcrawl.domain.errors import InputError, JobcrawlError
from jobcrawl.domain.sources.runs import AttemptResult, pause_after
from jobcrawl.domain.text import clean_line
from jobcrawl.engine import enforcement
from jobcrawl.engine.attempt import Collection
from jobcrawl.engine.dispatch import Dispatcher, OneOff
from jobcrawl.engine.inflight import ItemsInFlight
from jobcrawl.engine.pages import ListPage, Page
from jobcrawl.engine.redaction import RedactingFilter, redact
from jobcrawl.engine.replies import download_failure, status_failure
from jobcrawl.items import PostingItem

Descriptor = TypeVar("Descriptor", bound=CollectionDescriptor)

_ARGUMENTS = {"source", "slug", "category", "keyword", "_job", "_version"}
_LONGEST_ERROR = 500


class PlatformSpider(Spider, Generic[Descriptor]):
    """Collects a platform's sources one after another, one request at a time.

    A subclass declares its capabilities and says how to read a page, a row and a detail. Any
    exception that those raise becomes a failure of just that run, row or detail.
    """

    capabilities: ClassVar[SourceCapabilities]
    url_patterns: ClassVar[tuple[str, ...]] = ()
    """Matched, in any case, against the start of a pasted URL with its scheme removed."""

    source: Descriptor
    """The source being collected."""

    def __init__(self, **arguments: str) -> None:
        super().__init__()
        if unknown := sorted(set(arguments) - _ARGUMENTS):
            raise InputError(
                f"unknown argument {unknown[0]}; use source, slug, category or keyword"
            )
        typed = {key: arguments[key] for key in ("slug", "category", "keyword") if key in arguments}
        source_id = arguments.get("source")
        if source_id is not None and (typed or not source_id.isdecimal()):
            raise InputError("-a source= takes a source's id, and no slug, category or keyword")

        self.only_source_id = None if source_id is None else int(source_id)
        self.dispatcher: Dispatcher | None = None
        """Left empty here for the RunQueue extension to fill, unless this is a plain crawl."""
        if typed:
            source = self.describe(**typed)
            self.dispatcher = OneOff(Assignment(descriptor=source, label=self.label(source)))
        self.source_id: int | None = None
        self.clearance = Clearance()
        self.fatal_error: JobcrawlError | None = None
        self.last_response: TextResponse | None = None
        self._last_host: str | None = None
        self._out_of_time_at = 0.0

    def __dir__(self) -> list[str]:
        """Without properties: a feed export reads every attribute before there is a source."""
        return [
            name
            for name in super().__dir__()
            if not isinstance(getattr(type(self), name, None), property | cached_property)
        ]

    async def read_list(self, page: Page) -> ListPage:
        raise NotImplementedError

    def row_id(self, row: Any) -> str | int | None:
        """The site's lasting id for a posting."""
        raise NotImplementedError

    def read_row(self, row: Any) -> RawJobPosting:
        raise NotImplementedError

    async def read_detail(self, job_id: str, posting: RawJobPosting) -> RawJobPosting:
        """Return the posting with what its detail adds. Needed where `needs_detail` is declared."""
        raise NotImplementedError

    def is_placeholder(self, row: Any) -> bool:
        """Whether a row counts towards the site's total without being a posting."""
        return False

    @final
    async def fetch(self, request: Request | str, *, accept: Container[int] = ()) -> TextResponse:
        """Download under the policy. A status other than 200, or those accepted, is a failure."""
        request = Request(request) if isinstance(request, str) else request
        self._last_host = urlparse_cached(request).hostname
        budget = asyncio.timeout(self._out_of_time_at - monotonic())
        try:
            if monotonic() >= self._out_of_time_at:
                raise OutOfTime
            async with budget:
                response = await self.crawler.engine.download_async(request)
        except Exception as error:
            if budget.expired() or isinstance(error, OutOfTime):
                raise OutOfTime("the attempt ran past JOBCRAWL_ATTEMPT_MINUTES") from None
            if isinstance(error, CollectionError):
                raise
            raise download_failure(self._last_host, error) from error
        if not isinstance(response, TextResponse):
            response = response.replace(cls=TextResponse)
        self.last_response = response
        self._last_host = urlparse_cached(response).hostname
        if response.status != 200 and response.status not in accept:
            raise status_failure(response)
        return response

    @classmethod
    def from_url(cls, address: str) -> Descriptor | None:
        """The source that a URL (without its scheme) belongs to, if it is on this platform."""
        for pattern in cls.url_patterns:
            if found := re.match(pattern, address, re.IGNORECASE):
                return cls._from_url_parts(found.groupdict())
        return None

    @classmethod
    def describe(cls, *, slug: str = "", category: str = "", keyword: str = "") -> Descriptor:
        """Check what a user typed, and turn it into a source."""
        raise NotImplementedError

    @classmethod
    def label(cls, source: Descriptor) -> str:
        raise NotImplementedError

    @classmethod
    def _from_url_parts(cls, parts: dict[str, str | None]) -> Descriptor:
        raise NotImplementedError

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        settings.setdict(enforcement.platform_settings(cls.capabilities), priority="spider")
        super().update_settings(settings)

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        enforcement.check_settings(crawler.settings, cls.capabilities)
        return super().from_crawler(crawler, *args, **kwargs)

    @final
    async def start(self) -> AsyncIterator[PostingItem]:
        for handler in logging.getLogger().handlers:
            handler.addFilter(RedactingFilter())
        in_flight = ItemsInFlight(self.crawler)
        try:
            # Add-ons have had their say only now.
            enforcement.check_settings(self.settings, self.capabilities)
            assert self.dispatcher
            while assignment := await self.dispatcher.next():
                collection = self._begin(assignment)
                try:
                    async for item in collection.items():
                        in_flight.add()
                        yield item
                    result = collection.result()
                except CollectionError as error:
                    result = self._failed(error)
                if crash := await in_flight.settle():
                    result = self._failed(CollectionError(f"a pipeline failed: {crash}"))
                self._report(assignment, result)
                await self.dispatcher.finish(result)
        except JobcrawlError as error:
            self.fatal_error = error
            self.logger.error("%s", error)
            raise CloseSpider("cannot_run") from None

    def _begin(self, assignment: Assignment) -> Collection:
        self.source = assignment.descriptor  # type: ignore[assignment]
        self.source_id = assignment.source_id
        self.clearance = Clearance(
            Whitelist.of(self.capabilities.policy, assignment.descriptor, assignment.extra_hosts),
            has_permit=assignment.has_permit,
            pauses=dict(assignment.pauses),
        )
        self._out_of_time_at = monotonic() + config.attempt_budget().total_seconds()
        return Collection(self, assignment)

    def _failed(self, error: CollectionError) -> AttemptResult:
        error.args = (clean_line(redact(str(error)))[:_LONGEST_ERROR],)
        now = config.now()
        until = pause_after(error, now, config.start_of(now.date() + timedelta(days=1)))
        if until and self._last_host:
            self.clearance.pause(self._last_host, until, str(error))
        return AttemptResult.failed(error)

    def _report(self, assignment: Assignment, result: AttemptResult) -> None:
        self.crawler.stats.inc_value(f"coverage/{result.coverage}")
        if result.failure:
            self.logger.error("%s: failed: %s", assignment.label, result.failure)
        else:
            outcome = f"{result.coverage}, {len(result.seen_ids)} seen"
            self.logger.info("%s: %s %s", assignment.label, outcome, result.caveat or "")
