"""A posting as it stood when its job was first marked, and what has been edited since."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from rapidfuzz.distance import Indel

from jobcrawl.domain.postings.content import PostingContent, difference

KEPT_CONTENT = (
    *("title", "company", "url", "location", "career", "employment_type"),
    *("pay_min", "pay_max", "pay_currency", "pay_period"),
    *("deadline_state", "deadline_at", "deadline_day_only"),
)
_COMPARED = ("title", "company", "location", "career", "employment_type", "pay", "deadline")
# Aligning costs the product of two lengths, so a longer text is aligned a stretch at a time.
_STRETCH = 2_000


class Edit(NamedTuple):
    """Each passage of the body that differs is one. An added one has no `old`."""

    field: str
    old: str | None
    new: str | None


@dataclass(frozen=True, kw_only=True)
class Kept:
    kept_at: datetime
    posting_id: int
    source_id: int
    platform: str
    content: PostingContent
    body: str | None
    body_format: str | None
    body_text: str | None

    def edits(self, content: PostingContent, body_text: str | None) -> list[Edit]:
        found = {name: difference(name, self.content, content) for name in _COMPARED}
        edits = [Edit(name, *values) for name, values in found.items() if values]
        if self.body_text and body_text:
            edits += changed_passages(self.body_text, body_text)
        return edits


def _lines(text: str) -> list[str]:
    return [" ".join(words) for words in map(str.split, text.splitlines()) if words]


def changed_passages(old_text: str, new_text: str) -> Iterator[Edit]:
    old, new = _lines(old_text), _lines(new_text)
    start = new_start = 0
    for end, new_end in (*_unchanged(old, new), (len(old), len(new))):
        before, after = "\n".join(old[start:end]), "\n".join(new[new_start:new_end])
        if before.split() != after.split():
            yield Edit("body", before or None, after or None)
        start, new_start = end + 1, new_end + 1


def _unchanged(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """Each unchanged line's two places. Lines of only one text would just fill up a stretch."""
    shared = set(old) & set(new)
    olds, news = ([n for n, line in enumerate(text) if line in shared] for text in (old, new))
    for at, new_at in _aligned([old[n] for n in olds], [new[n] for n in news]):
        yield olds[at], news[new_at]


def _aligned(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    at = new_at = 0
    while at < len(old) and new_at < len(new):
        edits = Indel.editops(old[at : at + _STRETCH], new[new_at : new_at + _STRETCH])
        runs = edits.as_matching_blocks()
        if pairs := [(at + it.a + n, new_at + it.b + n) for it in runs for n in range(it.size)]:
            yield from pairs
            at, new_at = (each + 1 for each in pairs[-1])
        elif len(old) - at > len(new) - new_at:
            at += _STRETCH // 2
        else:
            new_at += _STRETCH // 2
