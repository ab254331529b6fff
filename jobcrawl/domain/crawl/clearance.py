"""What an attempt is cleared to request."""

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
    robots_files: set[str] = field(default_factory=set)
    """The URLs being read as a robots.txt at this moment."""

    def pause(self, host: str, until: datetime, reason: str) -> None:
        if host not in self.pauses or self.pauses[host].until < until:
            self.pauses[host] = Pause(until, reason)

    def check_not_paused(self, host: str, now: datetime) -> None:
        pause = self.pauses.get(host)
        if pause and now < pause.until:
            raise HostPaused(host, pause.until, pause.reason)
