"""What an attempt is cleared to request."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from jobcrawl.domain.crawl.failures import HostPaused
from jobcrawl.domain.crawl.whitelist import Whitelist


class Pause(NamedTuple):
    until: datetime
    reason: str


@dataclass
class Clearance:
    """The middlewares read it. An empty one admits no request."""

    whitelist: Whitelist = field(default_factory=Whitelist)
    has_permit: bool = False
    pauses: dict[str, Pause] = field(default_factory=dict)
    source_id: int | None = None
    names_of: Callable[[str], Iterable[str]] = field(default=lambda host: (host,))
    robots_files: set[str] = field(default_factory=set)
    """The URLs being read as a robots.txt at this moment."""

    def pause(self, host: str, until: datetime, reason: str) -> None:
        for name in self.names_of(host):
            if name not in self.pauses or self.pauses[name].until < until:
                self.pauses[name] = Pause(until, reason)

    def check_not_paused(self, host: str, now: datetime) -> None:
        for name in self.names_of(host):
            pause = self.pauses.get(name)
            if pause and now < pause.until:
                raise HostPaused(name, pause.until, pause.reason)
