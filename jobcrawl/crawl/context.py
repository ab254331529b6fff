"""What a spider's hooks see of the attempt that calls them, and how they send its requests."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from datetime import timedelta
from time import monotonic
from typing import Any, Self, TypeVar, cast
from weakref import ref

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import TextResponse
from scrapy.utils.httpobj import urlparse_cached

from jobcrawl import config
from jobcrawl.crawl.list_cache import ListCache, recipe_of
from jobcrawl.crawl.replies import download_failure, reading_failure, status_failure
from jobcrawl.crawl.tape import Tape
from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.capabilities import SourceCapabilities
from jobcrawl.domain.crawl.failures import CollectionError, OutOfTime
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.sources.runs import pause_after

logger = logging.getLogger(__name__)

T = TypeVar("T")

attempt_began = object()
"""A signal, with `hosts`: those that the attempt may ask."""
part_unread = object()
"""A signal, with `message`: a row or a detail could not be read, and the run goes on."""

# Weak, since every timer keeps its context, and the loop keeps cancelled timers for long.
_entered: ContextVar["ref[AttemptContext] | None"] = ContextVar("context", default=None)


def current_context() -> "AttemptContext | None":
    """That of the hook now running. Its requests inherit it on their way through middlewares."""
    entered = _entered.get()
    return entered() if entered else None


def is_closing(crawler: Crawler) -> bool:
    """Whether the crawl has been told to end. Scrapy signals that only once it has ended."""
    # Nothing else holds it back: no callback runs, and CONCURRENT_REQUESTS is unlimited.
    return crawler.engine.needs_backout()


class AttemptContext:
    def __init__(
        self, crawler: Crawler, capabilities: SourceCapabilities, assignment: Assignment
    ) -> None:
        self.assignment = assignment
        self.permissions = assignment.permissions(capabilities.policy)
        recipe = recipe_of(cast(type, crawler.spidercls)) if capabilities.skips_same_rows else ""
        self.list_cache = ListCache(assignment, capabilities, recipe, config.now())
        self.last_response: TextResponse | None = None
        self.tape: Tape | None = None
        """While a page of the list is being read."""
        self.learned: dict[str, Any] = {}
        self.count = crawler.stats.inc_value
        self._crawler = crawler
        self._policy = capabilities.policy
        self._last_host: str | None = None
        self._out_of_time_at = monotonic() + config.attempt_budget().total_seconds()

    def for_files(self) -> Self:
        """The same attempt, which may also ask the hosts of the platform's files."""
        wider = copy(self)
        wider.permissions = self.assignment.file_permissions(self._policy, self.permissions)
        return wider

    @contextmanager
    def entered(self) -> Iterator[None]:
        token = _entered.set(ref(self))
        try:
            yield
        finally:
            _entered.reset(token)

    @contextmanager
    def taping(self, tape: Tape) -> Iterator[None]:
        self.tape = tape
        try:
            yield
        finally:
            self.tape = None

    async def call(self, hook: Callable[..., Awaitable[T]], *arguments: Any) -> T:
        """Whatever a spider's hook raises comes out as a CollectionError."""
        self.last_response = None
        try:
            with self.entered():
                return await hook(*arguments)
        except CollectionError:
            raise
        except Exception as error:
            logger.debug("A reply could not be read", exc_info=True)
            raise reading_failure(self.last_response, error) from error

    def is_out_of_time(self) -> bool:
        return monotonic() >= self._out_of_time_at

    def warn(self, message: str) -> None:
        logger.warning("%s", message)
        self._crawler.signals.send_catch_log(part_unread, message=message)

    async def fetch(self, request: Request, accept: Container[int]) -> TextResponse:
        if self.tape is None:
            return await self._download(request, accept)
        try:
            response = await self.tape.play(request, lambda: self._download(request, accept))
        except CollectionError:
            self.last_response = self.tape.last_reply  # A failure that is played again has one too.
            raise
        self.last_response = response
        return response

    async def _download(self, request: Request, accept: Container[int]) -> TextResponse:
        if is_closing(self._crawler):
            raise OutOfTime(Cause("crawl_stopped", reason="it is closing"))
        self._last_host = urlparse_cached(request).hostname
        budget = asyncio.timeout(self._out_of_time_at - monotonic())
        try:
            if self.is_out_of_time():
                raise OutOfTime
            async with budget:
                response = await self._crawler.engine.download_async(request)
        except Exception as error:
            if budget.expired() or isinstance(error, OutOfTime):
                raise OutOfTime(Cause("out_of_time")) from None
            if isinstance(error, CollectionError):
                raise
            raise download_failure(self._last_host, error) from error
        assert isinstance(response, TextResponse)  # RepliesMiddleware has made it one.
        self.last_response = response
        if self.tape:
            self.tape.last_reply = response
        self._last_host = urlparse_cached(response).hostname
        if response.status != 200 and response.status not in accept:
            raise status_failure(response)
        return response

    def back_off(self, error: CollectionError) -> None:
        """Leave the host that was asked last alone, for as long as that failure calls for."""
        now = config.now()
        until = pause_after(error, now, config.start_of(now.date() + timedelta(days=1)))
        if until and self._last_host:
            self.permissions.pause(self._last_host, until, str(error))
