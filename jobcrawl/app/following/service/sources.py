"""Registering and managing sources. Each function works within the caller's writing()."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Connection

from jobcrawl import config, employers, platforms
from jobcrawl.app.following import queries
from jobcrawl.app.following.service import handover, holds
from jobcrawl.app.search.service import upkeep
from jobcrawl.domain.crawl.descriptors import CollectionDescriptor, CompanyBound
from jobcrawl.domain.crawl.whitelist import admissible_host, without_scheme
from jobcrawl.domain.errors import Cause, InputError
from jobcrawl.domain.names.near_misses import MOST_SUGGESTIONS, NearMiss, NearMissError
from jobcrawl.domain.sources.search_urls import by_kind
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.domain.text import checked_name
from jobcrawl.store import links, postings, reports, sources
from jobcrawl.store.crawl import queue

every, get, log = sources.find, sources.get_crawled, sources.history
record, detail, preview_removal = (
    reports.source_record,
    reports.source_detail,
    queries.preview_removal,
)

_AFFILIATE_CODE = re.compile("[A-Z0-9]+")
_OTHER_SCHEME = re.compile(r"[^\s./]{0,20}://")


@dataclass(frozen=True)
class Registration:
    """A source as the user named it, checked and not yet stored."""

    platform: platforms.Platform
    descriptor: CollectionDescriptor
    company: str | None = None
    label: str | None = None
    dropped_filters: tuple[str, ...] = ()
    """Those of the pasted URL that the source does not apply, each as NAME=VALUE."""
    titles: tuple[str, ...] = ()
    """The postings that detection saw, where it had to guess how to read the page."""

    @property
    def identity(self) -> dict[str, str]:
        """What makes two sources one."""
        source = self.descriptor
        if isinstance(source, CompanyBound):
            own = {"slug": source.slug, "base_url": source.base_url}
        else:
            own = {
                "category_code": source.category_code,
                "keyword": source.keyword,
                "employer": source.employer,
            }
        return {"platform": self.platform.name, **own}

    @property
    def details(self) -> dict[str, object]:
        return {
            "source_type": self.platform.capabilities.source_type,
            "label": self.label or self.company or self.platform.label(self.descriptor),
            "given_company": self.company,
            "names_affiliates": self.platform.capabilities.names_affiliates,
        }

    def near_misses(self) -> list[NearMiss]:
        """Among the names by which it picks postings: its employer's, or its affiliates'."""
        source = self.descriptor
        if not isinstance(source, CompanyBound):
            field, values = "employer", [source.employer]
            names = list(filter(None, values))
        elif self.platform.capabilities.names_affiliates and source.slug != self.platform.name:
            field, values = "slug", source.slug.split(",")
            on_site = partial(employers.directory().on_site, self.platform.name)
            names = [v for v in values if not (on_site(v) or _AFFILIATE_CODE.fullmatch(v))]
        else:
            return []
        return [NearMiss(field, name, near, values) for name in names if (near := _instead(name))]


def _instead(name: str) -> list[str]:
    """A source compares whole names, so a part of one matches no more than a slip does."""
    known = employers.directory()
    wholes = [] if known.named(name) else [each.name for each in known.search(name)]
    return known.nearest(name) or wholes[:MOST_SUGGESTIONS]


def resolve_all(target: str, *, company: str = "", **named: str) -> list[Registration]:
    """`target` is a URL, or a platform's name with a slug, category, keyword or employer.

    A search URL gives one source for each of its categories. No request is sent and no database
    is needed.
    """
    if not is_url(target):
        platform = platforms.get(target)
        found = [Registration(platform, platform.source_named(**named))]
    elif any(named.values()):
        raise InputError(
            "give a URL, or a platform with --slug, --category or --employer, not both"
        )
    else:
        found = shown_by(target)
    platform = found[0].platform
    if company and platform.capabilities.names_companies:
        raise InputError(
            f"--company is not for {platform.name}: its postings name their own",
            code="names_its_companies",
        )
    return [replace(each, company=checked_name(company) or None) for each in found]


def resolve(target: str, **named: str) -> Registration:
    return first_of(resolve_all(target, **named))


def first_of(found: Sequence[Registration]) -> Registration:
    """For a caller that takes one source. A URL's further categories then count as dropped."""
    first, *further = found
    lost = (f"category={each.identity['category_code']}" for each in further)
    return replace(first, dropped_filters=(*lost, *first.dropped_filters))


def shown_by(url: str) -> list[Registration]:
    if scheme := _OTHER_SCHEME.match(without_scheme(url)):
        raise InputError(Cause("other_scheme", typed=scheme[0]))
    platform, _ = platforms.detect(url)
    searches, dropped = platform.sources_at(without_scheme(url))
    return [Registration(platform, each, dropped_filters=tuple(dropped)) for each in searches]


def dropped_note(filters: Sequence[str]) -> str:
    kinds = ", ".join(by_kind(filters))
    return f"dropped filters ({kinds}), which jobcrawl does not apply: {', '.join(filters)}"


def is_url(target: str) -> bool:
    return "." in target or "/" in target


def register(
    db: Connection, wanted: Registration, *, as_typed: bool = False, why: str | None = None
) -> tuple[JobSource, bool]:
    """Store and enqueue a source. Returns it, and whether it is new. `why` goes in its log."""
    if source := sources.with_identity(db, wanted.identity):
        if source.stands_in_for:  # The user's own from now on.
            source.stands_in_for = None
            sources.save(db, source)
            source = source if source.is_active() else enable(db, source.id)
        return source, False
    if not as_typed and (misses := wanted.near_misses()):
        raise NearMissError(misses)
    source, now = sources.add(db, wanted.identity, **wanted.details), config.now()
    queries.give_back(db, [source])
    sources.log(db, source.id, now, "added", why)
    queue.enqueue_afresh(db, source, now)
    return source, True


def edit(
    db: Connection,
    source_id: int,
    *,
    label: str | None = None,
    company: str | None = None,
    hosts: Sequence[str] = (),
) -> JobSource:
    source, now = sources.get_crawled(db, source_id), config.now()
    former_company, changes = source.company, []
    if label is not None:
        source.label = _required_name(label)
        changes.append(f"label: {source.label}")
    if company is not None:
        if source.company is None:
            raise InputError(f"postings on {source.platform} name their own company")
        source.given_company = _required_name(company)
        changes.append(f"company: {source.given_company}")
    if source.company and source.company != former_company:
        postings.rename_company(db, source.id, source.company)
        _relink(db, source.id)
    if hosts:
        policy = platforms.get(source.platform).capabilities.policy
        admitted = [admissible_host(policy, host) for host in hosts]
        source.extra_hosts = sorted({*source.extra_hosts, *admitted})
        changes.append(f"allowed hosts: {', '.join(source.extra_hosts)}")
    if not changes:
        raise InputError("nothing to change: give a label, a company or a host to allow")
    sources.save(db, source)
    sources.log(db, source.id, now, "edited", "; ".join(changes))
    if hosts and source.is_active():
        queue.enqueue_afresh(db, source, now)
    return source


def _required_name(name: str) -> str:
    if not (name := checked_name(name)):
        raise InputError("a name cannot be blank", code="missing")
    return name


def collect(db: Connection, source_id: int) -> bool:
    """Give today's run fresh attempts. False when it is under way or has succeeded."""
    source, now = _unmoved(db, source_id), config.now()
    if not source.is_active():
        raise InputError(
            f"source {source.id} is disabled; `jobcrawl source enable` resumes it",
            code="source_paused",
        )
    sources.log(db, source.id, now, "collect requested")
    return queue.enqueue_afresh(db, source, now)


def collect_all(db: Connection) -> None:
    queue.enqueue_day(db, config.now())


def disable(db: Connection, source_id: int, *, final_run: bool = False) -> JobSource:
    source, now = _unmoved(db, source_id), config.now()
    if source.is_active():
        if final_run:
            queue.enqueue(db, [source], now)
        source.disable(now)
        sources.save(db, source)
        sources.log(db, source.id, now, "disabled", "after a final run" if final_run else None)
        _relink(db, source.id)
        handover.settle(db, now)
    if not final_run:
        queue.cancel(db, source.id)
    return source


def enable(db: Connection, source_id: int) -> JobSource:
    source, now = _unmoved(db, source_id), config.now()
    if source.stands_in_for and not sources.get(db, source.stands_in_for).stood_in_at:
        source.stands_in_for = None  # Its outage is over, so it is the user's own from now on.
    source.enable()
    sources.log(db, source.id, now, "enabled")
    queue.enqueue_afresh(db, source, now)
    queries.keep_in_view(db)
    _relink(db, source.id)
    return source


def _unmoved(db: Connection, source_id: int) -> JobSource:
    source = sources.get_crawled(db, source_id)
    if source.moved_to:
        raise InputError(Cause("source_moved", id=source.id, to=source.moved_to))
    return source


def accept(db: Connection, source_id: int) -> bool:
    """Close the postings that are on hold, or else let their changes in. False if none is held."""
    source = sources.get_crawled(db, source_id)
    if source.moved_to:
        return handover.confirm(db, source, config.now())
    return holds.close_vanished(db, source) or holds.take_changes(db, source)


def remove(db: Connection, source_id: int) -> queries.Removal:
    return queries.remove_source(db, sources.get_crawled(db, source_id).id)


def _relink(db: Connection, source_id: int) -> None:
    links.relink_source(db, source_id)
    upkeep.refresh(db)
