"""A channel is told each thing once. A page shows what is true now, beside the day's news."""

from datetime import timedelta

from jobcrawl.domain.alerts.digest import BACK_IN_VIEW, Digest, Entry
from jobcrawl.domain.marks.marks import Stage

_AT_HAND = timedelta(days=7)


def page_sections(news: Digest, present: Digest) -> dict[str, list[Entry]]:
    """Every job that closes soon, warned of or not. One that is news too is in both sections."""
    sections = {name: list(entries) for name, entries in news.as_shown().items()}
    for entry in news.closing:
        if entry.news:
            sections[BACK_IN_VIEW if entry.is_back_in_view else entry.news].append(entry)
    return sections | {"closing": present.closing}


def own_at_hand(news: Digest, present: Digest) -> list[Entry]:
    """The user's jobs with a date in the coming week, then the others that there is news of."""

    def is_at_hand(entry: Entry) -> bool:
        dates = (entry.next_at, entry.deadline_at if entry.stage == Stage.SAVED else None)
        return any(at and present.date <= at.date() <= present.date + _AT_HAND for at in dates)

    told = {entry.job_id: entry for entry in news.own if entry.news}
    at_hand = {entry.job_id: entry for entry in present.own if is_at_hand(entry)}
    return list((at_hand | told).values())
