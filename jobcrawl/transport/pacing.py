"""The delay between a platform's requests, as a floor."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

crawl_delay_found = object()
"""A signal, with `host` and `seconds`: a robots.txt has been read."""


class Pacer:
    """Lets one request through at a time, and counts the delay from the end of the last reply.

    Scrapy's own delay is per slot, counted between sends, and can be undercut by AutoThrottle.
    """

    def __init__(self, delay: float, scale: float) -> None:
        self._delay = delay
        self._scale = scale
        self._crawl_delays: dict[str, float] = {}
        self._lock = asyncio.Lock()
        self._free_since: float | None = None

    def add_crawl_delay(self, host: str, seconds: float) -> None:
        self._crawl_delays[host] = seconds * self._scale

    @asynccontextmanager
    async def turn(self, host: str) -> AsyncIterator[None]:
        async with self._lock:
            # The first request waits too: another process may only just have sent its last.
            since = self._free_since or monotonic()
            ready_at = since + max(self._delay, self._crawl_delays.get(host, 0))
            while (remaining := ready_at - monotonic()) > 0:
                await asyncio.sleep(remaining)
            try:
                yield
            finally:
                self._free_since = monotonic()
