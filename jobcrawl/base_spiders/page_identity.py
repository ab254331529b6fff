"""Which pages with JobPosting markup are one posting, and which stored posting that is.

A posting's id is the path at which it was first found. Its `identifier` only ties other paths to
that one, since some sites give every posting the same.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from jobcrawl.base_spiders import schema_org
from jobcrawl.domain.crawl.details import KnownPosting

_LANGUAGE = re.compile(
    r"/[a-z]{2}([-_][a-z]{2})?(?=/)|[?&](lang|language|locale|hl|lng)=[\w-]*", re.IGNORECASE
)


class Found(NamedTuple):
    id: str
    url: str
    job: schema_org.Node | None
    """None for a page that is listed and could not be read: whatever it holds is still there."""
    identifier: str | None = None
    """Only where no other posting has it."""


def one_each(pages: Iterable[Found], known: Mapping[str, KnownPosting]) -> Iterator[Found]:
    versions = defaultdict(list)
    for page in pages:
        identifier = schema_org.identifier(page.job or {})
        versions[identifier, _address(page, identifier)].append(page)
    uses = Counter(identifier for identifier, _ in versions)
    stored = defaultdict(list)
    for job_id, posting in known.items():
        stored[posting.requisition_id].append(job_id)
    # The stored postings that an identifier finds again, wherever their pages are today.
    found_again = {
        identifier: ids[0]
        for identifier, ids in stored.items()
        if identifier and uses[identifier] == len(ids) == 1
    }
    for (identifier, _), group in versions.items():
        own = identifier if uses[identifier] == 1 else None
        first = min(group, key=lambda page: (len(page.id), page.id))
        former = found_again.get(own or "")
        if former and former not in (page.id for page in group):
            yield first._replace(id=former, identifier=own)
            continue
        # Versions that are stored apart stay so, or all but one would be told as gone.
        for page in [each for each in group if each.id in known] or [first]:
            is_taken = page.id != former and page.id in found_again.values()
            job_id = f"{page.id}#{identifier}" if is_taken else page.id
            yield page._replace(id=job_id, identifier=own)


def _address(page: Found, identifier: str | None) -> str:
    """The same for one posting's pages in every language."""
    if identifier is None:
        return page.id
    if re.search(rf"(?<![^\W_]){re.escape(identifier)}$", bare := _LANGUAGE.sub("", page.id)):
        return ""
    return bare.replace("&", "?")
