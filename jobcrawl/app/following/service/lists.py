"""Importing a list of sources, and writing one that imports back."""

import csv
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, replace
from enum import StrEnum
from functools import cache, partial
from pathlib import Path
from typing import Any, TextIO

from sqlalchemy import Connection

from jobcrawl import config, employers, platforms
from jobcrawl.app import acting
from jobcrawl.app.accounts import view
from jobcrawl.app.following.queries import follows as queries
from jobcrawl.app.following.queries import removal
from jobcrawl.app.following.service import employers as employer_service
from jobcrawl.app.following.service import followers
from jobcrawl.app.following.service import sources as source_service
from jobcrawl.app.following.service.sources import Registration, dropped_note, shown_by
from jobcrawl.app.following.source_lists import COLUMNS, Entry, read_entries
from jobcrawl.base_spiders.boards import AggregatorSpider
from jobcrawl.domain.crawl.descriptors import CompanyBound
from jobcrawl.domain.crawl.whitelist import admissible_host
from jobcrawl.domain.errors import InputError, JobcrawlError
from jobcrawl.domain.names.directory import Directory, names_in
from jobcrawl.domain.names.near_misses import NearMissError
from jobcrawl.domain.sources.source import JobSource, identity_key
from jobcrawl.domain.text import checked_name
from jobcrawl.files import csv_cells

Checked = dict[str, Any] | str
"""A source's values, or why its row is refused."""
Place = tuple[int, int]
"""A row's number, and a count that tells the sources of one row apart."""


class Status(StrEnum):
    ADDED = "added"
    ALREADY_THERE = "already_there"
    REFUSED = "refused"


def read(
    path: Path, encoding: str | None, permits: Collection[str] = ()
) -> tuple[dict[Place, Checked], list[str]]:
    """What each row names, and notes on what was left out. No database is needed."""
    known = employers.directory(strict=True)
    entries, notes = read_entries(
        path, encoding, _shows_a_platform, lambda cell: bool(known.named(cell))
    )
    check, check_name = cache(_check), cache(partial(_check_name, known, permits))
    rows: dict[Place, Checked] = {}
    for number, entry in entries:
        is_entry = isinstance(entry, Entry)
        for checked in check(entry) if is_entry else map(check_name, names_in(str(entry), known)):
            rows[number, len(rows)] = checked
    return rows, notes


def import_rows(
    db: Connection, rows: Mapping[Place, Checked], *, dry_run: bool = False, as_typed: bool = False
) -> list[dict[str, Any]]:
    """Add what is new, and report on every row. A source that is there is left as it is."""
    stored, disabled = view.own(queries.stored)(db), queries.disabled_ids(db)
    if not as_typed:
        rows = {place: _unless_near_miss(values, stored) for place, values in rows.items()}
    first_rows: dict[queries.Key, Place] = {}
    new = []
    for place, values in rows.items():
        if isinstance(values, dict):
            key = identity_key(values)
            if key not in stored and first_rows.setdefault(key, place) == place:
                new.append(values)
    if new and not dry_run:
        _add(db, new)
        stored = view.own(queries.stored)(db)

    def report(place: Place, values: Checked) -> dict[str, Any]:
        if isinstance(values, str):
            unknown = dict.fromkeys(("source_id", "platform", "slug", "label"))
            return {"row": place[0], "status": Status.REFUSED, **unknown, "reason": values}
        key = identity_key(values)
        source_id, label = stored.get(key, (None, values["own_label"]))
        first, dropped = first_rows.get(key), values.get("dropped_filters")
        reasons = [f"the same as row {first[0]}"] if first and first != place else []
        if source_id in disabled and values["disabled_at"] is None:
            reasons.append(f"it is disabled; `jobcrawl source enable {source_id}` resumes it")
        reasons += [dropped_note(dropped)] if dropped else []
        return {
            "row": place[0],
            "status": Status.ADDED if first == place else Status.ALREADY_THERE,
            "source_id": source_id,
            "platform": values["platform"],
            "slug": values.get("slug"),
            "label": label,
            "reason": "; ".join(reasons) or None,
        }

    return [report(place, values) for place, values in rows.items()]


def _add(db: Connection, new: Sequence[dict[str, Any]]) -> None:
    followers.check_room(db, len(new))
    if any(each["extra_hosts"] for each in new):
        acting.require_owner()
    shared, now = queries.stored(db), config.now()
    unknown = [each for each in new if identity_key(each) not in shared]
    created = queries.add_all(db, unknown, now)
    for source, values in zip(created, unknown, strict=True):
        source_service.name_own(db, source, values["own_label"])
    removal.give_back(db, created, are_new=True)
    for values in (each for each in new if identity_key(each) in shared):
        source = source_service.get(db, shared[identity_key(values)][0])
        source_service.join(db, source, values["own_label"])
        followers.log(db, source.id, now, "added", "imported")
        if values["disabled_at"]:
            followers.pause(db, source.id, now)


def _unless_near_miss(values: Checked, stored: Container[queries.Key]) -> Checked:
    if isinstance(values, dict) and values.get("misses") and identity_key(values) not in stored:
        return str(NearMissError(values["misses"]))
    return values


def write_csv(sources: Iterable[JobSource], stream: TextIO) -> None:
    stream.write("\ufeff")  # Without it, Excel garbles Korean.
    writer = csv.writer(stream)
    writer.writerow(COLUMNS[1:])
    for source in sources:
        cells = astuple(_entry_of(source))[1:]
        # A row that began with "#" would read back as a comment.
        writer.writerow(
            f"'{cell}" if cell.startswith("#") else csv_cells.as_text(cell) for cell in cells
        )


def _entry_of(source: JobSource) -> Entry:
    slug, misses = source.slug, []
    with suppress(JobcrawlError):  # Its plug-in is gone.
        platform, descriptor = platforms.get(source.platform), source.descriptor(config.today())
        misses = Registration(platform, descriptor).near_misses()
        if source.base_url and isinstance(descriptor, CompanyBound):
            slug = platforms.slug_for(platform, descriptor)
    return Entry(
        company=source.given_company or "",
        platform=source.platform,
        slug=slug,
        category=source.category_code,
        keyword=source.keyword,
        label=source.label,
        allowed_hosts=" ".join(source.extra_hosts),
        status="active" if source.is_active() else "disabled",
        employer=source.employer,
        as_typed="yes" if misses else "",
    )


def _shows_a_platform(url: str) -> bool:
    with suppress(InputError):
        return bool(platforms.detect(url))
    return False


def _check(entry: Entry) -> list[Checked]:
    try:
        return [_values(each, entry) for each in _identify(entry)]
    except (JobcrawlError, ValueError) as error:
        return [str(error)]


def _values(found: Registration, entry: Entry) -> dict[str, Any]:
    capabilities = found.platform.capabilities
    company = "" if capabilities.names_companies else checked_name(entry.company)
    wanted = replace(found, company=company or None, label=entry.label[:500] or None)
    hosts = entry.allowed_hosts.replace(",", " ").replace(";", " ").split()
    return {
        **wanted.identity,
        **wanted.details,
        "own_label": wanted.own_label,
        "extra_hosts": sorted({admissible_host(capabilities.policy, host) for host in hosts}),
        "disabled_at": config.now() if entry.status.lower() == "disabled" else None,
        "dropped_filters": wanted.dropped_filters,
        "misses": () if entry.as_typed.lower() in ("yes", "true") else wanted.near_misses(),
    }


def _check_name(known: Directory, permits: Collection[str], name: str) -> Checked:
    """Only a whole name counts here: a part of one, or an unknown one, may be a heading."""
    named = known.meant_by(name)
    if len(named) == 1 and (
        wanted := employer_service.for_employer(named[0], known, permits).source
    ):
        return _values(
            wanted, Entry(company=wanted.company or "", label=wanted.label or "", as_typed="yes")
        )
    if near := known.nearest(name):
        doubt = f"Did you mean {' or '.join(near)}? If not, `jobcrawl follow --as-typed` takes it"
        return f"{name[:80]!r} is not in the directory. {doubt}"
    return (
        f"{name[:80]!r} is not in the directory; if it is an employer, `jobcrawl follow` takes it"
    )


def _narrowed(shown: Registration, entry: Entry) -> Registration:
    """What a URL shows, with the row's keyword and employer."""
    given = {"keyword": entry.keyword, "employer": entry.employer}
    if not (given := {name: value for name, value in given.items() if value}):
        return shown
    search = shown.descriptor
    if isinstance(search, CompanyBound):
        dropped = tuple(f"{name}={value}" for name, value in given.items())
        return replace(shown, dropped_filters=dropped)
    if entry.keyword and search.keyword.casefold() not in ("", entry.keyword.casefold()):
        raise InputError(
            f"the URL searches for {search.keyword!r} and the keyword column says "
            f"{entry.keyword[:80]!r}; keep one of them"
        )
    named = {"category": search.category_code, "keyword": search.keyword, **given}
    return replace(shown, descriptor=shown.platform.source_named(**named))


def _identify(entry: Entry) -> list[Registration]:
    """By the URL where it shows a source: a column headed "category" may mean something else."""
    if entry.url:
        try:
            shown = shown_by(entry.url)
        except InputError as error:
            is_named = entry.platform.lower() in (each.name for each in platforms.every())
            if not is_named or isinstance(error, platforms.UnsupportedSite):
                raise
        else:
            return [_narrowed(each, entry) for each in shown]
    if not entry.platform:
        raise InputError("the row has no URL")
    platform = platforms.get(entry.platform)
    if not issubclass(platform, AggregatorSpider):
        return [Registration(platform, platform.source_named(slug=entry.slug or entry.url))]
    # A board and a company, with nothing else to search for, mean that company's postings there.
    employer = entry.employer or ("" if entry.category or entry.keyword else entry.company)
    search = platform.source_named(
        category=entry.category, keyword=entry.keyword, employer=employer
    )
    return [Registration(platform, search)]
