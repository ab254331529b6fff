"""One source as it is handed to a crawl, and what that crawl may request."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from jobcrawl.domain.crawl.descriptors import Aggregator, CollectionDescriptor
from jobcrawl.domain.crawl.details import KnownPosting
from jobcrawl.domain.crawl.failures import HostPaused
from jobcrawl.domain.crawl.list_cache import CachedList
from jobcrawl.domain.crawl.liveness import Doubted
from jobcrawl.domain.crawl.policy import SourceCompliancePolicy
from jobcrawl.domain.crawl.whitelist import Whitelist


class Pause(NamedTuple):
    until: datetime
    reason: str


@dataclass
class Permissions:
    """The middlewares read it. An empty one admits no request."""

    whitelist: Whitelist = field(default_factory=Whitelist)
    has_permit: bool = False
    pauses: dict[str, Pause] = field(default_factory=dict)
    source_id: int | None = None
    names_of: Callable[[str], Iterable[str]] = field(default=lambda host: (host,))
    robots_files: set[str] = field(default_factory=set)
    """The URLs being read as a robots.txt at this moment."""

    def pause(self, host: str, until: datetime, reason: str, part: str = "") -> None:
        """With `part`, only the paths under that prefix."""
        for name in (each + part for each in self.names_of(host)):
            if name not in self.pauses or self.pauses[name].until < until:
                self.pauses[name] = Pause(until, reason)

    def check_not_paused(self, host: str, now: datetime, part: str = "") -> None:
        for name in (each + path for each in self.names_of(host) for path in ("", part)):
            pause = self.pauses.get(name)
            if pause and now < pause.until:
                raise HostPaused(name, pause.until, pause.reason)


class StoredLink(NamedTuple):
    url: str | None
    title: str
    is_open: bool


class Sample(NamedTuple):
    """The most that is wanted of a source. Replayed, it also ends where its cassette does."""

    pages: int
    details: int


CHECKED = Sample(pages=2, details=1)


@dataclass(frozen=True, kw_only=True)
class Assignment:
    descriptor: CollectionDescriptor
    label: str
    source_id: int | None = None
    company: str | None = None
    extra_hosts: Sequence[str] = ()
    known: Mapping[str, KnownPosting] = field(default_factory=dict)
    links: Mapping[str, StoredLink] = field(default_factory=dict)
    doubted: Sequence[Doubted] = ()
    cached_list: CachedList | None = None
    layout: str | None = None
    """What crawl/repairs remembers of the list."""
    most_details: float = math.inf
    """With more to read, the attempt ends after the list, and a second one reads them."""
    has_permit: bool = False
    pauses: Mapping[str, Pause] = field(default_factory=dict)
    sample: Sample | None = None

    @property
    def is_sample(self) -> bool:
        return self.sample is not None

    def in_full(self) -> "Assignment":
        """For the whole list, where this one asks only for what is recent."""
        if not isinstance(search := self.descriptor, Aggregator):
            return self
        return replace(self, descriptor=replace(search, last_successful_collection_at=None))

    def permissions(self, policy: SourceCompliancePolicy) -> Permissions:
        whitelist = Whitelist.of(policy, self.descriptor, self.extra_hosts)
        pauses = dict(self.pauses)
        return Permissions(whitelist, self.has_permit, pauses, self.source_id, policy.names_of)

    def file_permissions(self, policy: SourceCompliancePolicy, own: Permissions) -> Permissions:
        """A host that only serves files is paused under its own name, and so holds up no source."""
        wider = replace(policy, allowed=(*policy.allowed, *policy.files))
        hosts = own.whitelist.hosts
        return replace(
            own,
            whitelist=Whitelist.of(wider, self.descriptor, self.extra_hosts),
            names_of=lambda host: policy.names_of(host) if host in hosts else (host,),
        )
