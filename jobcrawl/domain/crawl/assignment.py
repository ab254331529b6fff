"""One source, as it is handed to a crawl."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from jobcrawl.domain.crawl.asking import Doubted
from jobcrawl.domain.crawl.clearance import Clearance, Pause
from jobcrawl.domain.crawl.descriptors import CollectionDescriptor
from jobcrawl.domain.crawl.details import KnownPosting
from jobcrawl.domain.crawl.memo import ListMemo
from jobcrawl.domain.crawl.policy import SourceCompliancePolicy
from jobcrawl.domain.crawl.whitelist import Whitelist


class StoredLink(NamedTuple):
    url: str | None
    title: str
    is_open: bool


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
    memo: ListMemo | None = None
    has_permit: bool = False
    pauses: Mapping[str, Pause] = field(default_factory=dict)
    is_sample: bool = False
    """Only the first list page and one detail are wanted."""

    def clearance(self, policy: SourceCompliancePolicy) -> Clearance:
        whitelist = Whitelist.of(policy, self.descriptor, self.extra_hosts)
        pauses = dict(self.pauses)
        return Clearance(whitelist, self.has_permit, pauses, self.source_id, policy.names_of)
