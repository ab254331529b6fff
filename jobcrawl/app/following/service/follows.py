"""Following what was found for some names."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import Connection

from jobcrawl.app.accounts import view
from jobcrawl.app.following.queries import follows as queries
from jobcrawl.app.following.service import sources
from jobcrawl.app.following.service.employers import Finding, stored_sources
from jobcrawl.domain.names.employer_kinds import EmployerKind
from jobcrawl.domain.sources.source import JobSource, identity_key

_WITH_LIST = "with the list {}"
"""In a source's log. It is stored and looked for, so it must stay as it is."""


class Status(StrEnum):
    ADDED = auto()
    ALREADY_THERE = auto()
    AMBIGUOUS = auto()
    NEAR_MISS = auto()


def follow(
    db: Connection, findings: Sequence[Finding], *, dry_run: bool = False
) -> list[dict[str, Any]]:
    """Add each source that is not there, and resume one that is disabled.

    A list gives a record for each of its members.
    """
    records, planned = [], set()
    with view.within(db):
        stored = stored_sources(db, (each for one in findings for each in one.sources))
    asked = ((each, one.kind) for one in findings for each in (one.members if one.kind else [one]))
    for found, kind in asked:
        status, source = Status.NEAR_MISS if found.near else Status.AMBIGUOUS, None
        is_paused = False
        if wanted := found.source:
            source = stored[wanted]
            key = identity_key(wanted.identity)
            status = Status.ALREADY_THERE if source or key in planned else Status.ADDED
            is_paused = bool(source and not source.is_active())
            planned.add(key)
            if not dry_run and source:
                sources.adopt(db, source.id)
            if not dry_run and source is None:
                why = _WITH_LIST.format(kind) if kind else None
                source, _ = sources.register(db, wanted, as_typed=True, why=why)
            elif not dry_run and source and is_paused:
                sources.enable(db, source.id)
        records.append(_record(found, status, source) | {"resumed": is_paused})
    return records


def added_with(db: Connection, kind: EmployerKind) -> set[int]:
    """The ids of the sources that following that list added."""
    return queries.added_because(db, _WITH_LIST.format(kind))


def _record(found: Finding, status: Status, source: JobSource | None) -> dict[str, Any]:
    platform = found.source and found.source.platform
    return {
        "typed": found.typed,
        "name": found.name,
        "status": status,
        "via": found.source and found.route and found.route.via,
        "platform": platform and platform.name,
        "source_id": source and source.id,
        "route": found.route,
        "candidates": [each.name for each in found.others],
        "notice": platform and platform.capabilities.notice,
    }
