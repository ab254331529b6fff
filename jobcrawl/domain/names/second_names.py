"""Names that are one company because a site writes them together: 누리별(별마켓)."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from jobcrawl.domain.names.company_names import company_key, second_names
from jobcrawl.domain.names.directory import Directory

_TENANT_AND_SITE = re.compile(r"([\w-]+)/[\w-]+")


def written_together(companies: Iterable[str], known: Directory) -> Iterator[set[str]]:
    """Pairs of company keys. A bracket may also hold a parent or a client, which is no alias."""
    bearers = defaultdict(set)
    for company in companies:
        for second in second_names(company):
            bearers[second].add(company_key(company))
    for second, (first, *others) in bearers.items():
        is_parent = second in first or second.endswith(("그룹", "group"))
        is_other = known.named(second) and (known.named(first) or known.named(second)[0].group)
        if first and not (others or is_parent or is_other):
            yield {first, second}


def sites_of_tenants(slugs: Iterable[str]) -> Iterator[set[str]]:
    """A board with no name goes by its slug, and "tenant/site" is one of that tenant's sites."""
    for found in filter(None, map(_TENANT_AND_SITE.fullmatch, slugs)):
        if tenant := company_key(found[1]):
            yield {tenant, company_key(found[0])}
