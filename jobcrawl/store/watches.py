"""Watches, and the table of their matches. Callers that write are the writer."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, fields
from datetime import datetime
from typing import Any, NamedTuple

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
    select,
    tuple_,
    update,
)

from jobcrawl import employers
from jobcrawl.domain.alerts.watch import Candidate, Criteria, Watch
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.postings.events import EventType
from jobcrawl.domain.postings.facts import OBSERVED_COLUMNS
from jobcrawl.store import aliases
from jobcrawl.store.database import copy_rows
from jobcrawl.store.tables.alerts import (
    late_matches,
    rule_matches,
    watch_checks,
    watch_matches,
    watches,
)
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import events, posting_bodies, posting_tags, postings

_BATCH = 2_000
_CRITERIA = tuple(each.name for each in fields(Criteria))
_READ = postings.c[
    "title", "company", "location", "places", "career_min", "career_max", "arrangement"
]
# Comparing this finds the postings to read again, whichever code changed them. It holds no fact,
# so it also tells a posting that was edited from one that a rule now reads differently.
_FINGERPRINT = func.md5(cast(tuple_(*postings.c["company", *OBSERVED_COLUMNS]), Text))


class _Verdict(NamedTuple):
    posting_id: int
    fingerprint: str
    watch_ids: list[int]
    had_matched: bool | None
    """None for a posting that no watch has read before."""
    is_altered: bool


def load(db: Connection) -> list[Watch]:
    rows = db.execute(select(watches).order_by(watches.c.id)).mappings()
    return [
        Watch(row["id"], row["name"], Criteria(**{name: row[name] for name in _CRITERIA}))
        for row in rows
    ]


def matching(watch_id: int | None = None) -> ColumnElement[bool]:
    """A condition on `postings`: it meets that watch or, with none named, the user's watches."""
    matched = exists().where(watch_matches.c.posting_id == postings.c.id).correlate(postings)
    if watch_id is None:
        return ~exists().select_from(watches) | matched
    return matched.where(watch_matches.c.watch_id == watch_id)


def save(
    db: Connection, watch_id: int | None, name: str, criteria: Criteria, now: datetime
) -> Watch:
    """Add or replace a watch and find its matches, none of which is news."""
    refresh(db, now)
    values = {"name": name, **asdict(criteria)}
    statement = (
        insert(watches) if watch_id is None else update(watches).where(watches.c.id == watch_id)
    )
    saved_id = db.execute(statement.values(values).returning(watches.c.id)).scalar_one()
    watch = Watch(saved_id, name, criteria)
    db.execute(delete(watch_matches).where(watch_matches.c.watch_id == watch.id))
    for verdicts in _judge(db, [watch], list(db.scalars(select(postings.c.id)))):
        _record(db, verdicts)
    return watch


def remove(db: Connection, watch_id: int) -> None:
    db.execute(delete(watches).where(watches.c.id == watch_id))
    if not load(db):
        db.execute(delete(watch_checks))


def refresh(db: Connection, now: datetime) -> None:
    """Match the postings that are new or altered. With no watch this reads no posting."""
    if not (everything := load(db)):
        return
    altered = (
        select(postings.c.id)
        .outerjoin(watch_checks)
        .where(watch_checks.c.fingerprint.is_distinct_from(_FINGERPRINT))
    )
    _match(db, everything, list(db.scalars(altered)), now)


def rematch(db: Connection, posting_ids: Sequence[int], now: datetime) -> None:
    """For postings whose facts were derived again. A match is news only if the text has changed."""
    if everything := load(db):
        _match(db, everything, posting_ids, now)


def rematch_companies(db: Connection, company_keys: Collection[str], now: datetime) -> None:
    """For companies whose aliases have changed. As with an edited watch, no match is news."""
    refresh(db, now)
    everything = load(db)
    if any(each.criteria.companies for each in everything):
        companies = db.scalars(select(postings.c.company).distinct())
        names = [name for name in companies if company_key(name) in company_keys]
        theirs = select(postings.c.id).where(is_among(postings.c.company, names))
        for verdicts in _judge(db, everything, list(db.scalars(theirs))):
            _replace(db, verdicts)


def _match(
    db: Connection, judges: Sequence[Watch], posting_ids: Sequence[int], now: datetime
) -> None:
    for verdicts in _judge(db, judges, posting_ids):
        _replace(db, verdicts)
        first = [each for each in verdicts if each.watch_ids and each.had_matched is False]
        _note_late_matches(db, [each.posting_id for each in first if each.is_altered], now)
        by_rule = [(each.posting_id, now) for each in first if not each.is_altered]
        copy_rows(db, rule_matches.name, ("posting_id", "at"), by_rule)


def _judge(
    db: Connection, judges: Sequence[Watch], posting_ids: Sequence[int]
) -> Iterator[list[_Verdict]]:
    columns: list[ColumnElement[Any]] = [*_READ]
    if any(each.criteria.include or each.criteria.exclude for each in judges):
        tags = select(func.array_agg(posting_tags.c.raw))
        body = select(posting_bodies.c.body_text)
        columns += [
            tags.where(posting_tags.c.posting_id == postings.c.id).label("tags"),
            body.where(posting_bodies.c.posting_id == postings.c.id).label("body_text"),
        ]
    names = [column.name for column in columns]
    known_as = {company_key(name): company for company in aliases.names(db) for name in company}
    listed = employers.directory()
    checked = watch_checks.c["fingerprint", "has_matched"]
    query = select(postings.c.id, _FINGERPRINT, *checked, *columns)
    query = query.outerjoin_from(postings, watch_checks)
    for start in range(0, len(posting_ids), _BATCH):
        batch = query.where(is_among(postings.c.id, posting_ids[start : start + _BATCH]))
        verdicts = []
        for posting_id, fingerprint, as_checked, had_matched, *values in db.execute(batch).all():
            posting = Candidate(**dict(zip(names, values, strict=True)))
            posting.aliases = (
                *known_as.get(company_key(posting.company), ()),
                *listed.names_of(posting.company),
            )
            met = [watch.id for watch in judges if watch.criteria.matches(posting)]
            is_altered = fingerprint != as_checked
            verdicts.append(_Verdict(posting_id, fingerprint, met, had_matched, is_altered))
        yield verdicts


def _replace(db: Connection, verdicts: Sequence[_Verdict]) -> None:
    posting_ids = [each.posting_id for each in verdicts]
    db.execute(delete(watch_matches).where(is_among(watch_matches.c.posting_id, posting_ids)))
    _record(db, verdicts)


def _record(db: Connection, verdicts: Sequence[_Verdict]) -> None:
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
