"""Taking a source away with all that was stored of it. The caller is the writer."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, exists, func, select, update

from jobcrawl.domain.crawl.descriptors import SourceType
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import left_behind
from jobcrawl.store import sources as source_store
from jobcrawl.store.integrate import links, verdicts
from jobcrawl.store.jobs import survivor_id
from jobcrawl.store.marks import is_marked
from jobcrawl.store.postings import due_at, is_live, is_open
from jobcrawl.store.tables import referring_columns
from jobcrawl.store.tables.alerts import watches
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import jobs, postings, staged_postings
from jobcrawl.store.tables.runs import attempts, runs
from jobcrawl.store.tables.sources import sources


class Removal(NamedTuple):
    postings: int
    kept: int
    """Of those, the ones that stay because the user has marked their jobs."""
    watches: list[str]
    """The names of those that look at this source alone."""


def preview(db: Connection, source_id: int) -> Removal:
    counts = select(func.count(), func.count().filter(_is_kept(source_id)))
    total, kept = db.execute(counts.where(postings.c.source_id == source_id)).one()
    names = select(watches.c.name).filter_by(source_id=source_id).order_by(watches.c.id)
    return Removal(total, kept, list(db.scalars(names)))


def remove(db: Connection, source_id: int) -> Removal:
    removal = preview(db, source_id)
    its_own = postings.c.source_id == source_id
    job_ids = set(db.scalars(select(postings.c.job_id).where(its_own)))
    source = source_store.get(db, source_id)
    if removal.kept:
        _keep(db, source)
    left_behind.remember(db, source)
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
    """A copy that is still being listed can stand in for it, but not for the company's deadline."""
    listed = select(postings.c.job_id).where(
        postings.c.source_id != source_id,
        is_live,
        ~postings.c.manual,
        ~postings.c.stale,
        postings.c.miss_count == 0,
    )
    of_company = exists().where(
        sources.c.id == source_id, sources.c.source_type == SourceType.COMPANY_BOUND
    )
    has_the_date = is_open & of_company & due_at.is_not(None)
    return is_marked & (has_the_date | postings.c.job_id.not_in(listed.correlate(None)))


def _keep(db: Connection, source: JobSource) -> None:
    kept = select(postings.c.id).where(postings.c.source_id == source.id, _is_kept(source.id))
    by_hand = postings.alias()
    pairs = kept.join(by_hand, (by_hand.c.job_id == postings.c.job_id) & by_hand.c.manual)
    # They are about to share a source, which would part them.
    for one_id, other_id in db.execute(pairs.add_columns(by_hand.c.id)).all():
        verdicts.record(db, one_id, other_id, same_job=True)
    left_behind.keep(db, source, db.scalars(kept), source_store.manual_id(db))


def _delete(db: Connection, table: Table, chosen: ColumnElement[bool]) -> None:
    """The chosen rows, after every row that refers to them."""
    for column, target in referring_columns(table):
        _delete(db, column.table, column.in_(select(target).where(chosen).correlate(None)))
    db.execute(delete(table).where(chosen))
