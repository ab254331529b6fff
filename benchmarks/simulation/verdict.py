"""What the oracle can find."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import Enum


class Right(Enum):
    NEW = "new postings announced"
    CHANGE = "changes reported"
    CLOSURE = "closures reported"
    RETURN = "returns reported"
    REPOST = "re-posts recognised"


class FalseClosure(Enum):
    """Every closure of a live posting, by what led to it. No cause excuses one."""

    NO_ADDRESS = "left out of lists, with no address to ask"
    ADDRESS_FAILED = "left out of lists, and its address failed or denied it"
    ADDRESS_ANSWERED = "left out of lists, though its address would have answered"
    EXTENDED_UNSEEN = "deadline extended while it could not be read"
    NO_CAUSE = "nothing that the site showed"


class Untrue(Enum):
    """Other untrue or untold news, where the site's replies were misleading or incomplete."""

    EXPIRED_UNSEEN = "announced: expired, with its deadline unread"
    REPOST_IN_DOUBT = "announced again: a re-post in doubt"
    NEVER_ANNOUNCED = "untold: a posting that came and went"
    EDIT_NEVER_TOLD = "untold: an edit, by the time the posting closed"
    ABSENCE_NEVER_TOLD = "untold: a closure, by the time the posting came back"


class Wrong(Enum):
    """Untrue or untold, against what the site plainly showed."""

    FALSE_CHANGE = "false changes"
    REPEAT = "repeated announcements"
    FALSE_OPENING = "false openings"
    MISSED_CLOSURE = "missed closures"
    MISSED_OPENING = "missed openings"
    MISSED_CHANGE = "missed changes"


class Delivered(Enum):
    """The digest's lines, judged by job: its copies and re-posts are one."""

    NEW = "told as new, and was"
    NEW_AGAIN = "told as new, and was known"
    GONE = "told as gone, and was"
    FALSELY_GONE = "told as gone, and was live"
    GONE_AGAIN = "told as gone twice over"


Kind = Right | FalseClosure | Untrue | Wrong | Delivered


@dataclass
class Verdict:
    counts: Counter[Kind] = field(default_factory=Counter)
    cases: list[tuple[Kind, str]] = field(default_factory=list)
    delays: dict[Kind, list[int]] = field(default_factory=lambda: defaultdict(list))
    """Of true news: the days since the first morning on which it was true."""

    def add(self, kind: Kind, days_late: int) -> None:
        self.counts[kind] += 1
        self.delays[kind].append(days_late)

    def take_in(self, other: "Verdict") -> None:
        self.counts += other.counts
        self.cases += other.cases
        for kind, days in other.delays.items():
            self.delays[kind] += days

    def false_closures(self) -> int:
        return sum(self.counts[cause] for cause in FalseClosure)

    def closures_told(self) -> int:
        return self.false_closures() + self.counts[Right.CLOSURE]

    def errors(self) -> list[tuple[Kind, str]]:
        """The cases that no fault of a site led to."""
        return [
            (kind, case)
            for kind, case in self.cases
            if isinstance(kind, Wrong) or kind is FalseClosure.NO_CAUSE
        ]
