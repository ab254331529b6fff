"""Taking a source away with all that was stored of it. The caller is the writer."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, exists, func, select, update

from jobcrawl.store import sources as source_store
from jobcrawl.store.integrate import links
from jobcrawl.store.jobs import survivor_id
from jobcrawl.store.marks import is_marked
from jobcrawl.store.tables import referring_columns
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import events, jobs, postings, staged_postings
from jobcrawl.store.tables.runs import attempts, runs
from jobcrawl.store.tables.sources import sources


class Removal(NamedTuple):
    postings: int
    kept: int
    """Of those, the ones that stay because the user has marked their jobs."""


def preview(db: Connection, source_id: int) -> Removal:
    counts = select(func.count(), func.count().filter(_is_kept(source_id)))
    return Removal(*db.execute(counts.where(postings.c.source_id == source_id)).one())


def remove(db: Connection, source_id: int) -> Removal:
    removal = preview(db, source_id)
    its_own = postings.c.source_id == source_id
    job_ids = set(db.scalars(select(postings.c.job_id).where(its_own)))
    if removal.kept:
        _keep(db, source_id)
    remaining = is_among(postings.c.job_id, job_ids) & ~its_own
    db.execute(update(postings).where(remaining).values(representative_id=None))
    its_runs = select(runs.c.id).where(runs.c.source_id == source_id)
    # A crawl that is under way saves its progress without being the writer.
    db.execute(select(attempts.c.id).where(attempts.c.run_id.in_(its_runs)).with_for_update())
    db.execute(delete(staged_postings).where(staged_postings.c.run_id.in_(its_runs)))
    _delete(db, sources, sources.c.id == source_id)

    theirs = is_among(jobs.c.id, job_ids) | is_among(jobs.c.merged_into, job_ids)
    heir = select(func.min(postings.c.id)).where(postings.c.job_id == survivor_id).scalar_subquery()
    _delete(db, jobs, theirs & heir.is_(None))
    is_held = exists().where(postings.c.id == jobs.c.holder_id)
    db.execute(update(jobs).where(theirs, ~is_held).values(holder_id=heir))
    links.relink_postings(db, list(db.scalars(select(postings.c.id).where(remaining))))
    return removal


def _is_kept(source_id: int) -> ColumnElement[bool]:
    """A marked job that has a copy on another source lives on in that copy."""
    other = postings.alias()
    has_copy = exists().where(other.c.job_id == postings.c.job_id, other.c.source_id != source_id)
    return is_marked & ~has_copy.correlate(postings)


def _keep(db: Connection, source_id: int) -> None:
    """They become postings added by hand, which no crawl looks for."""
    manual_id = source_store.manual_id(db)
    kept = update(postings).where(postings.c.source_id == source_id, _is_kept(source_id))
    own_id = func.concat(f"{source_id}:", postings.c.source_job_id)
    moved = kept.values(source_id=manual_id, source_job_id=own_id, manual=True, miss_count=0)
    ids = list(db.scalars(moved.returning(postings.c.id)))
    db.execute(update(events).where(is_among(events.c.posting_id, ids)).values(source_id=manual_id))


def _delete(db: Connection, table: Table, chosen: ColumnElement[bool]) -> None:
    """The chosen rows, after every row that refers to them."""
    for column, target in referring_columns(table):
        _delete(db, column.table, column.in_(select(target).where(chosen).correlate(None)))
    db.execute(delete(table).where(chosen))
