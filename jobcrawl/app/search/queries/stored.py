"""Keeping `open_postings`, the table that lists read."""

from collections.abc import Collection
from hashlib import blake2b
from typing import Any

from sqlalchemy import Connection, Row, case, delete, func, insert, select, update

from jobcrawl.app.search.tables import SEARCHED, open_postings
from jobcrawl.domain.jobs.titles import without_place
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.terms import fold
from jobcrawl.store.postings import is_open
from jobcrawl.store.tables.base import as_table, is_among
from jobcrawl.store.tables.postings import postings

MOST_PLACES_A_ROW = 20
# What a row says once for all its places.
_SHARED = ("due_at", "career_min", "career_max", "employment_types", "non_opening")
_open = open_postings.c


def store_open(db: Connection, posting_ids: Collection[int]) -> None:
    outdated = delete(open_postings).where(is_among(_open.id, posting_ids))
    touched = set(db.scalars(outdated.returning(_open.likeness)))
    theirs = SEARCHED.where(is_among(postings.c.id, posting_ids), is_open).order_by(postings.c.id)
    compared = theirs.selected_columns["id", "company", "location", *_SHARED]
    rows = db.execute(theirs.with_only_columns(*compared, postings.c.title))
    likenesses = {row.id: _likeness(row) for row in rows}
    given = as_table(_open["id", "likeness"], likenesses.items())
    whole = SEARCHED.join(given, given.c.id == postings.c.id).add_columns(given.c.likeness)
    whole = whole.order_by(postings.c.id)
    db.execute(insert(open_postings).from_select(whole.selected_columns.keys(), whole))
    _fold(db, touched.union(likenesses.values()) - {None})


def _likeness(row: Row[*tuple[Any, ...]]) -> int | None:
    """The same number for postings that differ in nothing but their place."""
    if not (row.location and (company := company_key(row.company))):
        return None
    title = fold(without_place(row.title, row.location))
    said = [company, title, *(str(getattr(row, name)) for name in _SHARED)]
    return int.from_bytes(blake2b(repr(said).encode(), digest_size=8).digest(), signed=True)


def _fold(db: Connection, likenesses: Collection[int | None]) -> None:
    """Two jobs in the very same place differ in something else, so they go to different rows."""
    turn = func.dense_rank().over(partition_by=_open["likeness", "location"], order_by=_open.job_id)
    alike = select(*_open["id", "job_id", "likeness"], turn.label("turn"))
    turns = alike.where(is_among(_open.likeness, likenesses)).subquery().c
    place = func.dense_rank().over(partition_by=turns["likeness", "turn"], order_by=turns.job_id)
    parts = select(*turns, ((place - 1) // MOST_PLACES_A_ROW).label("part")).subquery().c
    row = parts["likeness", "turn", "part"]
    has_others = func.min(parts.job_id).over(partition_by=row) < func.max(parts.job_id).over(
        partition_by=row
    )
    fold_id = case((has_others, func.min(parts.id).over(partition_by=row)))
    new = select(parts.id, fold_id.label("fold_id")).subquery().c
    moved = (_open.id == new.id) & _open.fold_id.is_distinct_from(new.fold_id)
    db.execute(update(open_postings).where(moved).values(fold_id=new.fold_id))
