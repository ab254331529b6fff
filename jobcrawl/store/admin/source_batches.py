"""Adding many sources at once."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, func, insert, literal, select

from jobcrawl.domain.sources.source import IDENTITY, identity_key
from jobcrawl.store import database, left_behind
from jobcrawl.store import sources as source_store
from jobcrawl.store.crawl import queue
from jobcrawl.store.tables.base import Moment
from jobcrawl.store.tables.sources import source_log, sources

Key = tuple[str, ...]

_DETAILS = (
    "source_type",
    "label",
    "given_company",
    "names_affiliates",
    "extra_hosts",
    "disabled_at",
)


def stored(db: Connection) -> dict[Key, tuple[int, str]]:
    """Each source's id and label. Of those that differ in case alone, the oldest."""
    columns = sources.c["id", "label", *IDENTITY]
    rows = db.execute(select(*columns).order_by(sources.c.id.desc())).mappings()
    return {identity_key(row): (row["id"], row["label"]) for row in rows}


def add_all(db: Connection, new: Sequence[Mapping[str, Any]], now: datetime) -> None:
    """Store, log and enqueue sources that do not exist yet. The caller is the only writer."""
    is_new = sources.c.id > db.scalar(select(func.coalesce(func.max(sources.c.id), 0)))
    columns = (*IDENTITY, *_DETAILS)
    rows = (tuple(each.get(name, "") for name in columns) for each in new)
    database.copy_rows(db, sources.name, columns, rows)
    added = select(sources.c.id, literal(now, Moment), literal("added"), literal("imported"))
    logged = ("source_id", "at", "action", "detail")
    db.execute(insert(source_log).from_select(logged, added.where(is_new)))
    created = source_store.find(db, is_new)
    left_behind.give_back(db, created)
    queue.enqueue(db, [source for source in created if source.is_active()], now)
