"""Keeping requests off the operator's own network."""

from collections.abc import Sequence

from scrapy.resolver import CachingThreadedResolver
from twisted.internet.defer import Deferred
from twisted.internet.error import DNSLookupError

from jobcrawl import config
from jobcrawl.domain.crawl.whitelist import is_public

refused_addresses: dict[str, str] = {}
"""The hosts whose latest answer was refused, each with that answer."""


class PublicResolver(CachingThreadedResolver):
    """Judges the very answer that a connection is made to, so a second one cannot differ."""

    def getHostByName(self, name: str, timeout: Sequence[int] = ()) -> Deferred[str]:  # noqa: N802
        refused_addresses.pop(name, None)
        return super().getHostByName(name, timeout).addCallback(_if_public, name)


def _if_public(address: str, name: str) -> str:
    if config.upstream() or is_public(address):
        return address
    refused_addresses[name] = address
    raise DNSLookupError(name)
