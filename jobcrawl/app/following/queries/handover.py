"""What moves and stand-ins ask of the sources, and do to their postings."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from operator import attrgetter

from sqlalchemy import (
    Connection,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    update,
)

from jobcrawl.app.following.queries.removal import delete_rows
from jobcrawl.app.following.tables import follow_gaps, follows, left_on_boards
from jobcrawl.domain.crawl.descriptors import SourceType
from jobcrawl.domain.jobs.copies import Copy
from jobcrawl.domain.jobs.pairing import Pair
from jobcrawl.domain.postings.posting import REPOST_WINDOW, EventType, JobPosting
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import links
from jobcrawl.store import postings as posting_store
from jobcrawl.store import sources as source_store
from jobcrawl.store.database import Query, copy_rows
from jobcrawl.store.postings import is_open
from jobcrawl.store.tables.base import Moment, as_table, is_among
from jobcrawl.store.tables.jobs import jobs
from jobcrawl.store.tables.postings import bodies as body_table
from jobcrawl.store.tables.postings import events, posting_tags, postings
from jobcrawl.store.tables.runs import list_memos, runs
from jobcrawl.store.tables.sources import source_log, sources

MADE_FOR_A_MOVE = "added for a move"
STAND_IN_ENDED = "stand-in ended"
_POSTINGS_SAMPLED = 20


def waiting_moves(db: Connection) -> list[JobSource]:
    return source_store.find(db, sources.c.moved_to.is_not(None), sources.c.disabled_at.is_(None))


def moved_to(db: Connection, source_id: int) -> list[JobSource]:
    return source_store.find(db, sources.c.moved_to == source_id)


def is_made_for_a_move(db: Connection, source_id: int) -> bool:
    """The user follows it for no other reason, and that move is not complete."""
    actions = {line["action"] for line in source_store.history(db, source_id)}
    return MADE_FOR_A_MOVE in actions and "moved" not in actions


def is_set_aside(db: Connection, source: JobSource) -> bool:
    """As the doubted address of a move that is held."""
    return any(old.guard.is_holding() for old in moved_to(db, source.id))


def in_outage(db: Connection) -> list[JobSource]:
    """Those for which something was done that their recovery undoes."""
    return source_store.find(db, func.coalesce(*sources.c["stood_in_at", "looked_at"]).is_not(None))


def keep_in_view(db: Connection) -> None:
    """Settle which postings outlast a stand-in, for each account that it stood in for.

    The posting's own mark is for the sweep, and so only where nobody has the board read.
    """
    are, were = (
        set(map(tuple, db.execute(each))) for each in (_left_on_boards(), select(left_on_boards))
    )
    if are != were:
        db.execute(delete(left_on_boards))
        copy_rows(db, left_on_boards.name, left_on_boards.c.keys(), are)
    unread = select(postings.c.id).where(
        postings.c.id.in_(select(left_on_boards.c.posting_id)),
        postings.c.source_id.in_(posting_store.disabled_sources),
    )
    marked = select(postings.c.id).where(postings.c.kept_in_view)
    if turned := set(db.scalars(unread)) ^ set(db.scalars(marked)):
        these = is_among(postings.c.id, turned)
        db.execute(update(postings).where(these).values(kept_in_view=~postings.c.kept_in_view))
        posting_store.note_changed(db, posting_store.Change.STATE, these)


def _left_on_boards() -> Query:
    board, employer, gap = follows.c, follows.alias().c, follow_gaps.c
    latest = select(source_log.c.action).where(
        source_log.c.source_id == board.source_id,
        func.coalesce(source_log.c.account_id, board.account_id) == board.account_id,
        source_log.c.action.in_([STAND_IN_ENDED, "enabled", "disabled"]),
    )
    is_employer_followed = exists().where(
        sources.c.id == board.stands_in_for,
        employer.source_id == func.coalesce(sources.c.moved_to, sources.c.id),
        employer.account_id == board.account_id,
        employer.paused_at.is_(None),
    )
    came_before = exists().where(
        gap.account_id == board.account_id,
        gap.source_id == board.source_id,
        gap.is_baseline,
        events.c.posting_id == postings.c.id,
        events.c.id < gap.until_event_id,
    )
    other = postings.alias().c
    own_sites = select(sources.c.id).filter_by(source_type=SourceType.COMPANY_BOUND)
    has_own_copy = exists().where(other.job_id == postings.c.job_id, other.source_id.in_(own_sites))
    return select(board.account_id, postings.c.id).where(
        board.stands_in_for.is_not(None),
        latest.order_by(source_log.c.id.desc()).limit(1).scalar_subquery() == STAND_IN_ENDED,
        is_employer_followed,
        postings.c.source_id == board.source_id,
        (postings.c.id > board.last_posting_id).is_not(True),
        ~(postings.c.baseline | came_before | has_own_copy),
    )


def recent_postings(db: Connection, source_id: int, now: datetime) -> list[JobPosting]:
    """Also those that closed long ago by their deadline, and that its site has left up."""
    last_read = select(sources.c.last_success_at).filter_by(id=source_id).scalar_subquery()
    is_left_up = posting_store.met_deadline & (postings.c.last_seen_at >= last_read - REPOST_WINDOW)
    is_recent = is_open | (postings.c.closed_at >= now - REPOST_WINDOW) | is_left_up
    return posting_store.load(db, postings.c.source_id == source_id, is_recent)


def expired_at(
    db: Connection, source_id: int, deadlines: Sequence[datetime | None]
) -> list[JobPosting]:
    is_theirs = (postings.c.source_id == source_id) & postings.c.deadline_at.in_(deadlines)
    return posting_store.load(db, is_theirs, ~is_open)


def open_baseline(db: Connection, source_id: int) -> list[JobPosting]:
    return posting_store.load(db, postings.c.source_id == source_id, is_open, postings.c.baseline)


def body_texts(db: Connection, copies: Iterable[Copy]) -> dict[int, str]:
    texts = select(postings.c.id, body_table.c.body_text).join(body_table)
    theirs = texts.where(is_among(postings.c.id, [copy.id for copy in copies]))
    return {row.id: row.body_text for row in db.execute(theirs)}


def latest_links_and_bodies(db: Connection, source_id: int) -> tuple[list[str], list[str]]:
    latest = (
        select(postings.c.url, body_table.c.body)
        .outerjoin(body_table)
        .where(postings.c.source_id == source_id)
        .order_by(postings.c.id.desc())
        .limit(_POSTINGS_SAMPLED)
    )
    rows = db.execute(latest).all()
    return [row.url for row in rows if row.url], [row.body for row in rows if row.body]


def absorb(db: Connection, pairs: Sequence[Pair]) -> None:
    """Give each old posting the body, the tags and the job ids of its twin, and delete the twin.

    One that has carried its own body or tags over keeps them.
    """
    olds, twins = [each.old.id for each in pairs], [each.new.id for each in pairs]
    for old, new in pairs:
        links.record_verdict(db, old.id, new.id, same_job=True)
    links.relink_postings(db, olds)

    def taking(column: str) -> list[int]:
        value = attrgetter(f"posting.content.{column}")
        return [old.id for old, new in pairs if value(old) == value(new)]

    rows = [(old.id, new.id, new.source.id) for old, new in pairs]
    paired = as_table(postings.c["id", "representative_id", "source_id"], rows)
    old_id, twin_id, source_id = paired.c
    twin = postings.alias()
    reworded = update(postings).where(postings.c.id == old_id, twin.c.id == twin_id)
    db.execute(reworded.where(old_id.in_(taking("body_hash"))).values(body_key=twin.c.body_key))
    retagged = taking("tags_hash")
    db.execute(delete(posting_tags).where(is_among(posting_tags.c.posting_id, retagged)))
    their_tags = update(posting_tags).where(posting_tags.c.posting_id == twin_id)
    db.execute(their_tags.where(old_id.in_(retagged)).values(posting_id=old_id))
    db.execute(update(events).where(events.c.posting_id == old_id).values(source_id=source_id))
    db.execute(update(jobs).where(jobs.c.holder_id == twin_id).values(holder_id=old_id))
    shown_by_twin = update(postings).where(is_among(postings.c.representative_id, twins))
    db.execute(shown_by_twin.values(representative_id=None))
    delete_rows(db, postings, is_among(postings.c.id, twins))


def uncount(db: Connection, posting_ids: Sequence[int]) -> None:
    """The runs that found these took them for new jobs."""
    found = (
        select(*events.c["source_id", "run_date"], func.count().label("postings"))
        .where(is_among(events.c.posting_id, posting_ids), events.c.type == EventType.DISCOVERED)
        .group_by(*events.c["source_id", "run_date"])
        .subquery()
    )
    theirs = (runs.c.source_id == found.c.source_id) & (runs.c.run_date == found.c.run_date)
    counted = update(runs).where(theirs, runs.c.discovered >= found.c.postings)
    db.execute(counted.values(discovered=runs.c.discovered - found.c.postings))


def make_news(db: Connection, posting_ids: Sequence[int], now: datetime) -> None:
    """Of those that came with a baseline. Readers have passed that event, so it is made anew."""
    these = is_among(postings.c.id, posting_ids) & postings.c.baseline
    db.execute(delete(events).where(events.c.posting_id == postings.c.id, these, events.c.baseline))
    found = select(
        *(literal(EventType.DISCOVERED.value), literal(now, Moment), literal(now.date())),
        *postings.c["source_id", "id", "source_job_id"],
    )
    columns = ("type", "at", "run_date", "source_id", "posting_id", "source_job_id")
    db.execute(insert(events).from_select(columns, found.where(these).order_by(postings.c.id)))
    db.execute(update(postings).where(these).values(baseline=False))


def judge_again(db: Connection, source_id: int) -> None:
    """For the watches that have just come to look at that source."""
    posting_store.note_changed(db, posting_store.Change.RULE, postings.c.source_id == source_id)


def forget_list(db: Connection, source_id: int) -> None:
    db.execute(delete(list_memos).where(list_memos.c.source_id == source_id))
