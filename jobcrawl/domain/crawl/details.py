"""When a posting's detail page is worth a request."""

from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

from jobcrawl.domain.crawl.capabilities import SourceCapabilities
from jobcrawl.domain.crawl.signatures import SignatureKind

_STAMPS = (SignatureKind.UPDATED_AT, SignatureKind.SOURCE_VERSION)
_RECHECK_CLOSED_AFTER = timedelta(days=7)
_DAYS_BETWEEN_TURNS = 7
"""The budget is a limit and no target: without this a small board would be read whole daily."""


class KnownPosting(NamedTuple):
    """The little that a crawl needs to know of a stored posting."""

    row_digest: str | None
    deadline_at: datetime | None
    marked_closed: bool
    detail_read_at: datetime | None
    detail_fields: list[str] | None
    published_at: datetime | None = None
    first_seen_at: datetime | None = None
    requisition_id: str | None = None
    url: str | None = None
    is_open: bool = True
    is_followed: bool = False
    """The user has saved its job or is applying for it."""
    files_digest: str | None = None
    files_due_at: datetime | None = None
    awaits_tesseract: bool = False
    title: str | None = None
    company: str | None = None
    location: str | None = None
    carried_fields: list[str] | None = None

    def is_of_its_row(self, field: str) -> bool:
        """Whether the stored value came from the list, and not from a detail or an earlier site."""
        return field not in (*(self.detail_fields or ()), *(self.carried_fields or ()))

    def has_files_due(self, now: datetime) -> bool:
        return self.is_open and self.files_due_at is not None and self.files_due_at <= now


class DetailNeed(IntEnum):
    """In the order in which the budget is spent."""

    DEADLINE_DUE = 1
    FOLLOWED = 2
    NEW = 3
    CHANGED = 4
    NEVER_READ = 5
    ROUTINE = 6
    FILES = 7
    """For the addresses of its pictures and attachments, which are still unread."""
    IN_TURN = 8


def detail_need(
    capabilities: SourceCapabilities,
    known: KnownPosting | None,
    digest: str,
    now: datetime,
    *,
    is_stamped: bool,
) -> DetailNeed | None:
    """`is_stamped`: the row carries a `version`."""
    if not capabilities.needs_detail:
        return None
    if known is None:
        return DetailNeed.NEW
    if known.detail_read_at is None:
        return DetailNeed.NEVER_READ
    from_detail = known.detail_fields or ()
    overdue = "deadline" in from_detail and known.deadline_at and known.deadline_at < now
    is_unread_since = known.deadline_at and known.detail_read_at <= known.deadline_at
    if overdue and (known.is_open or is_unread_since):
        return DetailNeed.DEADLINE_DUE
    hides_edits = known.is_open and not (is_stamped and capabilities.signature_kind in _STAMPS)
    if hides_edits and known.is_followed:
        return DetailNeed.FOLLOWED
    if known.row_digest != digest:
        return DetailNeed.CHANGED
    if capabilities.signature_kind is SignatureKind.BODY_HASH:
        return DetailNeed.ROUTINE
    # Closed on the detail's word yet still listed: only the detail can show that it is back.
    closed_by_detail = overdue or ("closed" in from_detail and known.marked_closed)
    if closed_by_detail and now - known.detail_read_at >= _RECHECK_CLOSED_AFTER:
        return DetailNeed.ROUTINE
    if known.has_files_due(now):
        return DetailNeed.FILES
    days_unread = (now.date() - known.detail_read_at.astimezone(now.tzinfo).date()).days
    return DetailNeed.IN_TURN if hides_edits and days_unread >= _DAYS_BETWEEN_TURNS else None
