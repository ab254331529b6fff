"""Beginning, pausing and ending the acting account's follow of a source.

A source is collected while someone has it unpaused, and is deleted when nobody has it at all.
Callers are the writer. Integrate is one, so nothing here knows the platforms.
"""

from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from jobcrawl.app import acting
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.accounts import view
from jobcrawl.app.following.queries import follows, handover, removal
from jobcrawl.app.following.rules import Follow
from jobcrawl.app.search.service import upkeep
from jobcrawl.domain.sources import moves
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import links, sources
from jobcrawl.store.crawl import queue

manual_id, gaps, count_own = follows.manual_id, follows.gaps, follows.count_own
delete_postings = removal.delete_postings
note_heard, own_source = follows.note_heard, view.own(sources.get_crawled)


def view_of(db: Connection, source_id: int) -> AbstractContextManager[None]:
    """The owner looks after the sources that only members follow, too."""
    return view.within(db, as_operator=not is_followed(db, source_id))


def is_followed(db: Connection, source_id: int) -> bool:
    return 0 < source_id < 2**63 and follows.mine(db, source_id) is not None


def managed(db: Connection, source_id: int) -> JobSource:
    """As it is stored, if the acting account may see it."""
    with view_of(db, source_id):
        sources.get_crawled(db, source_id)
    return sources.get(db, source_id)


def log(
    db: Connection, source_id: int, now: datetime, action: str, detail: str | None = None
) -> None:
    """A line that only the acting account reads."""
    sources.log(db, source_id, now, action, detail, account_id=acting.account_id())


def check_room(db: Connection, more: int) -> None:
    if not acting.is_owner():
        accounts.mine(db).check_room("sources", count_own(db) + more)


def join(db: Connection, source: JobSource, now: datetime, **values: object) -> None:
    """Follow a source that is stored already. What it has listed so far is no news."""
    follows.add(db, source.id, **values)
    if not source.awaits_baseline():
        follows.begin_baseline(db, source.id)
    removal.give_back(db, [source], are_new=False)
    if source.moved_to and not follows.mine(db, source.moved_to):
        join(
            db,
            sources.get(db, source.moved_to),
            now,
            moving_from=source.id,
            label=values.get("label"),
        )
    if not (source.is_active() or source.moved_to or handover.is_set_aside(db, source)):
        collect(db, source.id, now)
    follows.end_baselines(db, now)
    upkeep.take_in(db, source.id)
    join_stand_in(db, source, now)


def join_stand_in(db: Connection, site: JobSource, now: datetime) -> None:
    """That which others have for the site's present outage, if any."""
    theirs = follows.find(db, stands_in_for=site.id, paused_at=None) if site.stood_in_at else ()
    for board_id in {each.source_id for each in theirs}:
        stand_in(db, sources.get(db, board_id), site, now, is_late=True)


def stand_in(
    db: Connection, board: JobSource, site: JobSource, now: datetime, *, is_late: bool = False
) -> bool:
    """False where the account follows the employer on that board, or has chosen to pause that.

    What came to the board since the site was last read is news, unless the account `is_late`.
    """
    if (own := follows.mine(db, board.id)) and not (own.stands_in_for and own.paused_at):
        return False
    follows.drop(db, board.id)  # What came since its last outage is no news either.
    join(db, board, now, stands_in_for=site.id, label=None if acting.is_owner() else board.employer)
    if site.last_success_at and not is_late:
        follows.hear_since(db, board.id, site.last_success_at)
    return True


def carry(db: Connection, old: JobSource, new: JobSource, now: datetime) -> None:
    """Whoever follows an employer's old address follows its new one."""
    for follow in follows.find(db, source_id=old.id):
        with acting.acting_as(follow.account_id):
            if new.moved_to and not new.is_active():  # How it followed that long ago is outdated.
                follows.drop(db, new.id)
            if (there := follows.mine(db, new.id)) is None:
                _carry(db, follow, old, new)
            elif there.paused_at and not follow.paused_at:
                resume(db, new.id, now)


def _carry(db: Connection, follow: Follow, old: JobSource, new: JobSource) -> None:
    # The new source's stored label may come to be the owner's own.
    label = None if acting.is_owner() else replace(old, label=follow.label or old.label).name
    paused = {"paused_at": follow.paused_at, "last_posting_id": follow.last_posting_id}
    follows.add(db, new.id, label=label, moving_from=old.id, **paused)
    follows.inherit_gaps(db, old.id, new.id)
    removal.give_back(db, [new], are_new=new.awaits_baseline())
    upkeep.take_in(db, new.id)


def pause(db: Connection, source_id: int, now: datetime, *, final_run: bool = False) -> None:
    if (own := follows.mine(db, source_id)) and not own.paused_at:
        follows.note(db, source_id, paused_at=now)
        follows.begin_pause(db, source_id, now)
    _stop_unless_wanted(db, source_id, now, final_run=final_run)


def resume(db: Connection, source_id: int, now: datetime) -> None:
    if (own := follows.mine(db, source_id)) and own.paused_at:
        follows.note(db, source_id, paused_at=None, last_posting_id=None)
        follows.end_pause(db, source_id, now)
        if own.last_posting_id is not None:
            upkeep.take_in(db, source_id)


def collect(db: Connection, source_id: int, now: datetime) -> None:
    """From today on, with fresh attempts."""
    source = sources.get(db, source_id)
    source.enable()
    follows.freeze_paused(db, source.id)
    queue.enqueue_afresh(db, source, now)
    _relink(db, source.id)


def leave(db: Connection, source_id: int, now: datetime) -> removal.Removal:
    """With the source's stand-ins and earlier addresses. The owner's calls off a move to it."""
    if acting.is_owner() and (
        waiting := [s for s in handover.moved_to(db, source_id) if s.is_active()]
    ):
        for old in waiting:
            moves.point_to(old, None)
            sources.save(db, old)
        abandon(db, source_id, now, besides=acting.OWNER_ID)
    for each in follows.find(db, account_id=acting.account_id(), stands_in_for=source_id):
        leave(db, each.source_id, now)
    source, is_shared = sources.get(db, source_id), len(follows.find(db, source_id=source_id)) > 1
    for old in handover.moved_to(db, source_id):
        if is_shared and follows.mine(db, old.id):
            leave(db, old.id, now)
        elif not is_shared:
            if not old.is_active():  # Its postings left with the move, so it would begin anew.
                old.last_success_at = None
            moves.point_to(old, None)
            sources.save(db, old)
    left = removal.keep_own(db, source, is_shared=is_shared)
    follows.drop(db, source_id)
    follows.forget_log(db, source_id)
    if is_shared:
        _stop_unless_wanted(db, source_id, now)
        upkeep.refresh(db)
    else:
        removal.delete_source(db, source_id)
    return left


def abandon(db: Connection, source_id: int, now: datetime, besides: int = acting.NOBODY) -> None:
    """Those who follow it only for a move that is called off."""
    for follow in follows.find(db, source_id=source_id):
        if follow.moving_from and follow.account_id != besides:
            with acting.acting_as(follow.account_id):
                leave(db, source_id, now)


def leave_all(db: Connection, now: datetime) -> None:
    """For an account that is being deleted, and has no marks or watches left."""
    while own := follows.find(db, account_id=acting.account_id()):
        leave(db, own[0].source_id, now)


def _stop_unless_wanted(
    db: Connection, source_id: int, now: datetime, *, final_run: bool = False
) -> None:
    if follows.find(db, source_id=source_id, paused_at=None):
        follows.freeze_paused(db, source_id)
        return
    if (source := sources.get(db, source_id)).is_active() and not source.moved_to:
        if final_run:
            queue.enqueue(db, [source], now)
        source.disable(now)
        sources.save(db, source)
        _relink(db, source.id)
    if not final_run:
        queue.cancel(db, source.id)


def _relink(db: Connection, source_id: int) -> None:
    links.relink_source(db, source_id)
    upkeep.refresh(db)
