"""What the crawl in progress is cleared to request."""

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
    """Set for each source by the crawl, and read by the middlewares. It starts out empty."""

    whitelist: Whitelist = field(default_factory=Whitelist)
    has_permit: bool = False
    pauses: dict[str, Pause] = field(default_factory=dict)
    robots_files: set[str] = field(default_factory=set)
    """The URLs being read as a robots.txt at this moment."""

    def pause(self, host: str, until: datetime, reason: str) -> None:
        if host not in self.pauses or self.pauses[host].until < until:
            self.pauses[host] = Pause(until, reason)

    def check_not_paused(self, host: str, now: datetime) -> None:
        pause = self.pauses.get(host)
        if pause and now < pause.until:
            raise HostPaused(host, pause.until, pause.reason)
