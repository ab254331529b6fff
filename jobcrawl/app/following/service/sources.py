"""Registering and managing sources. Each function works within the caller's writing()."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Connection

from jobcrawl import config, employers, platforms
from jobcrawl.app import acting
from jobcrawl.app.accounts import view
from jobcrawl.app.following.queries import follows, removal
from jobcrawl.app.following.service import followers, handover, holds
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
from jobcrawl.store.database import Record

every, get, log = sources.find, sources.get_crawled, sources.history
record, preview_removal = reports.source_record, removal.preview
view_of = followers.view_of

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
    def own_label(self) -> str:
        return self.label or self.company or self.platform.label(self.descriptor)

    @property
    def details(self) -> dict[str, object]:
        """What is stored for all. Of the names that a member gives, only the directory's are."""
        label, company = (
            name if acting.is_owner() or (name and employers.directory().named(name)) else None
            for name in (self.label, self.company)
        )
        return {
            "source_type": self.platform.capabilities.source_type,
            "label": label or company or self.platform.label(self.descriptor),
            "given_company": company,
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


def detail(db: Connection, source_id: int) -> Record:
    with view_of(db, source_id):
        return reports.source_detail(db, source_id)


def register(
    db: Connection, wanted: Registration, *, as_typed: bool = False, why: str | None = None
) -> tuple[JobSource, bool]:
    """Follow a source. Returns it, and whether it is new to the account. `why` goes in its log."""
    source, now = sources.with_identity(db, wanted.identity), config.now()
    if source and follows.mine(db, source.id):
        if adopt(db, source.id) and not followers.own_source(db, source.id).is_active():
            enable(db, source.id)
        return followers.own_source(db, source.id), False
    if not as_typed and (misses := wanted.near_misses()):
        raise NearMissError(misses)
    followers.check_room(db, 1)
    if source:
        join(db, source, wanted.own_label)
    else:
        source = create(db, wanted)
        follows.add(db, source.id)
        name_own(db, source, wanted.own_label)
        removal.give_back(db, [source], are_new=True)
    followers.log(db, source.id, now, "added", why)
    return followers.own_source(db, source.id), True


def create(db: Connection, wanted: Registration) -> JobSource:
    """Store and enqueue a source. The caller gives it its followers."""
    source = sources.add(db, wanted.identity, **wanted.details)
    queue.enqueue_afresh(db, source, config.now())
    return source


def join(db: Connection, source: JobSource, label: str) -> None:
    """Follow one that others have. Its stored label may be the owner's own name for it."""
    source.stands_in_for = None
    sources.save(db, source)
    followers.join(db, source, config.now(), label=label if label != source.label else None)


def name_own(db: Connection, source: JobSource, label: str) -> None:
    """For one that the account has just created."""
    if label != source.label:
        _rename(db, source, label)
        sources.save(db, source)


def adopt(db: Connection, source_id: int) -> bool:
    """A stand-in is the account's own from now on. False for any other source."""
    if not ((own := follows.mine(db, source_id)) and own.stands_in_for):
        return False
    followers.check_room(db, 1)
    follows.note(db, source_id, stands_in_for=None)
    sources.save(db, replace(sources.get(db, source_id), stands_in_for=None))
    return True


def edit(
    db: Connection,
    source_id: int,
    *,
    label: str | None = None,
    company: str | None = None,
    hosts: Sequence[str] = (),
) -> JobSource:
    """The label is the account's own. The company and the hosts are everyone's."""
    source, now = followers.managed(db, source_id), config.now()
    former_company, changes = source.company, []
    if company is not None or hosts:
        acting.require_owner()
    if label is not None:
        _rename(db, source, label := _required_name(label))
        changes.append(f"label: {label}")
    if company is not None:
        if source.company is None:
            raise InputError(f"postings on {source.platform} name their own company")
        source.given_company = _required_name(company)
        changes.append(f"company: {source.given_company}")
    if source.company and source.company != former_company:
        postings.rename_company(db, source.id, source.company)
        links.relink_source(db, source.id)
        upkeep.refresh(db)
    if hosts:
        policy = platforms.get(source.platform).capabilities.policy
        admitted = [admissible_host(policy, host) for host in hosts]
        source.extra_hosts = sorted({*source.extra_hosts, *admitted})
        changes.append(f"allowed hosts: {', '.join(source.extra_hosts)}")
    if not changes:
        raise InputError("nothing to change: give a label, a company or a host to allow")
    sources.save(db, source)
    followers.log(db, source.id, now, "edited", "; ".join(changes))
    if hosts and source.is_active():
        queue.enqueue_afresh(db, source, now)
    with view_of(db, source.id):
        return sources.get(db, source.id)


def _rename(db: Connection, source: JobSource, label: str) -> None:
    """The owner's label is the stored one, which the operator's commands show.

    So is one that names the postings' company, where that touches nobody else.
    """
    is_alone = len(follows.find(db, source_id=source.id)) == 1
    names_company = replace(source, label=label).company != source.company
    if is_stored := is_alone if names_company else acting.is_owner():
        follows.keep_label(db, source)
        source.label = label
    follows.note(db, source.id, label=None if is_stored else label)


def _required_name(name: str) -> str:
    if not (name := checked_name(name)):
        raise InputError("a name cannot be blank", code="missing")
    return name


def collect(db: Connection, source_id: int) -> bool:
    """Give today's run fresh attempts. False when it is under way or has succeeded."""
    with view_of(db, source_id):
        source, now = _unmoved(sources.get_crawled(db, source_id)), config.now()
    if not source.is_active():
        raise InputError(
            f"source {source.id} is disabled; `jobcrawl source enable` resumes it",
            code="source_paused",
        )
    followers.log(db, source.id, now, "collect requested")
    return queue.enqueue_afresh(db, sources.get(db, source.id), now)


def collect_all(db: Connection) -> None:
    """A member cannot bring forward the day of sources that are not theirs."""
    if acting.is_owner():
        queue.enqueue_day(db, config.now())
        return
    with view.within(db):
        due = [each for each in sources.find(db) if each.is_due(config.today())]
    queue.enqueue(db, due, config.now())


def disable(db: Connection, source_id: int, *, final_run: bool = False) -> JobSource:
    source, now = _unmoved(followers.own_source(db, source_id)), config.now()
    followers.pause(db, source.id, now, final_run=final_run)
    if source.is_active():
        followers.log(db, source.id, now, "disabled", "after a final run" if final_run else None)
        handover.settle(db, now)
    return followers.own_source(db, source.id)


def enable(db: Connection, source_id: int) -> JobSource:
    source, now = _unmoved(followers.own_source(db, source_id)), config.now()
    if source.stands_in_for and not sources.get(db, source.stands_in_for).stood_in_at:
        adopt(db, source.id)  # Its outage is over.
    followers.resume(db, source.id, now)
    followers.log(db, source.id, now, "enabled")
    if acting.is_owner() or not handover.is_set_aside(db, source):
        followers.collect(db, source.id, now)
    followers.join_stand_in(db, source, now)
    handover.keep_in_view(db)
    upkeep.refresh(db)
    return followers.own_source(db, source.id)


def _unmoved(source: JobSource) -> JobSource:
    if source.moved_to:
        raise InputError(Cause("source_moved", id=source.id, to=source.moved_to))
    return source


def accept(db: Connection, source_id: int) -> bool:
    """Close the postings that are on hold, or else let their changes in. False if none is held."""
    acting.require_owner()
    source = sources.get_crawled(db, source_id)
    if source.moved_to:
        return handover.confirm(db, source, config.now())
    return holds.close_vanished(db, source) or holds.take_changes(db, source)


def remove(db: Connection, source_id: int) -> removal.Removal:
    return followers.leave(db, followers.own_source(db, source_id).id, config.now())
