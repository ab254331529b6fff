"""Deriving facts from staged or stored text. It makes no event and no revision."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from importlib.util import find_spec

from sqlalchemy import Connection, bindparam, exists, func, select, text, update
from sqlalchemy.dialects.postgresql import aggregate_order_by, insert

from jobcrawl import employers
from jobcrawl.app.accounts.tables import preferences
from jobcrawl.app.search.queries import watches
from jobcrawl.domain.facts import derivation
from jobcrawl.domain.facts.description import FindCues
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.store import locks
from jobcrawl.store.database import copy_rows
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import (
    events,
    posting_bodies,
    posting_tags,
    postings,
    staged_postings,
)
from jobcrawl.store.tables.runs import runs

logger = logging.getLogger(__name__)

BATCH = 500
_DIRECTORY = "directory_edition"

_DERIVED = (*derivation.LinkKeys._fields, *derivation.FACT_COLUMNS)
_CREATE = f"""
    CREATE TEMPORARY TABLE derived AS SELECT id, {", ".join(_DERIVED)} FROM postings WITH NO DATA
"""
_UPDATE = f"""
    UPDATE postings p
    SET {", ".join(f"{name} = d.{name}" for name in _DERIVED)},
        link_pending = p.link_pending
            OR (p.dedup_key, p.stem_key, p.places, p.career_min, p.career_max)
            IS DISTINCT FROM (d.dedup_key, d.stem_key, d.places, d.career_min, d.career_max)
    FROM derived d WHERE p.id = d.id AND p.id = ANY (:ids)
"""

# In the order in which a crawl gives them, whatever the database's language.
_tags = aggregate_order_by(posting_tags.c.raw, posting_tags.c.normalised.collate("C"))
_body_edited_at = select(func.max(events.c.at)).where(
    events.c.posting_id == postings.c.id, events.c.fields.any_() == "body"
)
_TEXTS = (
    select(
        postings,
        select(func.array_agg(_tags))
        .where(posting_tags.c.posting_id == postings.c.id)
        .label("tags"),
        posting_bodies.c.body_text,
        func.coalesce(
            postings.c.body_read_at, _body_edited_at.scalar_subquery(), postings.c.first_seen_at
        ).label("read_at"),
    )
    .outerjoin_from(postings, posting_bodies)
    .subquery()
)
_STAGED_TEXTS = (
    select(
        staged_postings.c.source_job_id,
        func.coalesce(staged_postings.c.detail_read_at, runs.c.started_at),
        *staged_postings.c[*derivation.Observed._fields],
    )
    .join(runs, runs.c.id == staged_postings.c.run_id)
    .where(runs.c.id == bindparam("run_id"), staged_postings.c.facts_version < derivation.VERSION)
    .execution_options(yield_per=BATCH)
)


def is_behind(db: Connection) -> bool:
    oldest = db.scalar(select(func.min(postings.c.facts_version)))
    return oldest is not None and oldest < derivation.VERSION


def backfill(db: Connection, now: datetime) -> None:
    """Bring every posting up to today's rules and watches.

    Each batch is a transaction of its own. Other writers get their turn in between, and a process
    that is killed loses one batch at most.
    """
    version = postings.c.facts_version
    # The order makes this a look at the index, whatever the planner remembers of the last upgrade.
    behind = (
        select(postings.c.id).where(version < derivation.VERSION).order_by(version).limit(BATCH)
    )
    while True:
        with db.begin():
            locks.become_writer(db)
            posting_ids = db.scalars(behind).all()
            derive_again(db, posting_ids, now)
            _follow_directory(db, now)
        if len(posting_ids) < BATCH:
            break
    watches.catch_up(db, now)


def _follow_directory(db: Connection, now: datetime) -> None:
    """Which names are one company decides links and matches, of the stored postings too."""
    edition = employers.edition()
    noted = insert(preferences).values(name=_DIRECTORY, value=edition)
    if_new = noted.on_conflict_do_update(
        index_elements=["name"], set_={"value": edition}, where=preferences.c.value != edition
    )
    if db.scalar(if_new.returning(exists().select_from(postings))):
        db.execute(update(postings).values(link_pending=True))
        watches.read_again(db, now)


def derive_again(db: Connection, posting_ids: Sequence[int], now: datetime) -> None:
    """The caller is the writer, or has its turn to tell. Matches follow at once, links later."""
    for start in range(0, len(posting_ids), BATCH):
        batch = list(posting_ids[start : start + BATCH])
        rows = list(_derived_rows(db, batch))
        db.execute(text(_CREATE))
        copy_rows(db, "derived", ("id", *_DERIVED), rows)
        db.execute(text(_UPDATE), {"ids": batch})
        db.execute(text("DROP TABLE derived"))
        if unreadable := set(batch) - {row[0] for row in rows}:
            passed_over = update(postings).where(is_among(postings.c.id, unreadable))
            db.execute(passed_over.values(facts_version=derivation.VERSION))
        watches.rematch(db, batch, now)


def derive_staged(db: Connection, run_id: int, readings: Mapping[str, PostingContent]) -> None:
    """Give their facts to the readings that the crawl staged without."""
    if not any(reading.is_behind() for reading in readings.values()):
        return
    with db.execute(_STAGED_TEXTS, {"run_id": run_id}) as rows:
        for source_job_id, read_at, *words in rows:
            try:
                derived = _derive(derivation.Observed._make(words), read_at)
            except Exception:  # It goes in without, and `derive_again` reports it.
                continue
            readings[source_job_id].take_facts(derived)


def _derived_rows(db: Connection, posting_ids: Sequence[int]) -> Iterator[tuple[object, ...]]:
    query = select(*_TEXTS.c["id", "company", "read_at", *derivation.Observed._fields])
    rows = db.execute(query.where(is_among(_TEXTS.c.id, posting_ids)))
    for posting_id, company, read_at, *words in rows:
        observed = derivation.Observed._make(words)
        try:
            keys = derivation.derive_link_keys(company, observed.title)
            derived = _derive(observed, read_at)
        except Exception:  # Or one text that trips a rule would stop every run and every digest.
            logger.exception("posting %s keeps its old facts: a rule failed on it", posting_id)
        else:
            yield posting_id, *keys, *derived.fact_values().values()


def _derive(text: derivation.Observed, read_at: datetime) -> derivation.Facts:
    return derivation.derive(text, read_at, cue_finder())


@cache
def cue_finder() -> FindCues | None:
    if find_spec("ahocorasick_rs") is None:  # It has no wheel for Alpine or 32-bit ARM.
        return None
    from ahocorasick_rs import AhoCorasick, Implementation

    automaton = AhoCorasick(derivation.CUES, implementation=Implementation.DFA)

    def find_cues(lowered: str) -> dict[str, list[int]]:
        places = defaultdict(list)
        for index, start, _ in automaton.find_matches_as_indexes(lowered, overlapping=True):
            places[derivation.CUES[index]].append(start)
        return places

    return find_cues
