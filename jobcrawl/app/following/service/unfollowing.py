"""Taking back a list of employers, without the sources that are followed for another reason."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from jobcrawl.app.accounts import view
from jobcrawl.app.following.service import employers, follows, sources
from jobcrawl.domain.errors import InputError, NotFoundError
from jobcrawl.domain.names.employer_kinds import EmployerKind, kind_named
from jobcrawl.domain.sources.source import JobSource


@dataclass(frozen=True)
class ListSources:
    own: list[JobSource]
    """Those that came with a list, and that only this one needs."""
    shared: list[JobSource]
    """Those that were followed before it, or that another followed list needs."""


@view.own
def sources_of(db: Connection, kind: EmployerKind) -> ListSources:
    stored = {source.id: source for source in sources.every(db)}
    active = {source.id for source in stored.values() if source.is_active()}
    added = {each: follows.added_with(db, each) for each in employers.LISTS}
    members = added.get(kind, set()) | {each for each in _covering(db, kind) if each}
    own = members & set().union(*added.values())
    others = {each: _covering(db, each) for each in added if each is not kind and added[each]}
    for other, needed in others.items():
        in_common = members.union(*(ids for each, ids in others.items() if each is not other))
        # It is still followed, though the user may have paused some of it.
        if needed <= active or (added[other] - in_common) & active:
            # A whole site that came later is not needed where it has its own part of that site.
            sites, last = {stored[n].platform for n in added[other] & active}, max(added[other])
            own -= needed - {n for n in own if n > last and stored[n].platform in sites}
    return ListSources(
        [each for each in stored.values() if each.id in own],
        [each for each in stored.values() if each.id in members - own],
    )


def unfollow(db: Connection, source_ids: Collection[int], *, remove: bool) -> list[JobSource]:
    """Pause or remove them. One that is gone already, as after a second tap, is passed over."""
    every = view.own(sources.every)(db)
    ids = {*source_ids, *(each.moved_to for each in every if each.id in source_ids)}
    chosen = [each for each in every if each.id in ids and (remove or not each.moved_to)]
    for source in chosen:
        if remove:
            with suppress(NotFoundError):  # It went with another, as an old address does.
                sources.remove(db, source.id)
        else:
            sources.disable(db, source.id)
    return chosen


def unfollow_list(
    db: Connection, typed: str, *, remove: bool = False, dry_run: bool = False
) -> list[dict[str, Any]]:
    """Pause or remove the list's own sources, and report on all that it has."""
    found = sources_of(db, _list_named(typed))
    if not dry_run:
        unfollow(db, {source.id for source in found.own}, remove=remove)
    fates = ((found.own, "removed" if remove else "disabled"), (found.shared, "kept"))
    return [
        {"source_id": source.id, "name": source.name, "status": status}
        for those, status in fates
        for source in those
    ]


def _list_named(typed: str) -> EmployerKind:
    kind = kind_named(typed)
    if kind is None or kind not in employers.LISTS:
        raise InputError(
            f"{typed!r} is no list; give 대기업, 공기업, 금융권, IT or 외국계, "
            "or pause one source with `jobcrawl source disable ID`",
            code="not_a_list",
            typed=typed,
        )
    return kind


def _covering(db: Connection, kind: EmployerKind) -> set[int | None]:
    """The id of each source that the list takes, and None if one is not stored."""
    (found,) = employers.look_up(db, [kind])
    stored = employers.stored_sources(db, found.sources).values()
    return {source.id if source else None for source in stored}
