"""Keeping what each source's last list was read as."""

from sqlalchemy import Connection, bindparam, select
from sqlalchemy.dialects.postgresql import insert

from jobcrawl.domain.crawl.memo import ListMemo, Validator
from jobcrawl.domain.sources.runs import RunState
from jobcrawl.store.tables.runs import attempts, list_memos, runs

_left_by = attempts.alias()
_is_integrated = (
    select(_left_by.c.id)
    .join(runs)
    .where(_left_by.c.id == list_memos.c.attempt_id, runs.c.state == RunState.SUCCEEDED)
    .exists()
)
_was_tried_since = (
    select(attempts.c.id)
    .join(runs)
    .where(runs.c.source_id == list_memos.c.source_id)
    .where(attempts.c.id > list_memos.c.attempt_id, attempts.c.id < bindparam("attempt_id"))
    .exists()
)
_LOAD = select(list_memos, (_is_integrated & ~_was_tried_since).label("is_trusted")).where(
    list_memos.c.source_id == bindparam("source_id")
)
_insert = insert(list_memos)
_SAVE = _insert.on_conflict_do_update(index_elements=["source_id"], set_=dict(_insert.excluded))


def load(db: Connection, source_id: int, attempt_id: int) -> ListMemo | None:
    """With its validator only if the attempt just before this one left it, and was integrated."""
    memo = db.execute(_LOAD, {"source_id": source_id, "attempt_id": attempt_id}).first()
    if memo is None:
        return None
    lines = (line.split("\t") for line in memo.rows.split("\n") if line)
    rows = {row_hash: (row_id, digest) for row_hash, row_id, digest in lines}
    validator = Validator(*memo.validator) if memo.validator and memo.is_trusted else None
    return ListMemo(memo.recipe, memo.read_in_full_on, rows, validator)


def save(db: Connection, source_id: int, attempt_id: int, memo: ListMemo) -> None:
    lines = (f"{row_hash}\t{row_id}\t{digest}" for row_hash, (row_id, digest) in memo.rows.items())
    values = {
        "source_id": source_id,
        "attempt_id": attempt_id,
        "recipe": memo.recipe,
        "read_in_full_on": memo.read_in_full_on,
        "rows": "\n".join(lines),
        "validator": memo.validator and list(memo.validator),
    }
    db.execute(_SAVE, values)
