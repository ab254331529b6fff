"""The liveness check, which asks a posting's own address before its absence closes it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from jobcrawl.domain.facts.deadline import Deadline

_NEARLY_GIVEN_UP = timedelta(days=2)


class OpenPosting(NamedTuple):
    """What a posting's own address shows, where it gives the deadline as well as the id."""

    id: str | int | None
    deadline: object = None


class Doubted(NamedTuple):
    """An open posting that has been missed, or whose deadline has passed."""

    source_job_id: str
    url: str
    location: str | None
    deadline: Deadline
    is_due: bool
    """False between the weekly checks of one that has long been shown open."""

    def is_in_danger(self, now: datetime, *, is_complete: bool, shows_deadline: bool) -> bool:
        """Whether its address could keep it from closing, if today's listing lacks it."""
        if not self.deadline.has_passed(now):
            return is_complete
        return shows_deadline and (is_complete or self.deadline.has_passed(now - _NEARLY_GIVEN_UP))


@dataclass(kw_only=True)
class Answers:
    """By source id. A posting that is in none of these has gone, or has no address to ask."""

    confirmed_ids: set[str] = field(default_factory=set)
    """Shown open."""
    unanswered_ids: set[str] = field(default_factory=set)
    unasked_ids: set[str] = field(default_factory=set)
    """Their turn is on another day."""
    deadlines: dict[str, datetime] = field(default_factory=dict)
    """Of those shown open. They hold whatever came of the listing."""

    def lack(self, source_job_id: str) -> bool:
        """Whether that posting has an address, which has not been heard today."""
        return source_job_id in self.unanswered_ids or source_job_id in self.unasked_ids
