"""Some sites write "today plus 30 days" anew each day. That is no deadline, and no news."""

from dataclasses import replace
from datetime import datetime

from jobcrawl.domain.facts.deadline import DeadlineState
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
    """Amend what `merge` made of a reading of the deadline.

    A date that has moved with the calendar once may be an extension. By a stock term it is told
    only when the next reading finds it standing. If that finds it moved again, it is open-ended.
    """
    if stored.rolling_term is None and merged.deadline == stored.deadline:
        return merged, changed
    untold = [name for name in changed if name != "deadline"]
    term = _days_between(read_now, merged.deadline_at) if merged.deadline_at else None
    waited = _days_between(read_before, read_now)
    keeps_pace = (
        term is not None
        and stored.deadline_at is not None
        and 0 < waited <= term / _WAITS_IN_A_TERM
        and _days_between(read_before, stored.deadline_at) == term
    )
    if keeps_pace and stored.rolling_term is None:
        is_stock = term in _STOCK_TERMS
        rolled_from = stored.deadline_at if is_stock else None
        suspect = replace(merged, rolling_term=term, rolled_from=rolled_from)
        return _to_be_read_again(suspect), untold if is_stock else changed
    if keeps_pace or _goes_on_rolling(stored, merged, term):
        rolling = replace(
            merged,
            deadline_state=DeadlineState.OPEN_ENDED,
            deadline_at=None,
            deadline_day_only=False,
            rolled_from=None,
        )
        return _to_be_read_again(rolling), untold
    settled = replace(merged, rolling_term=None, rolled_from=None)
    if stored.rolled_from:
        return settled, untold if stored.rolled_from == merged.deadline_at else [
            *untold,
            "deadline",
        ]
    return settled, changed


def _goes_on_rolling(stored: PostingContent, merged: PostingContent, term: int | None) -> bool:
    if term is None or stored.rolling_term is None or stored.deadline_at is not None:
        return False
    # A site's day need not turn with ours, and "a month" is not always 30 days.
    slack = 0 if merged.deadline_text == stored.deadline_text else 1
    return abs(term - stored.rolling_term) <= slack


def _to_be_read_again(content: PostingContent) -> PostingContent:
    """A date that stops moving leaves its row unchanged. A detail is read in its turn anyway."""
    return content if content.has_deadline_from_detail() else replace(content, row_digest=None)


def _days_between(start: datetime, end: datetime) -> int:
    return (end.date() - start.astimezone(end.tzinfo).date()).days
