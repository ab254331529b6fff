"""The spider that every platform's spider extends."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from typing import Any, ClassVar, Self, cast, final

from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.settings import BaseSettings

from jobcrawl.crawl import enforcement
from jobcrawl.crawl.attempt import Attempt
from jobcrawl.crawl.closing import is_closing
from jobcrawl.crawl.conveyor import Conveyor
from jobcrawl.crawl.dispatch import Dispatcher, OneOff
from jobcrawl.crawl.reader import Descriptor, Reader
from jobcrawl.crawl.redaction import redact_logs
from jobcrawl.crawl.visit import current_visit
from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.causes import Cause
from jobcrawl.domain.crawl.clearance import Clearance
from jobcrawl.domain.crawl.descriptors import CompanyBound
from jobcrawl.domain.crawl.failures import CollectionError
from jobcrawl.domain.errors import InputError, JobcrawlError
from jobcrawl.domain.sources.runs import AttemptResult
from jobcrawl.items import PostingItem

_NAMING = ("slug", "category", "keyword", "employer")
_ARGUMENTS = {"source", *_NAMING, "_job", "_version"}


class PlatformSpider(Reader[Descriptor]):
    """Knows its platform's URLs and sources, and makes an attempt at each source it is handed."""

    url_patterns: ClassVar[tuple[str, ...]] = ()
    """Matched, in any case, against the start of a pasted URL with its scheme removed."""
    option_names: ClassVar[tuple[str, ...]] = ()
    """What a source takes beside its slug. `describe` finds them in the slug, after a #."""

    def __init__(self, **arguments: str) -> None:
        super().__init__()
        if unknown := sorted(set(arguments) - _ARGUMENTS - set(self.option_names)):
            raise InputError(
                f"unknown argument {unknown[0]}; use source, slug, category or keyword"
            )
        names = (*_NAMING, *self.option_names)
        typed = {key: arguments[key] for key in names if key in arguments}
        source_id = arguments.get("source")
        if source_id is not None and (typed or not source_id.isdecimal()):
            raise InputError("-a source= takes a source's id, and no slug, category or keyword")
        self.only_source_id = None if source_id is None else int(source_id)
        self.dispatcher: Dispatcher | None = None
        """Left empty here for the RunQueue extension to fill, unless this is a plain crawl."""
        if typed:
            self.dispatcher = OneOff(self.assignment_for(self.source_named(**typed)))
        self.fatal_error: JobcrawlError | None = None
        self.is_grounded = False
        """Once set, every request is refused."""

    @property
    def clearance(self) -> Clearance:
        """What the request in hand is cleared for. Outside an attempt that is nothing."""
        visit = current_visit()
        return visit.clearance if visit and not self.is_grounded else Clearance()

    @classmethod
    def from_url(cls, address: str) -> Descriptor | None:
        """The source that a URL (without its scheme) belongs to, if it is on this platform."""
        parts = captured_by(cls.url_patterns, address)
        return None if parts is None else cls._from_url_parts(parts)

    @classmethod
    def sources_at(cls, address: str) -> tuple[Sequence[Descriptor], Sequence[str]]:
        """Every source that a URL shows, and those of its filters that they do not keep."""
        source = cls.from_url(address)
        return ([source] if source else []), ()

    @final
    @classmethod
    def source_named(cls, *, employer: str = "", **typed: str) -> Descriptor:
        """`describe`, or one employer's postings. Spiders override that with its own arguments."""
        options = {name: typed.pop(name) for name in list(typed) if name not in _NAMING}
        if given := {name: value for name, value in options.items() if value}:
            if unknown := sorted(given.keys() - set(cls.option_names)):
                raise InputError(f"{cls.name} takes no --{unknown[0].replace('_', '-')}")
            typed["slug"] = CompanyBound("", typed.get("slug", "")).with_options(given).base_url
        if not employer:
            return cls.describe(**typed)
        return cls._of_employer(employer, **{"slug": "", "category": "", "keyword": ""} | typed)

    @classmethod
    def describe(cls, *, slug: str = "", category: str = "", keyword: str = "") -> Descriptor:
        """Check what a user typed, and turn it into a source."""
        raise NotImplementedError

    @classmethod
    def label(cls, source: Descriptor) -> str:
        raise NotImplementedError

    @classmethod
    def assignment_for(cls, source: Descriptor) -> Assignment:
        """For a source that is not stored."""
        return Assignment(descriptor=source, label=cls.label(source))

    @classmethod
    def _of_employer(cls, name: str, *, slug: str, category: str, keyword: str) -> Descriptor:
        raise InputError(f"--employer is for a job board, and {cls.name} is not one")

    @classmethod
    def _from_url_parts(cls, parts: dict[str, str | None]) -> Descriptor:
        raise NotImplementedError

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        settings.setdict(enforcement.platform_settings(cls.capabilities), priority="spider")
        super().update_settings(settings)

    @classmethod
    def from_crawler(
        cls, crawler: Crawler, *args: Any, dispatcher: Dispatcher | None = None, **kwargs: Any
    ) -> Self:
        enforcement.check_settings(crawler.settings, cls.capabilities)
        spider = super().from_crawler(crawler, *args, **kwargs)
        spider.dispatcher = dispatcher or spider.dispatcher
        return spider

    @final
    async def start(self) -> AsyncIterator[PostingItem]:
        """Yields nothing: each attempt hands its items to the pipelines itself."""
        redact_logs()
        try:
            # Add-ons have had their say only now.
            enforcement.check_settings(self.settings, self.capabilities)
            async with asyncio.TaskGroup() as side_by_side:
                for _ in range(self.capabilities.policy.hosts_at_once):
                    side_by_side.create_task(self._take_sources())
        except* JobcrawlError as errors:
            self.fatal_error = cast(JobcrawlError, errors.exceptions[0])
        if self.fatal_error:
            self.logger.error("%s", self.fatal_error)
            raise CloseSpider("cannot_run")
        return
        yield

    async def _take_sources(self) -> None:
        assert self.dispatcher
        while not is_closing(self.crawler) and (assignment := await self.dispatcher.next()):
            if (result := await self._make_attempt(assignment)) is None:
                return
            self._report(assignment, result)
            await self.dispatcher.finish(result)

    async def _make_attempt(self, assignment: Assignment) -> AttemptResult | None:
        """None when the crawl is closing: unfinished, the attempt then fails and closes nothing."""
        attempt, conveyor = Attempt(self, assignment), Conveyor(self.crawler)
        async for items in attempt.items():
            if is_closing(self.crawler):
                return None
            await conveyor.send(items)
        if crash := await conveyor.settle():
            attempt.fail(CollectionError(Cause("pipeline_failed", detail=crash)))
        return None if is_closing(self.crawler) else attempt.result()

    def _report(self, assignment: Assignment, result: AttemptResult) -> None:
        self.crawler.stats.inc_value(f"coverage/{result.coverage}")
        if result.failure:
            self.logger.error("%s: failed: %s", assignment.label, result.failure)
        else:
            outcome = f"{result.coverage}, {len(result.seen_ids)} seen"
            self.logger.info("%s: %s %s", assignment.label, outcome, result.caveat or "")


def captured_by(url_patterns: Sequence[str], address: str) -> dict[str, str | None] | None:
    matches = (re.match(pattern, address, re.IGNORECASE) for pattern in url_patterns)
    return next((found.groupdict() for found in matches if found), None)
