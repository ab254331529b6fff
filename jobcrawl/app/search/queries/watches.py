"""Watches, and the record of what each has matched.

Callers that write are the writer, or have taken their turn to tell: see `locks`.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    true,
    update,
)

from jobcrawl import config
from jobcrawl.app.search.queries.matcher import Condition, Matcher
from jobcrawl.app.search.rules.criteria import Criteria, Watch, read_criteria
from jobcrawl.app.search.rules.filters import FILTER, Takes
from jobcrawl.app.search.tables import SEARCHED, watch_criteria, watch_matches, watches
from jobcrawl.domain.postings.posting import EventType
from jobcrawl.store.database import copy_rows
from jobcrawl.store.postings import Change
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import events, postings
from jobcrawl.store.tables.sources import sources

BATCH = 500
# Time alone changes what is due and what is recent, so those are judged when they are asked about.
_TIMED = ("deadline", "max_age")
_match = watch_matches.c
_newest_posting = select(func.max(postings.c.id)).scalar_subquery()
_is_unread = watches.c.unread_up_to.is_not(None)


def load(db: Connection, *conditions: Condition) -> list[Watch]:
    criteria: dict[int, Criteria] = defaultdict(Criteria)
    for watch_id, name, values in db.execute(select(watch_criteria)):
        criteria[watch_id][name] = _from_texts(name, values)
    named = {each["source_id"] for each in criteria.values()} - {None}
    removed = named and named - set(db.scalars(select(sources.c.id)))
    return [
        Watch(
            row.id,
            row.name,
            criteria[row.id],
            row.added_at,
            criteria[row.id]["source_id"] in removed,
        )
        for row in db.execute(select(watches).where(*conditions).order_by(watches.c.id))
    ]


def save(db: Connection, watch_id: int | None, name: str, criteria: Criteria, now: datetime) -> int:
    """Add or replace a watch. Its matches among the stored postings are left to `read_further`."""
    statement = (
        update(watches).filter_by(id=watch_id) if watch_id else insert(watches).values(added_at=now)
    )
    saved = statement.values(name=name, unread_up_to=_newest_posting).returning(watches.c.id)
    saved_id: int = db.execute(saved).scalar_one()
    db.execute(delete(watch_criteria).filter_by(watch_id=saved_id))
    rows = (
        (saved_id, key, value if FILTER[key].is_list else [str(value)])
        for key, value in criteria.items()
        if value != FILTER[key].default
    )
    copy_rows(db, watch_criteria.name, watch_criteria.c.keys(), rows)
    return saved_id


def remove(db: Connection, watch_id: int) -> None:
    """Its matches stay where they are news, or the only sign that a posting has met a watch."""
    other, needless = watch_matches.alias(), delete(watch_matches).where(_match.change.is_(None))
    has_other = exists().where(other.c.posting_id == _match.posting_id, other.c.id != _match.id)
    db.execute(needless.where(_match.watch_id == watch_id, has_other))
    db.execute(delete(watches).filter_by(id=watch_id))
    if not load(db):
        db.execute(needless)


def move_to_source(db: Connection, old_id: int, new_id: int) -> None:
    is_theirs = watch_criteria.c["values"] == [str(old_id)]
    theirs = update(watch_criteria).filter_by(filter="source_id").where(is_theirs)
    db.execute(theirs.values(values=[str(new_id)]))


def matching(
    db: Connection, posting_id: ColumnElement[int] = postings.c.id, watch_id: int | None = None
) -> Condition:
    """That posting meets that watch or, with none named, the user's watches."""
    asked = [w for w in load(db) if (w.id == watch_id if watch_id else not w.is_idle)]
    if not (asked or watch_id):
        return true()
    rows = SEARCHED.subquery()
    matcher, is_met = Matcher(db, config.now(), rows), []
    for watch in asked:
        is_met.append(_match.watch_id == watch.id)
        if timed := read_criteria(Criteria(**{name: watch.criteria[name] for name in _TIMED})):
            is_timely = exists().where(rows.c.id == _match.posting_id, matcher.all_of(timed))
            is_met[-1] &= is_timely.correlate(watch_matches)
    return posting_id.in_(select(_match.posting_id).where(_match.holds, or_(False, *is_met)))


def first_matched(change: Change, after_id: int) -> Condition:
    """On `postings`: since that match, such a change has made it meet its first watch."""
    firsts = select(_match.posting_id).where(_match.id > after_id, _match.change == change)
    return postings.c.id.in_(firsts)


def last_ids(db: Connection, at: datetime | None = None) -> tuple[int, int]:
    """Of the matches and of the watches, as they stood at that moment or stand now."""

    def last(number: ColumnElement[int], made_at: ColumnElement[datetime]) -> int:
        is_older = (made_at > at).is_not(True) if at else true()
        return db.scalar(select(func.max(number)).where(is_older)) or 0

    return last(_match.id, _match.first_at), last(watches.c.id, watches.c.added_at)


def rematch(db: Connection, changes: Mapping[int, Change | None], now: datetime) -> None:
    """By posting id, what may have altered its matches. With None, a new match is no news."""
    posting_ids = sorted(changes)
    if judges := posting_ids and load(db):
        for start in range(0, len(posting_ids), BATCH):
            _judge(db, judges, posting_ids[start : start + BATCH], changes, now)


def read_again(db: Connection) -> None:
    """As if every watch had just been saved."""
    db.execute(update(watches).values(unread_up_to=_newest_posting))


def have_unread(db: Connection) -> bool:
    return bool(db.scalar(select(exists().where(_is_unread))))


def read_further(db: Connection, now: datetime) -> None:
    """One batch of the stored postings, for each watch that was just saved."""
    for watch in load(db, _is_unread):
        up_to = db.scalar(select(watches.c.unread_up_to).filter_by(id=watch.id))
        unread = select(postings.c.id).where(postings.c.id <= up_to).order_by(postings.c.id.desc())
        posting_ids = db.scalars(unread.limit(BATCH)).all()
        _judge(db, [watch], posting_ids, {}, now)
        rest = posting_ids[-1] - 1 if len(posting_ids) == BATCH else None
        db.execute(update(watches).filter_by(id=watch.id).values(unread_up_to=rest))


def _judge(
    db: Connection,
    judges: Sequence[Watch],
    posting_ids: Sequence[int],
    changes: Mapping[int, Change | None],
    now: datetime,
) -> None:
    matcher, timeless = Matcher(db, now, ids=posting_ids), dict.fromkeys(_TIMED)
    met = {
        (watch.id, posting_id)
        for watch in judges
        for posting_id in matcher.those_meeting(
            read_criteria(watch.criteria.but(**timeless)), posting_ids
        )
    }
    known = db.execute(select(watch_matches).where(is_among(_match.posting_id, posting_ids))).all()
    judged = {watch.id for watch in judges}
    if turned := [
        row.id
        for row in known
        if row.watch_id in judged and row.holds != ((row.watch_id, row.posting_id) in met)
    ]:
        db.execute(
            update(watch_matches).where(is_among(_match.id, turned)).values(holds=~_match.holds)
        )
    new = sorted(met - {(row.watch_id, row.posting_id) for row in known})
    first_time = {posting_id for _, posting_id in new} - {row.posting_id for row in known}
    told = _worth_telling(db, first_time, changes)
    rows = ((*pair, True, now, told.get(pair[1])) for pair in new)
    copy_rows(
        db, watch_matches.name, ("watch_id", "posting_id", "holds", "first_at", "change"), rows
    )


def _worth_telling(
    db: Connection, posting_ids: Collection[int], changes: Mapping[int, Change | None]
) -> dict[int, Change | None]:
    """Those of a baseline are left out until they change: their bodies are only catching up."""
    copy = postings.alias()
    with_news = select(postings.c.id).where(
        is_among(postings.c.id, posting_ids),
        copy.c.job_id == postings.c.job_id,
        events.c.posting_id == copy.c.id,
        ~events.c.baseline,
        events.c.type.in_([EventType.DISCOVERED, EventType.CHANGED, EventType.REOPENED]),
    )
    by_rule = (each for each in posting_ids if changes.get(each) is Change.RULE)
    return {each: changes.get(each) for each in (*by_rule, *db.scalars(with_news))}


def _from_texts(name: str, values: list[str]) -> Any:
    match FILTER[name].takes:
        case Takes.NUMBER:
            return int(values[0])
        case Takes.SWITCH:
            return values[0] == str(True)
        case Takes.ONE:
            return values[0]
    return values
