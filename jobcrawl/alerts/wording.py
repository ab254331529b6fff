"""A digest in plain words. The web pages use the same phrases."""

from collections.abc import Iterator
from datetime import date

from jobcrawl.domain.alerts.digest import SECTIONS, Change, Digest, Ending, Entry, News, Trouble
from jobcrawl.domain.alerts.sending import inert, inert_url
from jobcrawl.domain.text import clean_line
from jobcrawl.i18n import ngettext

_ENDINGS = {
    Ending.SOURCE_CLOSED: "marked closed by the site",
    Ending.DEADLINE_PASSED: "deadline passed",
    Ending.LEFT_COMPANY_SITE: "removed from the company's site",
    Ending.LEFT_SEARCH: "no longer in your search (it may still be open)",
    Ending.STALE: "not seen for a month (it may still be open)",
}
_FIELDS = {"body": "description", "employment_type": "employment"}
_DAYS_LEFT = {0: "today", 1: "tomorrow"}


def title(digest: Digest) -> str:
    return f"jobcrawl {digest.date}"


def summary(digest: Digest) -> str:
    """The first line of a digest, and all of a quiet one."""
    counts = {"source alert" + "s" * (len(digest.trouble) > 1): len(digest.trouble)}
    counts |= {name: len(digest.section(name)) for name in SECTIONS}
    news = ", ".join(f"{count} {name}" for name, count in counts.items() if count)
    broken = f", {digest.broken} broken" if digest.broken else ""
    collected = f"Sources collected today: {digest.collected} of {digest.sources}{broken}."
    return f"{news or 'Nothing new'}. {collected}"


def lines(digest: Digest, *, for_channel: bool = False) -> Iterator[str]:
    """For a channel, text from sites can neither ping nor format."""
    text, link = (inert, inert_url) if for_channel else (clean_line, clean_line)
    yield summary(digest)
    if digest.newly_matched:
        yield ngettext(
            "jobcrawl now reads postings better, so your watches match %(num)d more open job.",
            "jobcrawl now reads postings better, so your watches match %(num)d more open jobs.",
            digest.newly_matched,
        )
    if digest.trouble:
        yield from ("", f"Source trouble ({len(digest.trouble)})")
        yield from (f"- {text(describe_trouble(each))}" for each in digest.trouble)
    for name, heading in SECTIONS.items():
        if entries := digest.section(name):
            yield from ("", f"{heading} ({len(entries)})")
        for entry in entries:
            job = ": ".join(filter(None, (entry.company, entry.title)))
            words = " · ".join([job, *remarks(entry, name, digest.date), _sources(entry)])
            yield f"- {text(words)} {link(entry.source.url or '')}".rstrip()


def describe_trouble(trouble: Trouble) -> str:
    source = f"{trouble.kind}: {trouble.name} on {trouble.platform} (source {trouble.source_id})"
    return f"{source}: {trouble.detail}" if trouble.detail else source


def remarks(entry: Entry, section: str, today: date) -> list[str]:
    """What is said of a job between its title and its sources."""
    if entry.ending:
        return [_ENDINGS[entry.ending]]
    shows_deadline = section == "closing" or all(c.field != "deadline" for c in entry.changes)
    said = [
        entry.news if section == "closing" and entry.news is not News.CHANGED else None,
        entry.location if entry.news is not News.CHANGED else None,
        _deadline(entry, today) if shows_deadline else None,
        *map(_change, entry.changes),
        "access restricted" if entry.restricted else None,
    ]
    return [str(each) for each in said if each]


def _deadline(entry: Entry, today: date) -> str | None:
    if (at := entry.deadline_at) is None:
        return None
    day = _DAYS_LEFT.get((at.date() - today).days) or at.date()
    return f"closes {day}" + ("" if entry.deadline_day_only else f" {at:%H:%M}")


def _change(change: Change) -> str:
    name = _FIELDS.get(change.field, change.field)
    return f"{name} edited" if change.new is None else f"{name}: {change.old} → {change.new}"


def _sources(entry: Entry) -> str:
    """Two searches of one board are one place to look."""
    first = entry.source.platform
    others = dict.fromkeys(each.platform for each in entry.also_on if each.platform != first)
    return f"{first}, also on {', '.join(others)}" if others else first
