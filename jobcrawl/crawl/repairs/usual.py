"""What most rows of a list have, so that a few new rows can show that it has gone."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import fields
from typing import TypeVar

from jobcrawl.domain.crawl.raw_posting import RawJobPosting

T = TypeVar("T", bound=Hashable)
_CHANCE = 0.1


def in_most(rows: Sequence[Collection[T]]) -> dict[T, float]:
    """Each with its share of the rows."""
    counts = Counter(each for row in rows for each in row)
    return {each: round(n / len(rows), 2) for each, n in counts.items() if n > len(rows) / 2}


def has_lost_one(usual: Mapping[T, float], rows: Sequence[Collection[T]]) -> bool:
    """Whether all the rows lack one of those, and are too many to do so by chance."""
    absent = (share for each, share in usual.items() if not any(each in row for row in rows))
    return any((1 - share) ** len(rows) < _CHANCE for share in absent)


def fields_of(posting: RawJobPosting) -> set[str]:
    """Those that were read. A flag that is off says nothing of that."""
    values = {each.name: getattr(posting, each.name) for each in fields(posting)}
    return {name for name, value in values.items() if value and value is not True}
