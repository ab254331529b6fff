"""What most rows of a list have, so that a few new rows can show that it has gone."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import fields
from typing import TypeVar

from jobcrawl.domain.crawl.raw_posting import RawJobPosting

T = TypeVar("T", bound=Hashable)


def in_most(rows: Sequence[Collection[T]]) -> set[T]:
    counts = Counter(each for row in rows for each in row)
    return {each for each, count in counts.items() if count > len(rows) / 2}


def fields_of(posting: RawJobPosting) -> set[str]:
    """Those that were read. A flag that is off says nothing of that."""
    values = {each.name: getattr(posting, each.name) for each in fields(posting)}
    return {name for name, value in values.items() if value and value is not True}
