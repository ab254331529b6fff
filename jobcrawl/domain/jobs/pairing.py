"""Which postings on an employer's new board are those of its old one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from jobcrawl.domain.jobs.copies import Copy

# Of two descriptions' words. Postings of one title that share fewer are different jobs.
_SHARED_WORDS = 0.5


class Pair(NamedTuple):
    old: Copy
    new: Copy

    @property
    def ids(self) -> frozenset[int]:
        return frozenset((self.old.id, self.new.id))


def pair(candidates: Sequence[Pair], bodies: Mapping[int, str]) -> list[Pair]:
    """The surest first. A false pair hides a new job, so one in doubt is left out.

    `bodies` holds the descriptions' text by posting id.
    """
    choices = Counter(copy for each in candidates for copy in each)
    words = {copy.id: set(bodies.get(copy.id, "").split()) for copy in choices}

    def overlap(each: Pair) -> float | None:
        old, new = words[each.old.id], words[each.new.id]
        return len(old & new) / len(old | new) if old and new else None

    def is_sure(each: Pair) -> bool:
        if choices[each.old] == choices[each.new] == 1:
            return True
        shared = overlap(each)
        return each.old.has_title_of(each.new) if shared is None else shared >= _SHARED_WORDS

    def strength(each: Pair) -> tuple[bool, bool, float, bool]:
        old, new = each.old.posting, each.new.posting
        is_same_place = old.content.location == new.content.location
        return old.is_open(), each.old.has_title_of(each.new), overlap(each) or 0, is_same_place

    pairs, taken = [], set[Copy]()
    for each in sorted(filter(is_sure, candidates), key=strength, reverse=True):
        if taken.isdisjoint(each):
            taken.update(each)
            pairs.append(each)
    return pairs


def lookalikes(olds: Sequence[Copy], news: Sequence[Copy]) -> Iterator[Pair]:
    by_name = defaultdict(list)
    for new in news:
        for name in _names(new):
            by_name[name].append(new)
    for old in olds:
        for new in dict.fromkeys(each for name in _names(old) for each in by_name[name]):
            is_alike = old.posting.content.title == new.posting.content.title
            if (is_alike or old.likeness_to(new)) and not old.is_elsewhere_than(new):
                yield Pair(old, new)


def _names(copy: Copy) -> list[str]:
    """A title may be too vague to have keys."""
    return [name for name in (copy.posting.content.title, copy.key, copy.stem) if name]


def is_another_board(olds: Sequence[Copy], older: Sequence[Copy], pairs: Sequence[Pair]) -> bool:
    """Most of the open jobs are missing, as they would be on another company's.

    `older` are those of earlier addresses. The ones that a move has ended speak for the new board
    too, since it may be the present address that is another company's.
    """
    kept = {each.old for each in pairs}
    open_now = [copy for copy in olds if copy.posting.is_open()]
    ended = [copy for copy in older if copy.posting.closed_at in (None, copy.source.disabled_at)]
    return all(
        2 * len(kept.intersection(jobs)) < len(jobs) for jobs in (open_now, open_now + ended)
    )
