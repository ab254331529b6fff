"""The changes to a job that are worth telling, each once however many copies show it."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from jobcrawl.domain.alerts.digest import Change
from jobcrawl.domain.alerts.storyline import Storyline
from jobcrawl.domain.fields.deadline import DeadlineState
from jobcrawl.domain.postings.content import TRACKED_FIELDS, PostingContent
from jobcrawl.domain.postings.events import EventType

_TEXT_NOT_KEPT = ("body", "tags")
_ECHO = timedelta(days=7)
"""For so long, a change on one copy that another has shown already is the same change."""


def changes_of(copies: Sequence[Storyline]) -> list[Change]:
    found: dict[tuple[str, object], Change] = {}
    for copy in copies:
        now = copy.posting.content
        for name, day, before in _altered(copy):
            if (change := change_in(name, before, now)) and not _is_echo(name, day, copy, copies):
                found.setdefault((name, _gist(name, now)), change)
    return list(found.values())


def change_in(name: str, old: PostingContent, new: PostingContent) -> Change | None:
    return Change(name, _show(name, old), _show(name, new)) if _differs(name, old, new) else None


def _altered(copy: Storyline) -> Iterator[tuple[str, date, PostingContent]]:
    """Each field that was changed since the bookmark, with the posting as it was until then."""
    if not copy.is_live() or (copy.arrival and not copy.arrival.baseline):
        return
    seen: set[str] = set()
    for happening in copy.recent:
        if happening.before and not happening.baseline and happening.type != EventType.REPOSTED:
            for name in happening.fields:
                if name not in seen:
                    yield name, happening.run_date, happening.before
            seen.update(happening.fields)


def _differs(name: str, old: PostingContent, new: PostingContent) -> bool:
    if name == "deadline":
        return old.deadline.moved_to(new.deadline)
    return TRACKED_FIELDS[name].meaning(old) != TRACKED_FIELDS[name].meaning(new)


def _is_echo(name: str, day: date, copy: Storyline, copies: Sequence[Storyline]) -> bool:
    return any(
        earlier.type == EventType.CHANGED
        and name in earlier.fields
        and earlier not in other.recent
        and day - earlier.run_date <= _ECHO
        for other in copies
        if other is not copy
        and _gist(name, other.posting.content) == _gist(name, copy.posting.content)
        for earlier in other.history
    )


def _gist(name: str, content: PostingContent) -> object:
    """A field's value, loosely enough for two sites to agree on it."""
    if name in _TEXT_NOT_KEPT:
        return None
    if name == "deadline":
        return content.deadline_at and content.deadline_at.date()
    if name == "location" and content.places:
        return tuple(content.places)
    return repr(TRACKED_FIELDS[name].meaning(content))


def _show(name: str, content: PostingContent) -> str | None:
    if name in _TEXT_NOT_KEPT:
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
