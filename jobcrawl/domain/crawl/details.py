"""When a posting's detail page is worth a request."""

from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

from jobcrawl.domain.crawl.capabilities import SourceCapabilities
from jobcrawl.domain.crawl.signatures import SignatureKind

_RECHECK_CLOSED_AFTER = timedelta(days=7)


class KnownPosting(NamedTuple):
    """The little that a crawl needs to know of a stored posting."""

    row_digest: str | None
    deadline_at: datetime | None
    marked_closed: bool
    detail_read_at: datetime | None
    detail_fields: list[str] | None
    published_at: datetime | None = None
    first_seen_at: datetime | None = None


class DetailNeed(IntEnum):
    """In the order in which the budget is spent."""

    DEADLINE_DUE = 1
    NEW = 2
    CHANGED = 3
    NEVER_READ = 4
    ROUTINE = 5


def detail_need(
    capabilities: SourceCapabilities, known: KnownPosting | None, digest: str, now: datetime
) -> DetailNeed | None:
    if not capabilities.needs_detail:
        return None
    if known is None:
        return DetailNeed.NEW
    if known.detail_read_at is None:
        return DetailNeed.NEVER_READ
    from_detail = known.detail_fields or ()
    overdue = "deadline" in from_detail and known.deadline_at and known.deadline_at < now
    if overdue and known.deadline_at and known.detail_read_at <= known.deadline_at:
        return DetailNeed.DEADLINE_DUE
    if known.row_digest != digest:
        return DetailNeed.CHANGED
    if capabilities.signature_kind is SignatureKind.BODY_HASH:
        return DetailNeed.ROUTINE
    # Closed on the detail's word yet still listed: only the detail can show that it is back.
    closed_by_detail = overdue or ("closed" in from_detail and known.marked_closed)
    if closed_by_detail and now - known.detail_read_at >= _RECHECK_CLOSED_AFTER:
        return DetailNeed.ROUTINE
    return None
