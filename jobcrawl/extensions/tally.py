"""Telling apart the stats of attempts that run side by side."""

from collections import Counter
from contextvars import ContextVar
from pprint import pformat
from typing import Any

from scrapy.statscollectors import StatsCollector

_tally: ContextVar[Counter[str] | None] = ContextVar("tally", default=None)


def watch(stats: StatsCollector) -> None:
    """Through the collector's dict, so that it works with any STATS_CLASS."""
    stats.set_stats(_Watched(stats.get_stats()))


def begin() -> Counter[str]:
    """What this task counts from now on, with the requests and items that it sends."""
    tally: Counter[str] = Counter()
    _tally.set(tally)
    return tally


class _Watched(dict[str, Any]):
    def __setitem__(self, name: str, value: Any) -> None:
        before = self.get(name, 0)
        tally = _tally.get()
        if tally is not None and isinstance(value, int | float) and isinstance(before, int | float):
            tally[name] += value - before  # type: ignore[assignment]
        super().__setitem__(name, value)

    def __repr__(self) -> str:
        """The stats that end a log keep their one line each."""
        return pformat(dict(self))
