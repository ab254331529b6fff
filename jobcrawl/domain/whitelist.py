"""The hosts and paths that one source may be asked for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self
from urllib.parse import unquote, urlsplit

from jobcrawl.domain.descriptors import CollectionDescriptor, CompanyBound
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.policy import SourceCompliancePolicy

_HOST_NAME = re.compile(r"([a-z0-9][a-z0-9-]{0,62}\.){1,8}[a-z][a-z0-9-]{1,62}")
# What a server might resolve to another path than the one we compared.
_DOT_SEGMENT = re.compile(r"(^|/)\.\.?(/|;|$)|\\|\x00")


@dataclass(frozen=True)
class Whitelist:
    entries: frozenset[tuple[str, str]] = frozenset()

    @classmethod
    def of(
        cls,
        policy: SourceCompliancePolicy,
        descriptor: CollectionDescriptor,
        extra_hosts: Iterable[str] = (),
    ) -> Self:
        """Fill a policy's templates from a source's registration, never from a page."""
        base = urlsplit(descriptor.base_url if isinstance(descriptor, CompanyBound) else "")
        own_hosts = [host for host in (base.hostname, *extra_hosts) if host]
        entries = set()
        for entry in policy.allowed:
            host, _, path = entry.partition("/")
            prefix = "/" + path.replace("{path}", base.path.lstrip("/"))
            entries |= {(each, prefix) for each in (own_hosts if host == "{host}" else [host])}
        return cls(frozenset(entries))

    def allows_host(self, url: str) -> bool:
        # The whole netloc is compared, so a port or a user name never matches.
        parts = urlsplit(url)
        return parts.scheme == "https" and any(
            parts.netloc.lower() == host for host, _ in self.entries
        )

    def allows(self, url: str) -> bool:
        parts = urlsplit(url)
        path = parts.path or "/"
        return (
            self.allows_host(url)
            and not _DOT_SEGMENT.search(_fully_decoded(path))
            and any(
                parts.netloc.lower() == host and _is_under(path, prefix)
                for host, prefix in self.entries
            )
        )


def admissible_host(policy: SourceCompliancePolicy, typed: str) -> str:
    """Check a host that the user wants to add to a source's own."""
    if not any(entry.startswith("{host}/") for entry in policy.allowed):
        raise InputError("this platform's hosts are fixed; no other can be allowed")
    host = typed.strip().lower().removeprefix("https://").removeprefix("http://").partition("/")[0]
    if not _HOST_NAME.fullmatch(host):
        raise InputError(f"{typed!r} is not a host name such as careers.example.com")
    return host


def _is_under(path: str, prefix: str) -> bool:
    """Prefixes end at a segment: /jobs covers /jobs/7 and not /jobs-admin."""
    return path == prefix or path.startswith(prefix.removesuffix("/") + "/")


def _fully_decoded(path: str) -> str:
    while (decoded := unquote(path)) != path:
        path = decoded
    return path
