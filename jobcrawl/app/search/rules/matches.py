"""How a job met a search, and how many a criterion kept out."""

from typing import NamedTuple

from jobcrawl.app.search.rules.criteria import Check


class Reason(NamedTuple):
    check: Check
    evidence: str | None
    """The posting's own words."""


class Match(NamedTuple):
    reasons: list[Reason]
    positions: list[str]
    """The names of those that meet the search, where the posting has any."""
    is_machine_read: bool
    """Only a picture or an attachment names them."""
    has_roles_unstated: bool = False

    def joined(self, other: "Match | None") -> "Match":
        """What two watches find in one posting."""
        if not (other and other.positions):
            return self
        names = list(dict.fromkeys(other.positions + self.positions))
        return other._replace(positions=names)


class Removed(NamedTuple):
    jobs: int
    unstated: int
    """Of those jobs, the ones that say nothing on the subject."""
