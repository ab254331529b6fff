"""What the oracle can find."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum


class Right(Enum):
    NEW = "new postings announced"
    CHANGE = "changes reported"
    CLOSURE = "closures reported"
    RETURN = "returns reported"
    REPOST = "re-posts recognised"


class Wrong(Enum):
    FALSE_CLOSURE = "false closures"
    FALSE_CHANGE = "false changes"
    REPEAT = "repeated announcements"
    FALSE_OPENING = "false openings"
    LATE_CLOSURE = "late closures"
    LATE_OPENING = "late or missed openings"
    MISSED_CHANGE = "missed changes"


class Excused(Enum):
    """Untrue or untold, where what the site showed and the tracker's rules allowed no better."""

    HIDDEN_TOO_LONG = "closed: left out of whole-looking lists for too long"
    EXTENDED_UNSEEN = "closed: deadline extended while it could not be read"
    EXPIRED_UNSEEN = "announced: expired, with its deadline unreadable"
    REPOST_IN_DOUBT = "announced again: a re-post in doubt"
    NEVER_SHOWN = "untold: came and went while it could not be read"
    EDIT_NOT_ON_LIST = "untold or late: a body edit that the list does not betray"


@dataclass
class Verdict:
    counts: Counter[Right | Wrong | Excused] = field(default_factory=Counter)
    cases: list[tuple[Wrong | Excused, str]] = field(default_factory=list)
    closure_delays: list[int] = field(default_factory=list)
    """In days, from the first morning on which a posting was over."""

    def wrongs(self) -> list[str]:
        return [f"{kind.value}: {case}" for kind, case in self.cases if isinstance(kind, Wrong)]
