"""Telling apart the stats of attempts that run side by side."""

from collections import Counter
from contextvars import ContextVar

from scrapy import Spider
from scrapy.statscollectors import MemoryStatsCollector

attempt_counts: ContextVar[Counter[str] | None] = ContextVar("attempt_counts", default=None)
"""Takes what the task that sets it counts from then on, with its requests and its items."""


class AttemptStats(MemoryStatsCollector):
    # Scrapy's own looks out for a deprecated argument, which makes each count ten times as slow.
    __getattribute__ = object.__getattribute__

    def inc_value(
        self, key: str, count: int = 1, start: int = 0, spider: Spider | None = None
    ) -> None:
        super().inc_value(key, count, start)
        if (counts := attempt_counts.get()) is not None:
            counts[key] += count
