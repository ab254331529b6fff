"""What waits for the user's word when most of a source's postings vanish or change at once."""

from itertools import takewhile

from sqlalchemy import Connection, func, select, update

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.accounts import view
from jobcrawl.app.following.queries import follows
from jobcrawl.app.search.service import upkeep
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.postings.held_values import HeldValue, Stake
from jobcrawl.domain.postings.posting import EventType, JobPosting
from jobcrawl.domain.postings.reconciliation import Decision
from jobcrawl.domain.sources.runs import RunState
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import decisions, held_values, jobs, links, postings, sources
from jobcrawl.store.tables.postings import postings as table
from jobcrawl.store.tables.runs import runs


def vanished(db: Connection, source: JobSource) -> list[JobPosting]:
    """Those that the held listing lacked, and that no later one has shown."""
    if source.moved_to or not source.guard.is_holding():
        return []
    held_at = select(func.max(runs.c.started_at)).where(
        runs.c.source_id == source.id, runs.c.held > 0
    )
    unseen = table.c.last_seen_at < held_at.scalar_subquery()
    return postings.load(db, table.c.source_id == source.id, postings.is_open, unseen)


def changed(db: Connection, source: JobSource) -> list[HeldValue]:
    return held_values.load(db, source.id) if source.changes.is_holding() else []


def stake(db: Connection, source: JobSource) -> Stake:
    """Of the hold that the user is asked about, which is that on closures if there are both."""
    if not source.is_holding():
        return Stake()
    own_ids = jobs.followed_postings(db, source.id)
    if source.guard.is_holding():
        return Stake([each.content.title for each in vanished(db, source) if each.id in own_ids])
    return Stake.of_changes(changed(db, source), own_ids)


def close_vanished(db: Connection, source: JobSource) -> bool:
    missing, now = vanished(db, source), config.now()
    if not source.guard.accept():
        return False
    closed = [
        Decision(each, EventType.CLOSED, before=each.content)
        for each in missing
        if each.confirm_gone(now)
    ]
    decisions.apply(db, closed, run_date=now.date(), now=now)
    links.relink_source(db, source.id)
    upkeep.refresh(db)
    source.open_postings = postings.count_open(db, source.id)
    _settle_runs(db, source, "held", Cause("held_and_closed", count=len(closed)))
    if source.last_coverage == Coverage.COMPLETE:  # Otherwise it has other trouble by now.
        source.last_error = None
        sources.close_day(db, source, now.date(), now, normal=True)
    sources.save(db, source)
    sources.log(db, source.id, now, "accepted", f"{len(closed)} missing")
    return True


def take_changes(db: Connection, source: JobSource) -> bool:
    """The values were not kept, so it is the next collection that takes them."""
    if not source.changes.accept():
        return False
    _settle_runs(db, source, "changes_held", Cause("changes_accepted"))
    if not source.last_failure:
        source.last_error = None
    sources.save(db, source)
    sources.log(
        db, source.id, config.now(), "changes_accepted", ", ".join(source.changes.suspect_fields)
    )
    return True


def _settle_runs(db: Connection, source: JobSource, code: str, outcome: Cause) -> None:
    """So that the latest runs no longer say that the hold is in force."""
    theirs = select(runs.c.id, runs.c.error).filter_by(
        source_id=source.id, state=RunState.SUCCEEDED
    )
    latest = db.execute(theirs.order_by(runs.c.id.desc()))
    held = takewhile(lambda run: Cause.of(run.error or "").code == code, latest)
    db.execute(update(runs).where(runs.c.id.in_([run.id for run in held])).values(error=outcome))


def awaiting_owner(db: Connection) -> list[JobSource]:
    """For the owner: the sources that only members follow, and that wait for a decision."""
    if not acting.is_owner():
        return []
    own = {each.source_id for each in follows.find(db, account_id=acting.OWNER_ID, paused_at=None)}
    with view.within(db, as_operator=True):
        others = [each for each in sources.active(db) if each.id not in own]
    return [each for each in others if each.is_holding() or each.offered_platform]
