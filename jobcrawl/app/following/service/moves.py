"""Saying that an employer is now at another address. `handover` completes the move."""

from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.following.queries import handover as queries
from jobcrawl.app.following.service import detection, followers, handover, sources
from jobcrawl.app.following.service.sources import Registration
from jobcrawl.domain.crawl.descriptors import CompanyBound, SourceType
from jobcrawl.domain.errors import Cause, InputError
from jobcrawl.domain.sources import moves
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import links
from jobcrawl.store import sources as store
from jobcrawl.store.crawl import queue


class Outcome(StrEnum):
    MOVED = auto()
    WAITING = auto()
    """For a reading of the new source."""
    HELD = auto()
    """For the user's word, since the new source lacks most of the jobs."""
    CALLED_OFF = auto()
    ALREADY_THERE = auto()


class Move(NamedTuple):
    outcome: Outcome
    old: JobSource
    new: JobSource


def address(target: str, slug: str = "") -> Registration:
    """A URL, or a platform with a slug. A page that shows no platform is read once."""
    if slug or not sources.is_url(target):
        return sources.resolve(target, slug=slug)
    return detection.detect(target, fetch=True)[0]


def move(db: Connection, source_id: int, wanted: Registration) -> Move:
    """Either source of an earlier move stands for the employer, so a move can be put right."""
    acting.require_owner()
    old, now = _holder(db, sources.get(db, source_id)), config.now()
    if old.source_type != SourceType.COMPANY_BOUND:
        raise InputError(Cause("search_cannot_move"))
    if not isinstance(wanted.descriptor, CompanyBound):
        raise InputError(Cause("move_to_search"))
    stored = store.with_identity(db, wanted.identity)
    new, is_added = stored or sources.create(db, wanted), stored is None
    if is_added:
        store.log(db, new.id, now, "added")
        store.log(db, new.id, now, queries.MADE_FOR_A_MOVE)
        if old.name != old.slug:  # So that trouble with a mistyped address names the employer.
            new.label = old.name
    if new.id == old.id and not old.moved_to:
        return Move(Outcome.ALREADY_THERE, old, new)
    if new.id == old.moved_to and old.guard.is_holding():
        return Move(Outcome.HELD, old, new)

    named = wanted.platform.name, detection.options(wanted)["slug"]
    is_offered = named == (old.offered_platform, old.offered_slug)
    moves.pass_on_offer(old, new, is_taken=is_offered, is_added=is_added)
    store.save(db, new)
    return _head_for(db, old, new, now)


def call_off(db: Connection, source_id: int) -> bool:
    """Stay at this source's address. False if it is too late: its jobs have been handed over."""
    acting.require_owner()
    old = sources.get(db, source_id)
    if old.moved_to and old.is_active():
        _head_for(db, old, old, config.now())
    return not old.moved_to


def _head_for(db: Connection, old: JobSource, new: JobSource, now: datetime) -> Move:
    abandoned = old.moved_to if old.moved_to != new.id else None
    if new.id != old.id:
        _leave(db, old, new, now)
    _collect(db, new, now)
    if abandoned and not queries.moved_to(db, abandoned):
        followers.abandon(db, abandoned, now)
    handover.settle(db, now)
    old, new = store.get(db, old.id), store.get(db, new.id)
    return Move(_outcome(old), old, new)


def _holder(db: Connection, source: JobSource) -> JobSource:
    """The source that holds the employer's jobs now."""
    if source.moved_to and not source.is_active():
        return store.get(db, source.moved_to)
    earlier = queries.moved_to(db, source.id)
    is_only_awaited = len(earlier) == 1 and earlier[0].is_active()
    return earlier[0] if is_only_awaited and queries.is_made_for_a_move(db, source.id) else source


def _leave(db: Connection, old: JobSource, new: JobSource, now: datetime) -> None:
    old.enable()  # If it was paused: its jobs are open until the new source shows otherwise.
    followers.resume(db, old.id, now)
    followers.carry(db, old, new, now)
    for source in (old, *queries.moved_to(db, old.id)):
        if source.id != new.id and source.is_active():  # The retired follow with the handover.
            moves.point_to(source, new.id)
            store.save(db, source)
    queue.cancel(db, old.id)
    links.relink_source(db, old.id)
    store.log(db, old.id, now, "move requested", f"to source {new.id}")


def _collect(db: Connection, new: JobSource, now: datetime) -> None:
    new = store.get(db, new.id)
    if new.moved_to or not new.is_active():
        store.log(db, new.id, now, "enabled")
    if new.moved_to:
        if not new.is_active():
            new.last_success_at = None  # Its postings left with that move: it begins afresh.
        moves.point_to(new, None)
        store.save(db, new)
    followers.collect(db, new.id, now)


def _outcome(old: JobSource) -> Outcome:
    if not old.moved_to:
        return Outcome.CALLED_OFF
    if not old.is_active():
        return Outcome.MOVED
    return Outcome.HELD if old.guard.is_holding() else Outcome.WAITING
