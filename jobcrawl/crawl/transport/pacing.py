"""The delay between requests to a host, as a floor."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import monotonic

crawl_delay_found = object()
"""A signal, with `host` and `seconds`: a robots.txt has been read."""


@dataclass
class _Line:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    free_since: float = field(default_factory=monotonic)


class Pacer:
    """Lets one request of a line through at a time, a delay after the end of the last reply.

    Scrapy's own delay is per slot, counted between sends, and can be undercut by AutoThrottle.
    """

    def __init__(self, delay: float, scale: float, line_for: Callable[[str], str]) -> None:
        self._delay = delay
        self._scale = scale
        self._line_for = line_for
        self._crawl_delays: dict[str, float] = {}
        self._lines: defaultdict[str, _Line] = defaultdict(_Line)

    def add_crawl_delay(self, host: str, seconds: float) -> None:
        self._crawl_delays[host] = seconds * self._scale

    def take_over(self, hosts: Iterable[str]) -> None:
        """The first request waits too: another process may only just have sent its last."""
        for host in hosts:
            self._lines[self._line_for(host)].free_since = monotonic()

    @asynccontextmanager
    async def turn(self, host: str) -> AsyncIterator[None]:
        line = self._lines[self._line_for(host)]
        async with line.lock:
            delay = max(self._delay, self._crawl_delays.get(host, 0))
            while (remaining := line.free_since + delay - monotonic()) > 0:
                await asyncio.sleep(remaining)
            try:
                yield
            finally:
                line.free_since = monotonic()
