"""A digest as a phone's notification: its counts, and the first few troubles and jobs."""

from collections.abc import Sequence

from jobcrawl.app.digest import wording
from jobcrawl.app.digest.rules.digest import OWN, Digest, Entry
from jobcrawl.app.digest.rules.shortening import best_of
from jobcrawl.app.i18n import _
from jobcrawl.domain.text import clean_line

_MOST_JOBS, _MOST_TROUBLES, _LONGEST_LINE = 4, 2, 80


def as_notification(digest: Digest, notices: Sequence[str] = ()) -> str:
    best = {each.job_id: rank for rank, each in enumerate(best_of(digest))}
    jobs = [(name, entry) for name, entries in digest.as_shown().items() for entry in entries]
    jobs.sort(key=lambda each: best.get(each[1].job_id, len(best)))
    jobs = [*((OWN, entry) for entry in digest.own), *jobs]
    lines = [_line(entry, name, digest) for name, entry in jobs[:_MOST_JOBS]]
    if rest := len(jobs[_MOST_JOBS:]):
        lines.append(_("And %(count)d more.", count=rest))
    openings = [wording.describe_opening(each, with_link=False) for each in digest.openings]
    lines += openings[: max(_MOST_JOBS - len(lines), 0)]
    troubles = [wording.describe_trouble(line, for_channel=True) for line in digest.trouble_lines()]
    lines = [*map(_shortened, troubles[:_MOST_TROUBLES]), *lines]
    return "\n".join([wording.summary(digest), *notices, *map(clean_line, lines)])


def _line(entry: Entry, section: str, digest: Digest) -> str:
    name = _shortened(": ".join(filter(None, (entry.company, entry.title))))
    said = wording.remarks(entry, section, digest.date) if section == OWN else []
    return " · ".join([f"[{wording.headings()[section]}] {name}", *said])


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}…"
