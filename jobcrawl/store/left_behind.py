"""What outlasts a removed source: its marked postings and its watches. The caller is the writer."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from jobcrawl.domain.sources.source import JobSource, identity_key
from jobcrawl.store import postings as posting_store
from jobcrawl.store.tables.alerts import watch_queue, watches
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import events, postings
from jobcrawl.store.tables.sources import removed_sources


def keep(db: Connection, source: JobSource, posting_ids: Iterable[int], manual_id: int) -> None:
    """They become postings added by hand, which no crawl looks for."""
    own_id = func.concat(f"{source.id}:", postings.c.source_job_id)
    _move(
        db,
        list(posting_ids),
        manual_id,
        source_job_id=own_id,
        manual=True,
        removed_source_id=source.id,
        stale=False,
    )


def remember(db: Connection, source: JobSource) -> None:
    is_missed = exists().where(postings.c.removed_source_id == source.id) | exists().where(
        watches.c.source_id == source.id
    )
    if db.scalar(select(is_missed)):
        identity = list(identity_key(vars(source)))
        db.execute(insert(removed_sources).values(id=source.id, identity=identity))


def give_back(db: Connection, added: Iterable[JobSource]) -> None:
    """To those of the new sources that were once removed."""
    removed = {tuple(row.identity): row.id for row in db.execute(select(removed_sources))}
    for source in added:
        if (old_id := removed.get(identity_key(vars(source)))) is None:
            continue
        db.execute(update(watches).filter_by(source_id=old_id).values(source_id=source.id))
        _move(
            db,
            list(db.scalars(select(postings.c.id).filter_by(removed_source_id=old_id))),
            source.id,
            source_job_id=func.substr(postings.c.source_job_id, len(f"{old_id}:") + 1),
            manual=False,
            removed_source_id=None,
            row_digest=None,
        )
        if source.given_company:
            posting_store.rename_company(db, source.id, source.given_company)
        db.execute(delete(removed_sources).filter_by(id=old_id))


def _move(db: Connection, posting_ids: list[int], source_id: int, **values: object) -> None:
    these = is_among(postings.c.id, posting_ids)
    moved = {"source_id": source_id, "miss_count": 0, "link_pending": True}
    db.execute(update(postings).where(these).values(**moved, **values))
    their_events = is_among(events.c.posting_id, posting_ids)
    db.execute(update(events).where(their_events).values(source_id=source_id))
    db.execute(insert(watch_queue).from_select(["posting_id"], select(postings.c.id).where(these)))
