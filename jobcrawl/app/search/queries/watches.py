"""Watches, and the table of their matches.

Callers that write are the writer, or have taken their turn to tell: see `locks`.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Text,
    cast,
    delete,
    exists,
    false,
    func,
    insert,
    or_,
    select,
    tuple_,
    update,
)

from jobcrawl import config
from jobcrawl.app.search.queries.matcher import Matcher, is_due, is_within_age
from jobcrawl.app.search.rules.clauses import read_criteria
from jobcrawl.app.search.rules.criteria import FIELDS, Criteria, Due, Watch
from jobcrawl.app.search.tables import (
    late_matches,
    rule_matches,
    watch_checks,
    watch_matches,
    watch_queue,
    watches,
)
from jobcrawl.domain.facts.derivation import OBSERVED_COLUMNS
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.postings.posting import EventType
from jobcrawl.store import aliases, locks
from jobcrawl.store.database import copy_rows
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import events, postings
from jobcrawl.store.tables.sources import sources

BATCH = 500
is_idle = watches.c.source_id.is_not(None) & ~exists().where(
    sources.c.id == watches.c.source_id
).correlate(watches)
"""Its source was removed. It can match nothing, and so must not silence the digest."""

# It holds no fact, so it tells a posting that was edited from one that a rule reads differently.
_FINGERPRINT = func.md5(cast(tuple_(*postings.c["company", *OBSERVED_COLUMNS]), Text))


class _Verdict(NamedTuple):
    posting_id: int
    fingerprint: str
    watch_ids: list[int]
    had_matched: bool | None
    """None for a posting that no watch has read before."""
    is_altered: bool


def load(db: Connection, *conditions: ColumnElement[bool]) -> list[Watch]:
    rows = db.execute(select(watches).where(*conditions).order_by(watches.c.id)).mappings()
    return [
        Watch(row["id"], row["name"], Criteria(**{name: row[name] for name in FIELDS}))
        for row in rows
    ]


def matching(watch_id: int | None = None) -> ColumnElement[bool]:
    """A condition on `postings`: it meets that watch or, with none named, the user's watches."""
    # Time alone changes what is due and what is recent, so those are not in the table of matches.
    now = config.now()
    is_timely = or_(
        watches.c.deadline.is_(None), *((watches.c.deadline == d) & is_due(d, now) for d in Due)
    )
    matched = exists().where(
        watch_matches.c.posting_id == postings.c.id,
        watch_matches.c.watch_id == watches.c.id,
        is_timely,
        watches.c.max_age.is_(None) | is_within_age(watches.c.max_age, now),
    )
    if watch_id is None:
        return ~exists().select_from(watches).where(~is_idle) | matched.correlate(postings)
    return matched.where(watch_matches.c.watch_id == watch_id).correlate(postings)


def save(
    db: Connection, watch_id: int | None, name: str, criteria: Criteria, now: datetime
) -> Watch:
    """Add or replace a watch. Its matches among the stored postings are left to `catch_up`."""
    refresh(db, now)
    newest = select(func.max(postings.c.id)).scalar_subquery()
    values = {"name": name, "unread_up_to": newest, **asdict(criteria)}
    statement = (
        insert(watches).values(added_at=now)
        if watch_id is None
        else update(watches).where(watches.c.id == watch_id)
    )
    saved_id = db.execute(statement.values(values).returning(watches.c.id)).scalar_one()
    return Watch(saved_id, name, criteria)


def read_again(db: Connection, now: datetime) -> None:
    """As if every watch had just been saved."""
    refresh(db, now)
    db.execute(
        update(watches).values(unread_up_to=select(func.max(postings.c.id)).scalar_subquery())
    )


def catch_up(db: Connection, now: datetime) -> None:
    """Find the matches of watches that were just saved, none of which is news.

    `db` has no transaction begun. Each batch is one, so a crawl waits for one batch at most, and
    what a killed process leaves undone the next integrate finishes.
    """
    is_behind = watches.c.unread_up_to.is_not(None)
    while True:
        with db.begin():
            if not db.scalar(select(exists().where(is_behind))):
                return
            locks.become_writer(db)
            # First, or an edit that is waiting to be matched would lose its news.
            refresh(db, now)
            for watch in load(db, is_behind):
                _read_further(db, watch, now)


def remove(db: Connection, watch_id: int) -> None:
    db.execute(delete(watches).where(watches.c.id == watch_id))
    if not load(db):
        db.execute(delete(watch_checks))


def refresh(db: Connection, now: datetime) -> None:
    """Match the postings that have been written since the last time, and read no others."""
    queued = set(db.scalars(delete(watch_queue).returning(watch_queue.c.posting_id)))
    rematch(db, sorted(queued), now)


def rematch(db: Connection, posting_ids: Sequence[int], now: datetime) -> None:
    """For postings with new text or new facts. A match is news only if the text has changed."""
    for verdicts in _judge(db, load(db) if posting_ids else [], posting_ids, now):
        _replace(db, verdicts)
        first = [each for each in verdicts if each.watch_ids and each.had_matched is False]
        _note_late_matches(db, [each.posting_id for each in first if each.is_altered], now)
        by_rule = [(each.posting_id, now) for each in first if not each.is_altered]
        copy_rows(db, rule_matches.name, ("posting_id", "at"), by_rule)


def rematch_companies(db: Connection, company_keys: Collection[str], now: datetime) -> None:
    """For companies whose aliases have changed. As with an edited watch, no match is news."""
    refresh(db, now)
    if everything := load(db):
        known_as = aliases.in_force(db)
        keys = set(company_keys).union(*(known_as.get(key, ()) for key in company_keys))
        companies = db.scalars(select(postings.c.company).distinct())
        names = [name for name in companies if company_key(name) in keys]
        theirs = select(postings.c.id).where(is_among(postings.c.company, names))
        for verdicts in _judge(db, everything, db.scalars(theirs).all(), now):
            _replace(db, verdicts)


def _read_further(db: Connection, watch: Watch, now: datetime) -> None:
    this_watch = watches.c.id == watch.id
    up_to = db.scalar(select(watches.c.unread_up_to).where(this_watch))
    unread = select(postings.c.id).where(postings.c.id <= up_to).order_by(postings.c.id.desc())
    posting_ids = db.scalars(unread.limit(BATCH)).all()
    for verdicts in _judge(db, [watch], posting_ids, now):
        _replace(db, verdicts, watch_matches.c.watch_id == watch.id)
    rest = posting_ids[-1] - 1 if len(posting_ids) == BATCH else None
    db.execute(update(watches).where(this_watch).values(unread_up_to=rest))


def _judge(
    db: Connection, judges: Sequence[Watch], posting_ids: Sequence[int], now: datetime
) -> Iterator[list[_Verdict]]:
    readings = [
        read_criteria(replace(each.criteria, deadline=None, max_age=None)) for each in judges
    ]
    checked = watch_checks.c["fingerprint", "has_matched"]
    for start in range(0, len(posting_ids) if judges else 0, BATCH):
        batch_ids = posting_ids[start : start + BATCH]
        batch = is_among(postings.c.id, batch_ids)
        matcher = Matcher(db, now, batch)
        meeting = [set(matcher.those_meeting(each, batch_ids)) for each in readings]
        query = select(postings.c.id, _FINGERPRINT, *checked)
        rows = db.execute(query.outerjoin_from(postings, watch_checks).where(batch))
        verdicts = []
        for posting_id, fingerprint, as_checked, had_matched in rows:
            met = [each.id for each, ids in zip(judges, meeting, strict=True) if posting_id in ids]
            is_altered = fingerprint != as_checked
            verdicts.append(_Verdict(posting_id, fingerprint, met, had_matched, is_altered))
        yield verdicts


def _replace(db: Connection, verdicts: Sequence[_Verdict], *only: ColumnElement[bool]) -> None:
    judged = is_among(watch_matches.c.posting_id, [each.posting_id for each in verdicts])
    db.execute(delete(watch_matches).where(judged, *only))
    matches = ((watch_id, each.posting_id) for each in verdicts for watch_id in each.watch_ids)
    copy_rows(db, watch_matches.name, ("watch_id", "posting_id"), matches)
    due = [v for v in verdicts if v.is_altered or (v.watch_ids and not v.had_matched)]
    outdated = [each.posting_id for each in due if each.had_matched is not None]
    db.execute(delete(watch_checks).where(is_among(watch_checks.c.posting_id, outdated)))
    checks = (
        (each.posting_id, each.fingerprint, bool(each.had_matched or each.watch_ids))
        for each in due
    )
    copy_rows(db, watch_checks.name, ("posting_id", "fingerprint", "has_matched"), checks)


def _note_late_matches(db: Connection, posting_ids: Sequence[int], now: datetime) -> None:
    """Those of a baseline are left out until they change: their bodies are only catching up."""
    has_news = exists().where(
        events.c.posting_id == postings.c.id,
        events.c.baseline == false(),
        events.c.type.in_([EventType.DISCOVERED, EventType.CHANGED, EventType.REOPENED]),
    )
    late = db.scalars(select(postings.c.id).where(is_among(postings.c.id, posting_ids), has_news))
    copy_rows(db, late_matches.name, ("posting_id", "at"), [(each, now) for each in late])
