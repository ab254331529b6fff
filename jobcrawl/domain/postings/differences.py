"""How a field differs between two states of a posting, as people are shown it."""

from jobcrawl.domain.fields.deadline import DeadlineState
from jobcrawl.domain.postings.content import TRACKED_FIELDS, PostingContent

TEXT_NOT_KEPT = ("body", "tags")


def difference(
    name: str, old: PostingContent, new: PostingContent
) -> tuple[str | None, str | None] | None:
    """The old and the new value, or None where they mean the same."""
    return (_show(name, old), _show(name, new)) if _differs(name, old, new) else None


def _differs(name: str, old: PostingContent, new: PostingContent) -> bool:
    if name == "deadline":
        return old.deadline.moved_to(new.deadline)
    return TRACKED_FIELDS[name].meaning(old) != TRACKED_FIELDS[name].meaning(new)


def _show(name: str, content: PostingContent) -> str | None:
    if name in TEXT_NOT_KEPT:
        return None
    if name == "deadline":
        return _show_deadline(content)
    if name == "pay":
        ends = (f"{end:,.12g}" for end in (content.pay_min, content.pay_max) if end is not None)
        period = content.pay_period and f"per {content.pay_period}"
        parts = ("–".join(dict.fromkeys(ends)), content.pay_currency, period)
        return " ".join(filter(None, parts))
    return getattr(content, name) or "none"


def _show_deadline(content: PostingContent) -> str:
    if content.deadline_at:
        return f"{content.deadline_at:%Y-%m-%d}" + (
            "" if content.deadline_day_only else f" {content.deadline_at:%H:%M}"
        )
    return "always open" if content.deadline_state == DeadlineState.OPEN_ENDED else "none"
