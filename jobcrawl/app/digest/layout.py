"""A digest as lines, for a terminal, a chat or an e-mail."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from enum import StrEnum
from html import escape
from typing import NamedTuple

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.digest import wording
from jobcrawl.app.digest.rules.digest import OWN, Digest, Entry, News, Opening
from jobcrawl.app.digest.rules.sending import inert, inert_url
from jobcrawl.app.digest.rules.shortening import Short, shortened
from jobcrawl.app.i18n import _
from jobcrawl.app.search import wording as search_wording
from jobcrawl.app.web import links
from jobcrawl.domain.jobs.titles import without_place
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.terms import fold
from jobcrawl.domain.text import clean_line, without_tracking

_MOST_OPENINGS = 5
_MOST_LEFT = 5

Role = list[Entry]
"""Jobs that differ only in where they are."""


class _Style(StrEnum):
    """Each as it is set in HTML."""

    HEADING = '<h3 style="margin:24px 0 8px">{}</h3>'
    COMPANY = '<p style="margin:16px 0 4px"><b>{}</b></p>'
    ITEM = '<p style="margin:8px 0">{}</p>'
    TEXT = "<p>{}</p>"


class _Line(NamedTuple):
    style: _Style
    text: str
    url: str = ""
    remarks: Sequence[str] = ()
    places: Sequence[tuple[str, str]] = ()
    """For a role in several cities: each with its link."""


def as_text(
    digest: Digest, notices: Sequence[str] = (), *, for_channel: bool = False
) -> Iterator[str]:
    """For a channel, text from sites can neither ping nor format, and there is no command."""
    text, link = (inert, inert_url) if for_channel else (clean_line, clean_line)
    for line in _lines(digest, notices, for_channel=for_channel):
        if line.style is _Style.HEADING:
            yield ""
        places = " / ".join(place for place, _url in line.places)
        words = text(" · ".join(filter(None, (line.text, places, *line.remarks))))
        bullet = {_Style.ITEM: "- ", _Style.COMPANY: "▸ "}.get(line.style, "")
        yield f"{bullet}{words} {link(line.url)}".rstrip()


def as_html(digest: Digest, notices: Sequence[str] = ()) -> Iterator[str]:
    """Each line is whole by itself, so that a long digest can be split between any two."""

    def linked(text: str, url: str = "") -> str:
        words = escape(clean_line(text))
        return f'<a href="{escape(url)}">{words}</a>' if url else words

    for line in _lines(digest, notices, for_channel=True):
        places = " / ".join(linked(*each) for each in line.places)
        below = " · ".join(filter(None, (places, *map(linked, line.remarks))))
        small = below and f'<br><span style="color:#555;font-size:90%">{below}</span>'
        # The mail's plain-text part is made from this, and would otherwise have no links.
        unseen = line.url and f'<span style="display:none"> {escape(line.url)}</span>'
        yield line.style.format(linked(line.text, line.url) + small + unseen)


def _lines(digest: Digest, notices: Sequence[str], *, for_channel: bool) -> Iterator[_Line]:
    yield _Line(_Style.TEXT, wording.summary(digest))
    yield from (_Line(_Style.TEXT, each, links.to_page("/settings")) for each in notices)
    yield from _heading(wording.headings()[OWN], len(digest.own))
    yield from (_role([entry], OWN, digest.date, with_company=True) for entry in digest.own)
    if for_channel and not all(map(_link, digest.own)):
        yield _Line(_Style.TEXT, _("Open jobcrawl for the kept text and your notes."))

    yield from _heading(_("Source trouble"), digest.count_alerts())
    sources_page = links.to_page("/sources")
    if digest.offline:
        yield _Line(_Style.ITEM, wording.describe_offline(digest.offline))
    for name in digest.idle_watches:
        yield _Line(
            _Style.ITEM,
            search_wording.describe_idle_watch(name),
            links.to_page("/watches"),
        )
    for each, *others in digest.trouble_lines():
        words, page = (
            wording.describe_trouble([each, *others], for_channel=for_channel),
            "" if others else f"/{each.source_id}",
        )
        yield _Line(_Style.ITEM, words, links.to_page(f"/sources{page}"))
        left = [job for trouble in (each, *others) for job in trouble.left_on_board]
        for job in left[:_MOST_LEFT]:
            yield _Line(_Style.TEXT, job.title, links.to_job(job.job_id, job.url, is_gone=False))
        if left[_MOST_LEFT:]:
            yield _Line(_Style.TEXT, _("The source's page lists the rest."))
        if each.needs_decision and acting.is_owner() and not (sources_page or for_channel):
            yield _Line(_Style.TEXT, wording.describe_command(each))
    if (
        for_channel
        and acting.is_owner()
        and not sources_page
        and any(each.needs_decision for each in digest.trouble)
    ):
        yield _Line(_Style.TEXT, _("Open jobcrawl's Sources page to decide."))

    yield from _heading(_("Now following"), len(digest.openings))
    for opening in (shown := _most_telling(digest.openings)):
        yield _Line(_Style.TEXT, wording.describe_opening(opening), without_tracking(opening.url))
    if more := len(digest.openings) - len(shown):
        words = wording.describe_more_openings(more)
        yield _Line(_Style.TEXT, words, sources_page)
    if digest.newly_matched:
        yield _Line(_Style.TEXT, wording.describe_new_matches(digest.newly_matched))

    short = shortened_for_channel(digest) if for_channel else None
    yield from _best_and_counts(short, digest.date) if short else _every_job(digest)


def shortened_for_channel(digest: Digest) -> Short | None:
    """None where it stays whole. Without a public address, no link could lead to the rest."""
    return shortened(digest) if config.public_url() else None


def _heading(words: str, count: int) -> list[_Line]:
    return [_Line(_Style.HEADING, f"{words} ({count})")] if count else []


def _best_and_counts(short: Short, today: date) -> Iterator[_Line]:
    yield from _heading(_("New jobs to read first"), len(short.best))
    yield from (_role([entry], News.NEW, today, with_company=True) for entry in short.best)
    yield from _heading(wording.headings()["closing"], len(short.closing))
    yield from (_role([entry], "closing", today, with_company=True) for entry in short.closing)
    yield from _heading(_("The rest"), sum(map(len, short.counted.values())))
    for name, entries in short.counted.items():
        words = _("%(section)s: %(count)d", section=wording.headings()[name], count=len(entries))
        yield _Line(_Style.ITEM, words, links.to_page(f"/?section={name}&digest={today}"))


def _every_job(digest: Digest) -> Iterator[_Line]:
    for name, entries in digest.as_shown().items():
        yield from _heading(wording.headings()[name], len(entries))
        if any(each.fit for each in entries):  # Then the order is what matters.
            yield from (_role([each], name, digest.date, with_company=True) for each in entries)
            continue
        # A company with one line needs no heading, and so must not come under another's.
        for roles in sorted(by_company(entries), key=_has_heading):
            if _has_heading(roles):
                yield _Line(_Style.COMPANY, roles[0][0].company or "")
            for role in roles:
                yield _role(role, name, digest.date, with_company=not _has_heading(roles))


def _most_telling(openings: Sequence[Opening]) -> Sequence[Opening]:
    """Of a whole list of employers, those with the most for the reader. Watches all stay."""
    of_sources = [each for each in openings if each.source_id]
    if len(of_sources) <= 2 * _MOST_OPENINGS:
        return openings
    of_sources.sort(key=lambda each: (each.matching or 0, each.open), reverse=True)
    return [*(each for each in openings if each.watch_id), *of_sources[:_MOST_OPENINGS]]


def _has_heading(roles: Sequence[Role]) -> bool:
    return len(roles) > 1 and bool(roles[0][0].company)


def _role(role: Role, section: str, today: date, *, with_company: bool) -> _Line:
    first, *others = role
    return _Line(
        _Style.ITEM,
        ": ".join(filter(None, (first.company if with_company else None, first.title))),
        _link(first),
        [*wording.remarks(first, section, today, with_place=not others), wording.sites_of(role)],
        [(each.location or "", _link(each)) for each in role if others],
    )


def _link(entry: Entry) -> str:
    return links.to_job(entry.job_id, entry.source.url, is_gone=entry.is_taken_down)


def by_company(entries: Sequence[Entry]) -> list[list[Role]]:
    """Companies and roles keep the order in which they first appear."""
    companies: dict[object, dict[object, list[Role]]] = {}
    for entry in entries:
        company = companies.setdefault(company_key(entry.company) or entry.company, {})
        alike = company.setdefault(_all_but_the_place(entry), [])
        elsewhere = (role for role in alike if _is_another_place(entry, role))
        if role := next(elsewhere, None):
            role.append(entry)
        else:
            alike.append([entry])
    return [
        [_titled(role) for alike in company.values() for role in alike]
        for company in companies.values()
    ]


def _all_but_the_place(entry: Entry) -> object:
    due = entry.deadline_at
    return (
        fold(without_place(entry.title, entry.location)),
        due,
        entry.news,
        entry.ending,
        entry.restricted,
        *entry.changes,
    )


def _is_another_place(entry: Entry, role: Role) -> bool:
    return bool(entry.location) and all(
        each.location not in (None, entry.location) for each in role
    )


def _titled(role: Role) -> Role:
    if len(role) == 1:
        return role
    return [replace(each, title=without_place(each.title, each.location)) for each in role]
