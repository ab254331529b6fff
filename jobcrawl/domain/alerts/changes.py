"""The changes to a job that are worth telling, each once however many copies show it."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from jobcrawl.domain.alerts.digest import Change
from jobcrawl.domain.alerts.storyline import Storyline
from jobcrawl.domain.postings.content import TRACKED_FIELDS, PostingContent
from jobcrawl.domain.postings.differences import TEXT_NOT_KEPT, difference
from jobcrawl.domain.postings.events import EventType

_ECHO = timedelta(days=7)
"""For so long, a change on one copy that another has shown already is the same change."""


def changes_of(copies: Sequence[Storyline]) -> list[Change]:
    found: dict[tuple[str, object], Change] = {}
    for copy in copies:
        now = copy.posting.content
        for name, day, before in _altered(copy):
            if (values := difference(name, before, now)) and not _is_echo(name, day, copy, copies):
                found.setdefault((name, _gist(name, now)), Change(name, *values))
    return list(found.values())


def _altered(copy: Storyline) -> Iterator[tuple[str, date, PostingContent]]:
    """Each field that was changed since the bookmark, with the posting as it was until then."""
    if not copy.is_live():
        return
    recent = copy.recent
    if copy.arrival and not copy.arrival.baseline:  # No digest has shown it as it was before.
        recent = [each for each in recent if copy.marked_on and each.run_date > copy.marked_on]
    seen: set[str] = set()
    for happening in recent:
        if happening.before and not happening.baseline and happening.type != EventType.REPOSTED:
            for name in happening.fields:
                if name not in seen:
                    yield name, happening.run_date, happening.before
            seen.update(happening.fields)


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
    if name in TEXT_NOT_KEPT:
        return None
    if name == "deadline":
        return content.deadline_at and content.deadline_at.date()
    if name == "location" and content.places:
        return tuple(content.places)
    return repr(TRACKED_FIELDS[name].meaning(content))
