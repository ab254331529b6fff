"""Which new jobs come first, and what a long digest only counts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from jobcrawl.app.digest.rules.digest import Change, Digest, Entry, News
from jobcrawl.domain.jobs.age import Label
from jobcrawl.domain.names.company_names import company_key

BEST_SHOWN, _CLOSING_SHOWN = 10, 5
MOST_SHOWN_WHOLE = 20
"""Jobs, besides the user's own."""


class Short(NamedTuple):
    best: list[Entry]
    closing: list[Entry]
    """Those that fit the profile, and so must not pass in a count."""
    counted: dict[str, list[Entry]]
    """The rest of each section that has any."""


class Counted(NamedTuple):
    """A job that a digest only counted, with what it would have said."""

    job_id: int
    counted_on: date
    section: str
    ending: str | None
    changes: list[Change]


def best_first(
    entries: Sequence[Entry], scores: Mapping[int, float], now: datetime
) -> Sequence[Entry]:
    """The highest score, by job id, and then the nearest deadline.

    Among equals the companies take turns, or the first in the alphabet would fill the top.
    """
    turns: Counter[object] = Counter()

    def place(entry: Entry) -> tuple[object, ...]:
        due = entry.deadline_at if entry.deadline_at and entry.deadline_at >= now else None
        score, is_no_opening = scores.get(entry.job_id or 0, 0), Label.NO_OPENING in entry.labels
        merit = is_no_opening, -score, not due, (due or now).date()
        turns[equals := (merit, company_key(entry.company))] += 1
        return *merit, turns[equals]

    return sorted(sorted(entries, key=lambda each: (each.company or "", each.title)), key=place)


def best_of(digest: Digest) -> list[Entry]:
    """A new job that closes soon is among them too."""
    new = (each for each in digest.new_jobs() if not each.is_back_in_view)
    return sorted(new, key=lambda each: each.rank)[:BEST_SHOWN]


def shortened(digest: Digest) -> Short | None:
    """None for a digest that is short as it is."""
    sections, best = digest.as_shown(), best_of(digest)
    if sum(map(len, sections.values())) <= MOST_SHOWN_WHOLE:
        return None
    closing = [each for each in digest.closing if each.is_promising and each not in best]
    closing = sorted(closing, key=lambda each: each.rank)[:_CLOSING_SHOWN]
    shown = {each.job_id for each in (*best, *closing)}
    rest = {name: [e for e in those if e.job_id not in shown] for name, those in sections.items()}
    return Short(best, closing, {name: those for name, those in rest.items() if those})


def all_news(digest: Digest) -> dict[str, list[Entry]]:
    """What a notification only counts. Today shows a reminder by itself, so that is not here."""
    sections = digest.as_shown()
    for kind in News:
        sections[kind] = [*(each for each in digest.own if each.news is kind), *sections[kind]]
    return sections
