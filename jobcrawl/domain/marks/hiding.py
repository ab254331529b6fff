"""Knowing a hidden job again when it comes back as a posting that is not linked to it."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from jobcrawl.domain.jobs.copies import Copy

# For so long a company's title in one place is one job, however its text is rewritten.
_SAME_ROUND = timedelta(days=60)
_SHARED_WORDS = 0.7


def is_back(
    hidden: Copy, newcomer: Copy, namesakes: Sequence[Copy], bodies: Mapping[int, str]
) -> bool:
    """`namesakes` share the title, and are not hidden. In doubt it is another job."""
    if not hidden.has_title_of(newcomer) or hidden.is_elsewhere_than(newcomer):
        return False
    old, new = (set(bodies.get(copy.id, "").split()) for copy in (hidden, newcomer))
    if any(_were_listed_together(hidden, other) for other in namesakes):
        return bool(old) and old == new  # This company gives several jobs that title.
    if hidden.gone_at is None or newcomer.since - hidden.gone_at <= _SAME_ROUND:
        return True
    return bool(old) and len(old & new) >= _SHARED_WORDS * len(old | new)


def _were_listed_together(one: Copy, other: Copy) -> bool:
    return (
        one.source.id == other.source.id
        and not one.is_elsewhere_than(other)
        and one.was_open_with(other)
        and max(one.since, other.since) <= min(one.posting.last_seen_at, other.posting.last_seen_at)
    )
