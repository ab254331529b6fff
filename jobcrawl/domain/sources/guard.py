"""The guard against a site that seems to have lost most of its postings overnight."""

from dataclasses import dataclass

_MANY = 10
_SHORT_HOLD = 2
_LONG_HOLD = 7


@dataclass
class MissGuard:
    held_days: int = 0
    held_postings: int = 0
    hold_accepted: bool = False
    """Only in data of the first release, where accepting took effect at the next run."""

    def is_holding(self) -> bool:
        return self.held_days > 0 and not self.hold_accepted

    def holds(self, *, listed: int, open_postings: int, newly_missing: int) -> bool:
        """Judge one complete listing: true when its misses must not count yet."""
        emptied = listed == 0 and newly_missing > 0
        halved = newly_missing >= _MANY and newly_missing * 2 > open_postings
        limit = _SHORT_HOLD if newly_missing < _MANY else _LONG_HOLD
        if (emptied or halved) and not self.hold_accepted and self.held_days < limit:
            self.held_days += 1
            self.held_postings = newly_missing
            return True
        self.held_days = self.held_postings = 0
        self.hold_accepted = False
        return False

    def accept(self) -> bool:
        """End a hold early. With none in force there is nothing to accept, now or later."""
        if not self.is_holding():
            return False
        self.held_days = self.held_postings = 0
        return True
