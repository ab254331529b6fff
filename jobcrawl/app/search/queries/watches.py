"""The acting account's watches, and the record of what each has matched.

Callers that write are the writer, or have taken their turn to tell: see `locks`.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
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
from jobcrawl.app import acting
from jobcrawl.app.accounts import view
from jobcrawl.app.accounts.tables import ME
from jobcrawl.app.search.queries.matcher import Condition, Matcher
from jobcrawl.app.search.rules.criteria import Criteria, Watch, read_criteria
from jobcrawl.app.search.rules.filters import FILTER, Takes
from jobcrawl.app.search.tables import SEARCHED, unjudged, watch_criteria, watch_matches, watches
from jobcrawl.domain.postings.posting import EventType
from jobcrawl.store.database import copy_rows
from jobcrawl.store.postings import Change, gravest
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import events, postings
from jobcrawl.store.tables.sources import sources

BATCH = 1_000
_IDS_READ_AT_ONCE = 20_000
# Time alone changes what is due and what is recent, so those are judged when they are asked about.
_TIMED = ("deadline", "max_age")
_match = watch_matches.c
_newest_posting = select(func.max(postings.c.id)).scalar_subquery()
_newest_change = select(func.coalesce(func.max(unjudged.c.id), 0)).scalar_subquery()
_is_mine, _is_my_match = watches.c.account_id == ME, _match.account_id == ME
_is_behind = watches.c.judged_up_to < _newest_change
_is_unread = watches.c.unread_up_to.is_not(None)


def load(db: Connection, *conditions: Condition) -> list[Watch]:
    criteria: dict[int, Criteria] = defaultdict(Criteria)
    for watch_id, name, values in db.execute(select(watch_criteria).join(watches).where(_is_mine)):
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
        for row in db.execute(select(watches).where(_is_mine, *conditions).order_by(watches.c.id))
    ]


def save(db: Connection, watch_id: int | None, name: str, criteria: Criteria, now: datetime) -> int:
    """Add or replace a watch. Its matches among the stored postings are left to `read_further`."""
    statement = (
        update(watches).filter_by(id=watch_id) if watch_id else insert(watches).values(added_at=now)
    )
    places = {"unread_up_to": _newest_posting, "judged_up_to": _newest_change}
    saved = statement.values(name=name, **places).returning(watches.c.id)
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
    other = watch_matches.alias().c
    needless = delete(watch_matches).where(_is_my_match, _match.change.is_(None))
    has_other = exists().where(
        other.posting_id == _match.posting_id, other.account_id == ME, other.id != _match.id
    )
    db.execute(needless.where(_match.watch_id == watch_id, has_other))
    db.execute(delete(watches).filter_by(id=watch_id))
    if not load(db):
        db.execute(needless)


def move_to_source(db: Connection, old_id: int, new_id: int, *, only_own: bool = False) -> None:
    is_theirs = watch_criteria.c["values"] == [str(old_id)]
    theirs = update(watch_criteria).filter_by(filter="source_id").where(is_theirs)
    if only_own:
        theirs = theirs.where(watch_criteria.c.watch_id.in_(select(watches.c.id).where(_is_mine)))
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


def closeness(db: Connection, job_ids: Sequence[int], now: datetime) -> Counter[int]:
    """By job id: a point for each watch that it meets, and another if that needs no description."""
    points: Counter[int] = Counter()
    theirs = select(*postings.c["id", "job_id"]).where(is_among(postings.c.job_id, job_ids))
    for watch in load(db) if job_ids else ():
        met = select(_match.posting_id).where(_match.watch_id == watch.id, _match.holds)
        rows = db.execute(theirs.where(postings.c.id.in_(met)))
        if job_of := {row.id: row.job_id for row in rows}:
            ids, clauses = list(job_of), read_criteria(watch.criteria.but(descriptions=False))
            plainly = Matcher(db, now, ids=ids).those_meeting(clauses, ids)
            points.update([*set(job_of.values()), *{job_of[each] for each in plainly}])
    return points


def first_matched(change: Change, after_id: int) -> Condition:
    """On `postings`: since that match, such a change has made it meet its first watch."""
    since = select(_match.posting_id).where(_is_my_match, _match.id > after_id)
    return postings.c.id.in_(since.where(_match.change == change))


def last_ids(db: Connection, at: datetime | None = None) -> tuple[int, int]:
    """Of the matches and of the watches, as they stood at that moment or stand now."""

    def last(table: Table, made_at: ColumnElement[datetime]) -> int:
        is_older = (made_at > at).is_not(True) if at else true()
        return (
            db.scalar(select(func.max(table.c.id)).where(table.c.account_id == ME, is_older)) or 0
        )

    return last(watch_matches, _match.first_at), last(watches, watches.c.added_at)


def rematch(db: Connection, changes: Mapping[int, Change | None], now: datetime) -> None:
    """By posting id, what may have altered its matches. With None, a new match is no news.

    The acting account's watches are judged now. Others' wait for `work_further`, so that
    a crawl never waits for them all.
    """
    if changes and db.scalar(select(exists().select_from(watches))):
        copy_rows(db, unjudged.name, ("posting_id", "change"), sorted(changes.items()))
    while db.scalar(select(exists().where(_is_mine, _is_behind))):
        _judge_changes(db, now)


@view.own
def take_in(db: Connection, source_id: int, now: datetime) -> None:
    """The source's postings have only now come into the account's view. No match is news."""
    if judges := load(db):
        posting_ids = db.scalars(select(postings.c.id).filter_by(source_id=source_id)).all()
        for start in range(0, len(posting_ids), BATCH):
            _judge(db, judges, posting_ids[start : start + BATCH], {}, now)


def read_again(db: Connection) -> None:
    """As if every account's watches had just been saved."""
    db.execute(update(watches).values(unread_up_to=_newest_posting))


def accounts_with_work(db: Connection) -> Sequence[int]:
    query = select(watches.c.account_id).where(_is_behind | _is_unread).distinct()
    return db.scalars(query.order_by(watches.c.account_id)).all()


def work_further(db: Connection, now: datetime) -> bool:
    """One batch for the acting account. False when none was left."""
    if db.scalar(select(exists().where(_is_mine, _is_behind))):
        _judge_changes(db, now)
        return True
    return _read_stored(db, now)


@view.own
def _judge_changes(db: Connection, now: datetime) -> None:
    done = db.scalar(select(func.min(watches.c.judged_up_to)).where(_is_mine))
    waiting = select(unjudged).where(unjudged.c.id > done)
    seen = waiting.join(postings, postings.c.id == unjudged.c.posting_id)
    batch = db.execute(seen.order_by(unjudged.c.id).limit(BATCH)).all()
    if posting_ids := sorted({row.posting_id for row in batch}):
        # Each is judged as it stands now, so by the gravest of all that has happened to it.
        theirs = waiting.where(is_among(unjudged.c.posting_id, posting_ids))
        changes = db.execute(theirs.with_only_columns(*unjudged.c["posting_id", "change"]))
        _judge(db, load(db), posting_ids, gravest(changes), now)
    reached = batch[-1].id if len(batch) == BATCH else _newest_change
    db.execute(update(watches).where(_is_mine).values(judged_up_to=reached))
    slowest = select(func.min(watches.c.judged_up_to)).scalar_subquery()
    db.execute(delete(unjudged).where(unjudged.c.id <= slowest))


@view.own
def _read_stored(db: Connection, now: datetime) -> bool:
    """For the watches that were just saved."""
    up_to = db.scalar(select(func.max(watches.c.unread_up_to)).where(_is_mine))
    if up_to is None:
        return False
    furthest = watches.c.unread_up_to == up_to
    rest = max(up_to - _IDS_READ_AT_ONCE, 0)
    _judge(db, load(db, furthest), range(rest + 1, up_to + 1), {}, now)
    db.execute(update(watches).where(_is_mine, furthest).values(unread_up_to=rest or None))
    return True


def _judge(
    db: Connection,
    judges: Sequence[Watch],
    posting_ids: Sequence[int],
    changes: Mapping[int, Change | None],
    now: datetime,
) -> None:
    # To gather the names of many postings takes longer than to judge all that are known.
    matcher = Matcher(db, now, ids=posting_ids if len(posting_ids) <= BATCH else None)
    timeless = dict.fromkeys(_TIMED)
    met = {
        (watch.id, posting_id)
        for watch in judges
        for posting_id in matcher.those_meeting(
            read_criteria(watch.criteria.but(**timeless)), posting_ids
        )
    }
    judged = {watch.id for watch in judges}
    theirs = select(watch_matches).where(_is_my_match, is_among(_match.posting_id, posting_ids))
    # Other watches' matches only show whether a change has made a posting's first.
    known = db.execute(theirs if changes else theirs.where(is_among(_match.watch_id, judged))).all()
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
    told = _worth_telling(db, first_time & changes.keys(), changes)
    account_id, at = acting.account_id(), now.isoformat()
    rows = ((account_id, *pair, True, at, told.get(pair[1])) for pair in new)
    columns = ("account_id", "watch_id", "posting_id", "holds", "first_at", "change")
    copy_rows(db, watch_matches.name, columns, rows)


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
