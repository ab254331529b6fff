"""Where a crawl gets its sources from, and whom it tells how each went."""

from typing import Protocol

from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.sources.runs import AttemptResult


class Dispatcher(Protocol):
    """Several tasks may use it at once. Each finishes the source that it took before the next."""

    async def next(self) -> Assignment | None: ...

    async def finish(self, result: AttemptResult) -> None: ...


class OneOff:
    """The one source named on the command line of a plain `scrapy crawl`."""

    def __init__(self, assignment: Assignment) -> None:
        self._pending = [assignment]
        self.result: AttemptResult | None = None

    async def next(self) -> Assignment | None:
        return self._pending.pop() if self._pending else None

    async def finish(self, result: AttemptResult) -> None:
        self.result = result


class Refusal:
    """Ends a crawl before its first source, with an error in one line."""

    def __init__(self, error: InputError) -> None:
        self._error = error

    async def next(self) -> Assignment | None:
        raise self._error

    async def finish(self, result: AttemptResult) -> None:
        raise self._error
