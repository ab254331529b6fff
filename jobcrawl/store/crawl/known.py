"""What a crawl is told of a source's stored postings."""

from datetime import datetime

from sqlalchemy import BigInteger, Connection, bindparam, select, true
from sqlalchemy.dialects.postgresql import insert

from jobcrawl.domain.crawl.assignment import StoredLink
from jobcrawl.domain.crawl.details import KnownPosting
from jobcrawl.domain.crawl.list_cache import CachedList, Validator
from jobcrawl.domain.crawl.liveness import Doubted
from jobcrawl.domain.postings.posting import ClosedReason
from jobcrawl.domain.postings.reconciliation import doubts
from jobcrawl.domain.sources.runs import RunState
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store.jobs import is_followed
from jobcrawl.store.postings import WHOLE, from_row, is_open
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import postings, staged_listings, staged_postings
from jobcrawl.store.tables.runs import attempts, layouts, list_memos, runs

_source_id = bindparam("source_id", type_=BigInteger)
_of_source = postings.c.source_id == _source_id
_is_staged = (runs.c.source_id == _source_id) & (runs.c.state == RunState.STAGED)
_not_yet_integrated = (
    select(staged_postings.c.source_job_id)
    .join(runs, runs.c.id == staged_postings.c.run_id)
    .where(_is_staged)
)
_derived = {"is_open": is_open, "is_followed": is_followed}
_STORED = select(
    postings.c.source_job_id,
    *(_derived[name] if name in _derived else postings.c[name] for name in KnownPosting._fields),
).where(
    _of_source,
    postings.c.closed_reason.is_distinct_from(ClosedReason.NOT_FOUND_TWICE),
    postings.c.source_job_id.not_in(_not_yet_integrated),
)
_WAITING_LISTINGS = select(staged_listings.c.seen_ids).join(runs).where(_is_staged)
_is_in_doubt = (postings.c.miss_count > 0) | (postings.c.deadline_at < bindparam("now"))
_IN_DOUBT = WHOLE.where(_of_source, is_open, _is_in_doubt)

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


def stored(db: Connection, source_id: int) -> dict[str, KnownPosting]:
    """What a crawl may take as stored. A posting that had gone is read again in full."""
    rows = db.execute(_STORED, {"source_id": source_id}).all()
    return {row[0]: KnownPosting._make(row[1:]) for row in rows}


def links(db: Connection, source_id: int) -> dict[str, StoredLink]:
    """Of every posting that has an id, the last seen first: those in waiting runs, too."""
    names = ("source_job_id", "url", "title")
    waiting = (
        select(*staged_postings.c[names], true())
        .join(runs, runs.c.id == staged_postings.c.run_id)
        .where(_is_staged)
        .order_by(runs.c.id.desc())
    )
    integrated = (
        select(*postings.c[names], is_open)
        .where(_of_source)
        .order_by(postings.c.last_seen_at.desc(), postings.c.id)
    )
    found: dict[str, StoredLink] = {}
    for query in (waiting, integrated):
        for job_id, *link in db.execute(query, {"source_id": source_id}):
            found.setdefault(job_id, StoredLink(*link))
    return found


def doubted(db: Connection, source: JobSource, now: datetime) -> list[Doubted]:
    """Those that are overdue or have a miss, which may lie in a run not yet integrated."""
    values = {"source_id": source.id, "now": now}
    query = _IN_DOUBT
    if listings := db.scalars(_WAITING_LISTINGS, values).all():
        is_listed = is_among(postings.c.source_job_id, set.intersection(*map(set, listings)))
        query = WHOLE.where(_of_source, is_open, _is_in_doubt | ~is_listed)
    return doubts(source, map(from_row, db.execute(query, values)), now)


def load_cached_list(db: Connection, source_id: int, attempt_id: int) -> CachedList | None:
    """With its validator only if the attempt just before this one left it, and was integrated."""
    cached = db.execute(_LOAD, {"source_id": source_id, "attempt_id": attempt_id}).first()
    if cached is None:
        return None
    lines = (line.split("\t") for line in cached.rows.split("\n") if line)
    rows = {row_hash: (row_id, digest) for row_hash, row_id, digest in lines}
    validator = Validator(*cached.validator) if cached.validator and cached.is_trusted else None
    return CachedList(cached.recipe, cached.read_in_full_on, rows, validator)


def save_cached_list(db: Connection, source_id: int, attempt_id: int, cached: CachedList) -> None:
    lines = (
        f"{row_hash}\t{row_id}\t{digest}" for row_hash, (row_id, digest) in cached.rows.items()
    )
    values = {
        "source_id": source_id,
        "attempt_id": attempt_id,
        "recipe": cached.recipe,
        "read_in_full_on": cached.read_in_full_on,
        "rows": "\n".join(lines),
        "validator": cached.validator and list(cached.validator),
    }
    db.execute(_SAVE, values)


def load_layout(db: Connection, source_id: int) -> str | None:
    query = select(layouts.c.layout).where(layouts.c.source_id == source_id)
    return db.execute(query).scalar()


def save_layout(db: Connection, source_id: int, layout: str) -> None:
    saved = insert(layouts).values(source_id=source_id, layout=layout)
    db.execute(saved.on_conflict_do_update(index_elements=["source_id"], set_={"layout": layout}))
