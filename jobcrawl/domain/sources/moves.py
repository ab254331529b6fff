"""An employer's move from one source to another.

A move waits until the new source has been read. The old one is not collected meanwhile, and its
jobs stay open. It then hands them over, and is disabled.
"""

from datetime import datetime, timedelta

from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.sources.health import ChangeGuard, MissGuard
from jobcrawl.domain.sources.source import JobSource

_SIDE_BY_SIDE = timedelta(days=7)


def can_hand_over(old: JobSource, new: JobSource) -> bool:
    """The new source's latest reading is a good one, and no older than the old one's."""
    is_good = new.last_coverage in (Coverage.COMPLETE, Coverage.TRUNCATED)
    if not (is_good and new.last_success_at) or new.unwatched_since or new.guard.is_holding():
        return False
    return not old.last_success_at or old.last_success_at.date() <= new.last_success_at.date()


def hold(old: JobSource, *, missing: int, among: int) -> None:
    """As when postings vanish from a list, except that only the user ends this hold."""
    old.guard = MissGuard(held_days=1, held_postings=missing)
    old.parked_on = old.last_failure = None
    old.last_error = Cause("move_in_doubt", missing=missing, among=among)


def trust(new: JobSource) -> None:
    """It was paused for the hold, and the reading that was doubted is the one to go by."""
    new.enable()
    new.unwatched_since = None


def point_to(old: JobSource, new_id: int | None) -> None:
    """With None the move is called off."""
    if old.moved_to and old.guard.is_holding():
        old.last_error = None
    old.guard, old.changes = MissGuard(), ChangeGuard()
    old.moved_to, old.unwatched_since = new_id, None


def pass_on_offer(old: JobSource, new: JobSource, *, is_taken: bool, is_added: bool) -> None:
    """Any other address may be mistyped, so the offer stands until the move is complete."""
    if is_taken:
        old.forget_offer()
    elif is_added and old.offered_platform:
        new.offered_platform, new.offered_slug = old.offered_platform, old.offered_slug
        new.looked_at = old.looked_at


def pass_on_names(old: JobSource, new: JobSource) -> None:
    """Watches and searches know the employer by them. What the user gave the new source stays."""
    is_named = old.company != old.slug or not new.site_company
    if old.company and new.company and is_named:
        new.given_company = new.given_company or old.company
    if old.label not in (old.slug, old.company) and new.label == new.slug:
        new.label = old.label


def came_with_the_move(old: JobSource, first_seen_at: datetime) -> bool:
    """For a posting that only the new source has: not so if both were followed for a while."""
    return old.last_success_at is not None and first_seen_at >= old.last_success_at - _SIDE_BY_SIDE


def retire(old: JobSource, now: datetime) -> None:
    """Unlike a paused source it has not lost sight of its jobs: those that it keeps have gone."""
    point_to(old, old.moved_to)
    old.forget_offer()
    old.disabled_at, old.offline_since = now, None
