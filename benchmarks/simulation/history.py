"""The facts that the oracle works from: what was true, what was shown, and what was told."""

from dataclasses import dataclass, field
from datetime import date

FIELDS = ("title", "location", "tags", "body", "deadline")


@dataclass(frozen=True)
class Job:
    id: int
    first_id: int
    """The same for a job and all its re-posts."""
    title: str
    location: tuple[str, ...]
    tags: tuple[str, ...]
    body: str
    deadline: date | None
    edits: int = 0
    copy_of: tuple[str, int] | None = None
    """On a job board: the employer's own board, and the job's `first_id` there."""

    def has_expired(self, today: date) -> bool:
        return self.deadline is not None and self.deadline < today


@dataclass(frozen=True)
class Showing:
    """What a site let a visitor learn of one board."""

    rows: dict[int, dict[str, object]] = field(default_factory=dict)
    """The readable fields of each id that was listed."""
    looks_whole: bool = False
    with_body: frozenset[int] = frozenset()
    """The ids whose body was there for the asking."""
    answering: frozenset[int] | None = None
    """The ids that their own address showed as open. None where no address can tell."""


@dataclass(frozen=True)
class News:
    """One thing that a tracker told its user."""

    type: str
    job_id: int
    fields: tuple[str, ...] = ()
    posting_id: int | None = None
    """The tracker's own id, which a re-post keeps."""


@dataclass(frozen=True)
class Visit:
    """One round of a tracker at one board."""

    today: date
    jobs: tuple[Job, ...]
    """All that the employer has on its list, expired ones included."""
    showing: Showing
    news: list[News]
    is_last_of_day: bool = True
