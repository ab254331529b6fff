"""Deriving the facts of stored postings. It makes no event and no revision.

The caller is the writer, or has taken its turn to tell: see `locks`.
"""

import logging
from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import chain
from operator import attrgetter

from sqlalchemy import Connection, delete, func, select, update
from sqlalchemy.dialects.postgresql import aggregate_order_by

from jobcrawl.domain.facts import derivation
from jobcrawl.domain.facts.derivation import FACT_NAMES, Derived, Facts
from jobcrawl.domain.facts.description import Observed
from jobcrawl.domain.names import dedup
from jobcrawl.domain.names.dedup import LinkKeys
from jobcrawl.domain.sketches import sketch_of
from jobcrawl.store import bodies, positions
from jobcrawl.store.database import copy_rows
from jobcrawl.store.postings import Change, facts_of, note_changed
from jobcrawl.store.tables.base import as_table, is_among
from jobcrawl.store.tables.postings import events, posting_facts, posting_tags, postings

logger = logging.getLogger(__name__)

BATCH = 500
_version = posting_facts.c.facts_version
# In the order in which a crawl gives them, whatever the database's language.
_tags = aggregate_order_by(posting_tags.c.raw, posting_tags.c.normalised.collate("C"))
_body_edited_at = select(func.max(events.c.at)).where(
    events.c.posting_id == postings.c.id, events.c.fields.any_() == "body"
)
_TEXTS = select(
    *postings.c["id", "company", "title", "location", "career", "employment_type", "workplace"],
    *postings.c["education", "machine_text"],
    select(func.array_agg(_tags)).where(posting_tags.c.posting_id == postings.c.id).label("tags"),
    bodies.part_for(postings.c.body_key),
    func.coalesce(_body_edited_at.scalar_subquery(), postings.c.first_seen_at).label("edited_at"),
    *postings.c[*LinkKeys._fields],
    _version,
    *posting_facts.c[*FACT_NAMES],
).outerjoin_from(postings, posting_facts)
_observed, _values = attrgetter(*Observed._fields), attrgetter(*FACT_NAMES)
_stored_keys = attrgetter(*LinkKeys._fields)
_linked_by = attrgetter("places", "career_min", "career_max", "employment_types")


def outdated(db: Connection) -> Sequence[int]:
    """The next batch of the postings whose facts come from older rules."""
    behind = select(posting_facts.c.posting_id).where(_version < derivation.VERSION)
    # The order makes this a look at the index, whatever the planner remembers of the last upgrade.
    return db.scalars(behind.order_by(_version).limit(BATCH)).all()


def derive(
    db: Connection,
    posting_ids: Sequence[int],
    read_at: datetime | None = None,
    change: Change = Change.TEXT,
) -> None:
    """`read_at` is when their new text was read. With none, it is the rules that are new."""
    for start in range(0, len(posting_ids), BATCH):
        these = is_among(postings.c.id, posting_ids[start : start + BATCH])
        derived: dict[int, Facts] = {}
        sketches, to_relink = {}, []
        for row in db.execute(_TEXTS.where(these)).all():
            before = facts_of(row) if row.facts_version is not None else Facts()
            text, at = Observed(*_observed(row)), read_at or before.body_read_at or row.edited_at
            if text.body_text:
                sketches[row.id] = sketch_of(text.body_text)
            try:
                derived[row.id] = derivation.derive_edited(text, at, before)
                if row.facts_version is not None:
                    keys = dedup.derive_link_keys(row.company, row.title)
                    if (keys, _linked_by(derived[row.id])) != (
                        _stored_keys(row),
                        _linked_by(before),
                    ):
                        to_relink.append((row.id, *keys))
            except Exception:  # Or one text that trips a rule would stop every run and digest.
                logger.exception("posting %s keeps its old facts: a rule failed on it", row.id)
                derived[row.id] = before
        save(db, derived, sketches)
        note_changed(db, change if read_at else Change.RULE, these)
        if to_relink:
            new = as_table(postings.c["id", *LinkKeys._fields], to_relink)
            pending = update(postings).where(postings.c.id == new.c.id).values(link_pending=True)
            db.execute(pending.values({name: new.c[name] for name in LinkKeys._fields}))


def save(db: Connection, by_posting: Mapping[int, Facts], sketches: Mapping[int, bytes]) -> None:
    db.execute(delete(posting_facts).where(is_among(posting_facts.c.posting_id, by_posting)))
    rows = (
        (each, derivation.VERSION, sketches.get(each), *_values(facts))
        for each, facts in by_posting.items()
    )
    copy_rows(db, posting_facts.name, ("posting_id", _version.name, "sketch", *FACT_NAMES), rows)
    # A posting on which a rule failed keeps its positions, as it does its facts.
    new = {each: it.positions for each, it in by_posting.items() if isinstance(it, Derived)}
    positions.save(db, new)
    places = {facts.title_place for facts in by_posting.values()}
    places.update(at for each in chain(*new.values()) for at in (each.location, each.title_place))
    positions.note_places(db, {each for each in places if each})
