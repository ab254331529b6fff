"""What a typed name stands for: an employer's own site where that can be read, else a job board.

A kind, such as 공기업, stands for a list of employers.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cache
from typing import Any

from sqlalchemy import Connection

from jobcrawl import employers, platforms
from jobcrawl.app.accounts import view
from jobcrawl.app.following.service import detection, sources
from jobcrawl.app.following.service.sources import Registration
from jobcrawl.base_spiders.own_sites import GroupSpider
from jobcrawl.domain.crawl.descriptors import Aggregator
from jobcrawl.domain.errors import InputError, NotFoundError
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.names.directory import Directory, Employer, names_in, rejoined
from jobcrawl.domain.names.employer_kinds import EmployerKind, kind_named
from jobcrawl.domain.sources.search_urls import is_unbroken
from jobcrawl.domain.sources.source import JobSource, identity_key
from jobcrawl.domain.text import checked_name, mend_schemes
from jobcrawl.store import platforms as platform_store
from jobcrawl.store import sources as source_store

LISTS: tuple[EmployerKind, ...] = tuple(
    kind for kind in EmployerKind if kind is not EmployerKind.AGENCY
)
_MOST_NAMES = 500
# One dot alone may be in a name: Booking.com.
_ADDRESS = re.compile(r"://|\.[a-z]{2,}/|^(?:[a-z0-9_-]{2,}\.){2,}[a-z]{2,}$", re.IGNORECASE)

_ONLY_AN_ADDRESS = re.compile(r"\W?(\w*://.+|([\w-]+\.)+[a-z]{2,}([/?#].*)?)", re.IGNORECASE)


class Route(StrEnum):
    """Where an employer is followed, and why there."""

    OWN_SITE = auto()
    WHOLE_GROUP = auto()
    SHARED_SITE = auto()
    SITE_FORBIDS = auto()
    SITE_UNREADABLE = auto()
    NOT_LISTED = auto()

    @property
    def via(self) -> str:
        is_own = self in (Route.OWN_SITE, Route.WHOLE_GROUP, Route.SHARED_SITE)
        return "own_site" if is_own else "board"


@dataclass(frozen=True)
class Finding:
    """What a typed name stands for. With no `route` it fits several: `others` has them."""

    typed: str
    name: str | None = None
    route: Route | None = None
    source: Registration | None = None
    others: Sequence[Employer] = ()
    """Also the affiliates that a group's name leaves out."""
    near: Sequence[str] = ()
    """The names that it looks like a slip for. It then has no `route` either."""
    kind: EmployerKind | None = None
    members: Sequence["Finding"] = ()
    """Of that kind's list: one for each source, whose `others` are the employers that it covers."""

    @property
    def is_settled(self) -> bool:
        return bool(self.source or self.kind)

    @property
    def sources(self) -> list[Registration]:
        return [each.source for each in (self, *self.members) if each.source]

    @property
    def covered(self) -> list[Employer]:
        return [employer for each in self.members for employer in each.others]

    def on_board(self, why: Route) -> list[str]:
        return [each.name or "" for each in self.members if each.route == why]


def names_among(words: Sequence[str]) -> list[str]:
    """For a command line, where the shell has parted `Korean Air` into two words."""
    return rejoined(words, employers.directory(strict=True))


@view.own
def look_up(db: Connection, typed: Iterable[str], *, as_typed: bool = False) -> list[Finding]:
    """Sends no request and stores nothing. One bad name refuses them all.

    `as_typed` takes each for a whole name, and not for a part of another or a slip for one.
    """
    known, permits = employers.directory(strict=True), platform_store.load_permits(db)
    names = [checked_name(name) for text in typed for name in names_in(text, known)]
    if not 0 < len(names) <= _MOST_NAMES:
        raise InputError(
            f"give from 1 to {_MOST_NAMES} employers' names, such as 삼성전자 or naver",
            code="no_names",
            most=_MOST_NAMES,
        )
    kinds = {name: kind for name in names if not known.named(name) and (kind := kind_named(name))}
    return [
        _Lists(db, known, permits, set(kinds.values())).finding(name, kinds[name])
        if name in kinds
        else _look_up(db, name, known, permits, as_typed)
        for name in names
    ]


def for_employer(employer: Employer, known: Directory, permits: Collection[str]) -> Finding:
    found = Finding(employer.name, employer.name)
    site = _own_site(employer)
    if site and (not site.platform.capabilities.is_forbidden or site.platform.name in permits):
        return _on_own_site(found, employer, site, known)
    is_forbidden = site is not None or platforms.forbids_crawling(employer.platform)
    route = Route.SITE_FORBIDS if is_forbidden else Route.SITE_UNREADABLE
    members = known.members_of(employer) if employer.names_its_group else ()
    return replace(found, route=route, source=on_board(employer.name_on_boards), others=members)


def on_board(name: str) -> Registration:
    if not company_key(name):
        raise InputError(f"{name!r} names no company", code="not_a_name", typed=name)
    return Registration(
        platforms.get(platforms.FALLBACK_BOARD), Aggregator("", employer=name), label=name
    )


def stored_source(db: Connection, wanted: Registration) -> JobSource | None:
    return stored_sources(db, [wanted])[wanted]


def stored_sources(
    db: Connection, wanted: Iterable[Registration]
) -> dict[Registration, JobSource | None]:
    """Also one that was added by its URL, or under another of the employer's names."""
    known = employers.directory()

    @cache
    def keyed(platform: str) -> list[tuple[tuple[str, ...], JobSource]]:
        return [(identity_key(vars(each)), each) for each in source_store.of_platform(db, platform)]

    def stored(each: Registration) -> JobSource | None:
        identity = each.identity
        key, employer = identity_key(identity), identity.get("employer")
        for its_key, source in keyed(each.platform.name):
            if (
                its_key == key
                or (source.base_url and source.base_url == identity.get("base_url"))
                or (
                    not (source.category_code or source.keyword)
                    and known.is_same_company(source.employer, employer)
                )
            ):
                return source_store.get(db, source.moved_to) if source.moved_to else source
        return None

    return {each: stored(each) for each in wanted}


def search(db: Connection, text: str = "") -> list[dict[str, Any]]:
    known, permits = employers.directory(strict=True), platform_store.load_permits(db)
    records = []
    for each in known.search(checked_name(text)) if text.strip() else known.employers:
        found = for_employer(each, known, permits)
        assert found.route
        assert found.source
        records.append(
            {
                "name": each.name,
                "english": each.english or None,
                "short_names": [*each.other_names, *each.short_names],
                "other_names": list(each.other_names),
                "group": each.group or None,
                "kinds": known.kinds_of(each.name),
                "via": found.route.via,
                "platform": found.source.platform.name,
                "tenant": each.tenant or None if found.route.via == "own_site" else None,
            }
        )
    return records


def _look_up(
    db: Connection, typed: str, known: Directory, permits: Collection[str], as_typed: bool
) -> Finding:
    match known.meant_by(typed) if as_typed else known.find(typed):
        case [employer]:
            return replace(for_employer(employer, known, permits), typed=typed)
        case []:
            if _ADDRESS.search(typed):
                raise InputError(
                    f"{typed!r} is an address; `jobcrawl source add URL` adds it",
                    code="address_among_names",
                    typed=typed,
                )
            source, near = on_board(typed), () if as_typed else known.nearest(typed)
            if near and not stored_source(db, source):
                return Finding(typed, others=[known.named(each)[0] for each in near], near=near)
            return Finding(typed, typed, Route.NOT_LISTED, source)
        case several:
            return Finding(typed, others=several)


@dataclass(frozen=True)
class _Lists:
    """Finds the fewest sources for a kind's employers."""

    db: Connection
    known: Directory
    permits: Collection[str]
    asked: Set[EmployerKind]
    """Those followed together: 대기업 takes all of a site that 금융권 has a part of."""

    def finding(self, typed: str, kind: EmployerKind) -> Finding:
        if kind not in LISTS:
            raise InputError(f"{typed!r} names no company", code="not_a_name", typed=typed)
        by_site = defaultdict(list)
        for employer in self.known.of_kind(kind):
            found = replace(for_employer(employer, self.known, self.permits), others=[employer])
            assert found.source
            site = found.source.platform
            is_group = site.capabilities.names_affiliates
            by_site[site if is_group else identity_key(found.source.identity)].append(found)
        members = [each for those in by_site.values() for each in self._merged(those)]
        return Finding(typed, kind, kind=kind, members=[replace(m, typed=typed) for m in members])

    def _merged(self, on_one_site: Sequence[Finding]) -> Iterator[Finding]:
        first, theirs = on_one_site[0], [each.others[0] for each in on_one_site]
        assert first.source
        site = first.source.platform
        if not issubclass(site, GroupSpider):
            yield replace(first, name=first.source.company or first.name, others=theirs)
            return
        for slug, covered in self._slugs(site, theirs).items():
            source = Registration(site, site.source_named(slug=slug))
            route = Route.WHOLE_GROUP if slug == site.name else Route.OWN_SITE
            yield Finding(first.typed, site.label(site.from_slug(slug)), route, source, covered)

    def _slugs(
        self, site: type[GroupSpider], affiliates: Sequence[Employer]
    ) -> dict[str, list[Employer]]:
        """The whole site where that is wanted or followed; else what is followed, and the rest."""
        followed = [s.slug for s in source_store.of_platform(self.db, site.name) if s.is_active()]
        is_all_wanted = self.asked & self.known.kinds_on_site(site.name)
        if is_all_wanted or site.name in followed or not all(each.tenant for each in affiliates):
            return {site.name: list(affiliates)}
        slugs, rest = defaultdict(list), []
        for each in affiliates:
            codes = set(each.tenant.split(","))
            slug = next((slug for slug in followed if codes <= set(slug.split(","))), None)
            if slug or not site.shares_list:
                slugs[slug or each.tenant].append(each)
            else:
                rest.append(each)
        return slugs | ({",".join(each.tenant for each in rest): rest} if rest else {})


def _own_site(employer: Employer) -> Registration | None:
    """None where no platform reads it. A fault can lie only in the user's own file."""
    try:
        if employer.platform:
            with suppress(NotFoundError):
                if not (platform := platforms.get(employer.platform)).capabilities.is_aggregator:
                    return Registration(platform, platform.source_named(slug=employer.tenant))
        elif employer.tenant:
            return sources.resolve(employer.tenant)
    except platforms.UnsupportedSite:
        pass
    except InputError as error:
        raise InputError(f"{employer.name}, in your file of employers: {error}") from None
    return None


def _on_own_site(
    found: Finding, employer: Employer, site: Registration, known: Directory
) -> Finding:
    if site.platform.capabilities.names_companies:
        is_whole = not employer.tenant
        route = Route.WHOLE_GROUP if is_whole else Route.OWN_SITE
        return replace(found, route=route, source=replace(site, label=employer.name))
    owner = next(iter(known.on_site(employer.platform, employer.tenant)), employer)
    route = Route.OWN_SITE if owner == employer else Route.SHARED_SITE
    return replace(found, route=route, source=replace(site, company=owner.name))


@dataclass(frozen=True)
class Found:
    employers: list[Finding] = field(default_factory=list)
    sources: list[Registration] = field(default_factory=list)
    """What an address stands for, the likeliest first."""


def find(text: str) -> Found:
    """Stores nothing. An address that shows no platform is read once, under the crawl policy."""
    address = mend_schemes(text.strip())
    is_address = _ONLY_AN_ADDRESS.fullmatch(address) and is_unbroken(address)
    if is_address and not employers.directory().named(address):
        return Found(sources=detection.detect(address, fetch=True))
    with view.reading() as db:
        return Found(employers=look_up(db, [text.strip()]))
