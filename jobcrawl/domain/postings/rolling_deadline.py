"""Some sites write "today plus 30 days" anew each day. That is no deadline, and no news."""

from dataclasses import replace
from datetime import datetime

from jobcrawl.domain.fields.deadline import DeadlineState
from jobcrawl.domain.postings.content import PostingContent

# A zone's difference can add a day.
_STOCK_TERMS = {days + more for days in (30, 60, 90, 120, 180, 365) for more in (0, 1)}
# The same term again, when much of it has run, is a real extension.
_WAITS_IN_A_TERM = 4


def settle_rolling(
    stored: PostingContent,
    merged: PostingContent,
    changed: list[str],
    read_before: datetime,
    read_now: datetime,
) -> tuple[PostingContent, list[str]]:
    """Amend what `merge` made of a reading.

    A date that has moved with the calendar once is suspect, and the move is told only where the
    term is not a stock one. After the second time the posting is open-ended.
    """
    if merged.deadline == stored.deadline:
        return merged, changed
    if merged.deadline_at is None:
        return replace(merged, rolling_term=None), changed
    term = _days_between(read_now, merged.deadline_at)
    untold = [name for name in changed if name != "deadline"]
    if stored.rolling_term and abs(term - stored.rolling_term) <= 1:
        state = DeadlineState.OPEN_ENDED
        return replace(
            merged, deadline_state=state, deadline_at=None, deadline_day_only=False
        ), untold
    keeps_pace = (
        stored.deadline_at is not None
        and 0 < _days_between(read_before, read_now) <= term / _WAITS_IN_A_TERM
        and _days_between(read_before, stored.deadline_at) == term
    )
    if not keeps_pace:
        return replace(merged, rolling_term=None), changed
    return replace(merged, rolling_term=term), untold if term in _STOCK_TERMS else changed


def _days_between(start: datetime, end: datetime) -> int:
    return (end.date() - start.astimezone(end.tzinfo).date()).days
