"""Who follows which source, and what each has missed. Callers that write are the writer."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import insert as upsert

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.accounts import view
from jobcrawl.app.accounts.tables import ME
from jobcrawl.app.following.rules import Follow, Gap
from jobcrawl.app.following.tables import follow_gaps, follows
from jobcrawl.domain.crawl.descriptors import SourceType
from jobcrawl.domain.sources.source import IDENTITY, JobSource, identity_key
from jobcrawl.store import database
from jobcrawl.store import postings as posting_store
from jobcrawl.store import sources as source_store
from jobcrawl.store.crawl import queue
from jobcrawl.store.tables.base import Moment
from jobcrawl.store.tables.postings import events, postings
from jobcrawl.store.tables.sources import source_log, sources

Key = tuple[str, ...]

_DETAILS = (
    "source_type",
    "label",
    "given_company",
    "names_affiliates",
    "extra_hosts",
    "disabled_at",
)
_is_mine, _is_my_gap = follows.c.account_id == ME, follow_gaps.c.account_id == ME
_last_event_id = select(func.coalesce(func.max(events.c.id), 0)).scalar_subquery()
# A place of its own among the events, which shows whether a reader has passed it.
_new_event_id = func.nextval(func.pg_get_serial_sequence(events.name, "id"))


def find(db: Connection, **values: object) -> list[Follow]:
    """Any account's."""
    rows = db.execute(select(follows).filter_by(**values).order_by(*follows.primary_key))
    return [Follow(**row) for row in rows.mappings()]


def mine(db: Connection, source_id: int) -> Follow | None:
    return next(iter(find(db, account_id=acting.account_id(), source_id=source_id)), None)


def is_followed(source_id: ColumnElement[int]) -> ColumnElement[bool]:
    return source_id.in_(select(follows.c.source_id).where(_is_mine))


def count_own(db: Connection) -> int:
    """Those that the account chose: no stand-in, and no address that an employer has left."""
    chosen = select(func.count()).join_from(follows, sources, sources.c.id == follows.c.source_id)
    return db.execute(
        chosen.where(
            _is_mine,
            follows.c.stands_in_for.is_(None),
            sources.c.moved_to.is_(None),
            sources.c.source_type != SourceType.MANUAL,
        )
    ).scalar_one()


def add(db: Connection, source_id: int, **values: object) -> None:
    db.execute(upsert(follows).values(source_id=source_id, **values).on_conflict_do_nothing())


def note(db: Connection, source_id: int, **values: object) -> None:
    db.execute(update(follows).filter_by(source_id=source_id).where(_is_mine).values(values))


def drop(db: Connection, source_id: int) -> None:
    db.execute(delete(follows).filter_by(source_id=source_id).where(_is_mine))


def forget_log(db: Connection, source_id: int) -> None:
    db.execute(delete(source_log).filter_by(source_id=source_id, account_id=acting.account_id()))


def manual_id(db: Connection) -> int:
    """The source of the postings that the acting account adds by hand."""
    source_id = source_store.manual_id(db, "" if acting.is_owner() else str(acting.account_id()))
    add(db, source_id)
    return source_id


def keep_label(db: Connection, source: JobSource) -> None:
    """The source's own label is about to change, which is for the acting account alone."""
    others = update(follows).filter_by(source_id=source.id, label=None).where(~_is_mine)
    db.execute(others.values(label=source.label))


def freeze_paused(db: Connection, source_id: int) -> None:
    """It is collected for someone else. Those who have paused it see no further postings."""
    paused = update(follows).filter_by(source_id=source_id, last_posting_id=None)
    newest = select(func.coalesce(func.max(postings.c.id), 0)).scalar_subquery()
    db.execute(paused.where(follows.c.paused_at.is_not(None)).values(last_posting_id=newest))


def begin_baseline(db: Connection, source_id: int) -> None:
    db.execute(insert(follow_gaps).values(source_id=source_id, is_baseline=True, after_event_id=0))


def begin_pause(db: Connection, source_id: int, now: datetime) -> None:
    """One that has only just ended, and whose news has not been sent, goes on instead."""
    gap = follow_gaps.c
    unheard = delete(follow_gaps).filter_by(source_id=source_id, is_baseline=False, is_heard=False)
    unheard = unheard.where(_is_my_gap, gap.ended_at > now - timedelta(days=1))
    after = min(db.scalars(unheard.returning(gap.after_event_id)), default=_last_event_id)
    db.execute(
        insert(follow_gaps).values(source_id=source_id, is_baseline=False, after_event_id=after)
    )


def note_heard(db: Connection, event_id: int) -> None:
    passed = update(follow_gaps).where(_is_my_gap, follow_gaps.c.until_event_id <= event_id)
    db.execute(passed.filter_by(is_heard=False).values(is_heard=True))


def end_pause(db: Connection, source_id: int, now: datetime) -> None:
    """One in which nothing happened to the source leaves no gap."""
    gap = follow_gaps.c
    is_it = _is_my_gap & (gap.source_id == source_id) & ~gap.is_baseline & gap.ended_at.is_(None)
    had_news = exists().where(events.c.source_id == source_id, events.c.id > gap.after_event_id)
    db.execute(delete(follow_gaps).where(is_it, ~had_news))
    db.execute(update(follow_gaps).where(is_it).values(until_event_id=_new_event_id, ended_at=now))


def end_baselines(db: Connection, now: datetime) -> None:
    """A source that nobody had collected must be read again first: its backlog is no news."""
    is_fresh = sources.c.last_success_at >= config.start_of(now.date())
    gap = follow_gaps.c
    is_read = select(sources.c.id).where(sources.c.unwatched_since.is_(None) | is_fresh)
    due = update(follow_gaps).where(
        gap.is_baseline, gap.ended_at.is_(None), gap.source_id.in_(is_read)
    )
    db.execute(due.values(until_event_id=_new_event_id, ended_at=now))


def hear_since(db: Connection, source_id: int, moment: datetime) -> None:
    """The part of a baseline that came after that moment becomes a pause, whose events are news."""
    gap = follow_gaps.c
    heard = db.scalar(select(func.max(events.c.id)).where(events.c.at <= moment)) or 0
    is_it = _is_my_gap & (gap.source_id == source_id) & gap.is_baseline & gap.ended_at.is_not(None)
    shortened = update(follow_gaps).where(is_it).values(is_baseline=False, after_event_id=heard)
    if db.scalar(shortened.returning(gap.id)):
        earlier = {"after_event_id": 0, "until_event_id": heard + 1, "ended_at": moment}
        db.execute(insert(follow_gaps).values(source_id=source_id, is_baseline=True, **earlier))


def inherit_gaps(db: Connection, old_id: int, new_id: int) -> None:
    """The old source's postings will bring their events along."""
    kept = follow_gaps.c[
        "account_id", "is_baseline", "after_event_id", "until_event_id", "ended_at"
    ]
    old = select(*kept, literal(new_id)).where(_is_my_gap, follow_gaps.c.source_id == old_id)
    db.execute(insert(follow_gaps).from_select([*kept.keys(), "source_id"], old))


def complete_move(db: Connection, new_id: int) -> None:
    db.execute(update(follows).filter_by(source_id=new_id).values(moving_from=None))


def gaps(db: Connection) -> list[Gap]:
    rows = db.execute(select(*follow_gaps.c[*Gap._fields]).where(_is_my_gap))
    return list(map(Gap._make, rows))


def stored(db: Connection) -> dict[Key, tuple[int, str]]:
    """Each source's id and label."""
    columns = sources.c["id", "label", *IDENTITY]
    rows = db.execute(select(*columns).order_by(sources.c.id.desc())).mappings()
    return {identity_key(row): (row["id"], row["label"]) for row in rows}


@view.own
def added_because(db: Connection, detail: str) -> set[int]:
    return set(db.scalars(select(source_log.c.source_id).filter_by(action="added", detail=detail)))


@view.own
def disabled_ids(db: Connection) -> set[int]:
    return set(db.scalars(posting_store.disabled_sources))


def add_all(db: Connection, new: Sequence[Mapping[str, Any]], now: datetime) -> list[JobSource]:
    """Store, follow, log and enqueue sources that do not exist yet."""
    is_new = sources.c.id > db.scalar(select(func.coalesce(func.max(sources.c.id), 0)))
    columns = (*IDENTITY, *_DETAILS)
    rows = (tuple(each.get(name, "") for name in columns) for each in new)
    database.copy_rows(db, sources.name, columns, rows)
    followed = select(*sources.c["id", "disabled_at"]).where(is_new)
    db.execute(insert(follows).from_select(("source_id", "paused_at"), followed))
    added = select(sources.c.id, literal(now, Moment), literal("added"), literal("imported"), ME)
    logged = ("source_id", "at", "action", "detail", "account_id")
    db.execute(insert(source_log).from_select(logged, added.where(is_new)))
    created = source_store.find(db, is_new)
    queue.enqueue(db, [source for source in created if source.is_active()], now)
    return created
