"""One job's stay in the listings, and the days on which the figures count it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from jobcrawl.domain.insights.days import DAY, Followed, Period
from jobcrawl.domain.postings.background import up_since, was_old_when_found


class Stay(NamedTuple):
    posting_id: int
    """That of the posting that shows the job."""
    company: str
    source_id: int
    published_on: date | None
    first_seen_on: date
    was_in_baseline: bool
    last_open_on: date
    closed_on: date | None
    """Its deadline, or the first day on which it was no longer listed as open."""
    met_deadline: bool
    is_lost: bool
    """Its source was switched off or no longer shows it, so nobody knows how it ended."""
    topics: Sequence[str] | None = None
    """Its roles or its skills, where those are being counted."""

    @property
    def since(self) -> date:
        return up_since(self.published_on, self.first_seen_on)

    @property
    def life(self) -> int:
        return max((self.last_open_on - self.since).days, 0)

    @property
    def may_be_older(self) -> bool:
        return self.was_in_baseline and self.published_on is None

    @property
    def is_back_in_view(self) -> bool:
        return was_old_when_found(self.published_on, self.first_seen_on)


class Counted(NamedTuple):
    stay: Stay
    opened_on: date | None
    """None for a job of its source's first collection, which is no sign of hiring."""
    closed_on: date | None

    def was_open_on(self, day: date) -> bool:
        stay = self.stay
        left_on = stay.last_open_on + DAY if stay.is_lost else self.closed_on
        return (self.opened_on or stay.first_seen_on) <= day and (left_on is None or day < left_on)


def counted(stay: Stay, source: Followed | None) -> Counted:
    """What was found after unread days is spread over them, unless a date says when it was."""
    opened_on, closed_on = None if stay.was_in_baseline else stay.first_seen_on, stay.closed_on
    doubts = source.doubts if source else {}
    if opened_on and (doubt := doubts.get(opened_on)):
        opened_on = stay.published_on if doubt.has(stay.published_on) else _spread(doubt, stay)
    if closed_on and not stay.met_deadline and (doubt := doubts.get(closed_on)):
        closed_on = max(_spread(doubt, stay), stay.first_seen_on)
    return Counted(stay, opened_on, closed_on)


def _spread(doubt: Period, stay: Stay) -> date:
    """Evenly, and always to the same day for one job."""
    return doubt.first + DAY * (stay.posting_id % ((doubt.last - doubt.first).days + 1))
