"""What a hold keeps from happening, for the user to judge it by."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Self

_LONGEST = 60
_WORDS_BEFORE = 2


@dataclass(frozen=True)
class HeldValue:
    posting_id: int
    title: str
    field: str
    old: str
    new: str


@dataclass(frozen=True)
class Stake:
    own_jobs: list[str] = field(default_factory=list)
    """The titles of the jobs affected that the user has saved or is applying for."""
    examples: list[HeldValue] = field(default_factory=list)
    """One for each field that has changed."""

    @classmethod
    def of_changes(cls, values: Sequence[HeldValue], own_ids: Collection[int]) -> Self:
        own = [each for each in values if each.posting_id in own_ids]
        examples: dict[str, HeldValue] = {}
        for each in (*own, *values):
            examples.setdefault(each.field, each)
        titles = {each.posting_id: each.title for each in own}
        return cls(list(titles.values()), list(examples.values()))


def excerpts(old: str, new: str) -> tuple[str, str]:
    """Short enough for a line. Long texts are shown from just before they part."""
    olds, news = old.split(), new.split()
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(olds, news, strict=False))))
    start = max(shared - _WORDS_BEFORE, 0) if max(len(old), len(new)) > _LONGEST else 0
    lead = "…" if start else ""
    return lead + _shortened(olds[start:]), lead + _shortened(news[start:])


def _shortened(words: Iterable[str]) -> str:
    text = " ".join(words) or "none"
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST].rstrip()}…"
