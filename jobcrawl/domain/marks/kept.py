"""A posting as it stood when its job was first marked, and what has been edited since."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from difflib import SequenceMatcher
from typing import NamedTuple

from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.domain.postings.differences import difference

KEPT_CONTENT = (
    *("title", "company", "url", "location", "career", "employment_type"),
    *("pay_min", "pay_max", "pay_currency", "pay_period"),
    *("deadline_state", "deadline_at", "deadline_day_only"),
)
_COMPARED = ("title", "company", "location", "career", "employment_type", "pay", "deadline")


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
            edits += _passages(_lines(self.body_text), _lines(body_text))
        return edits


def _lines(text: str) -> list[str]:
    return [" ".join(words) for words in map(str.split, text.splitlines()) if words]


def _passages(old: list[str], new: list[str]) -> Iterator[Edit]:
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        before, after = "\n".join(old[start:end]), "\n".join(new[new_start:new_end])
        if before.split() != after.split():
            yield Edit("body", before or None, after or None)
