"""Moving old rows to yearly tables, such as archive.runs_2025. The caller is the writer."""

from collections import Counter, defaultdict
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    MetaData,
    Select,
    Table,
    any_,
    delete,
    exists,
    extract,
    func,
    insert,
    literal,
    select,
)
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.schema import CreateSchema

from jobcrawl.app.applications import service as applications
from jobcrawl.app.operating.rules.archiving import Cutoffs
from jobcrawl.domain.sources.runs import WAITING, RunState
from jobcrawl.store import bodies as body_store
from jobcrawl.store.jobs import survivor_id
from jobcrawl.store.postings import is_open
from jobcrawl.store.tables.base import referring_columns
from jobcrawl.store.tables.jobs import jobs
from jobcrawl.store.tables.postings import bodies, postings, revisions
from jobcrawl.store.tables.runs import runs
from jobcrawl.store.tables.sources import sources

SCHEMA = "archive"


def archive(db: Connection, cutoffs: Cutoffs) -> Counter[str]:
    """Returns how many rows went to each yearly table."""
    old_runs = select(runs.c.id, extract("year", runs.c.run_date)).where(
        runs.c.run_date < cutoffs.history.date(),
        runs.c.state.not_in([*WAITING, RunState.RUNNING, RunState.STAGED]),
    )
    old_revisions = select(revisions.c.id, extract("year", revisions.c.replaced_at)).where(
        revisions.c.replaced_at < cutoffs.history
    )
    moved: Counter[str] = Counter()
    for table, old in (
        (runs, old_runs),
        (revisions, old_revisions),
        (jobs, _old_jobs(cutoffs)),
    ):
        by_year = defaultdict(list)
        for row_id, year in db.execute(old):
            by_year[int(year)].append(row_id)
        for year, ids in by_year.items():
            _move(db, table, table.c.id == any_(literal(ids, ARRAY(BigInteger))), year, moved)
    body_store.drop_unused(db)
    return moved


def _old_jobs(cutoffs: Cutoffs) -> Select[Any, Any]:
    """A job goes whole, with all its ids, to the year in which its last copy closed.

    One that is marked never goes, nor one that a member added by hand and may yet have deleted.
    """
    is_old = ~is_open & (
        func.greatest(postings.c.closed_at, postings.c.last_seen_at) < cutoffs.postings
    )
    is_a_members = postings.c.manual & (
        postings.c.source_id.in_(select(sources.c.id).where(sources.c.slug != ""))
    )
    old = (
        select(postings.c.job_id, extract("year", func.max(postings.c.closed_at)).label("year"))
        .where(~applications.IS_MARKED_BY_ANY)
        .group_by(postings.c.job_id)
        .having(func.bool_and(is_old & ~is_a_members))
        .subquery()
    )
    return select(jobs.c.id, old.c.year).join(old, old.c.job_id == survivor_id)


def _move(
    db: Connection, table: Table, chosen: ColumnElement[bool], year: int, moved: Counter[str]
) -> None:
    """Move the chosen rows, after every row that refers to them."""
    if table is postings:
        _copy_bodies(db, chosen, year, moved)
    for column, target in referring_columns(table):
        _move(db, column.table, column.in_(select(target).where(chosen)), year, moved)
    if count := db.execute(select(func.count()).select_from(table).where(chosen)).scalar_one():
        yearly = _yearly_table(db, table, year)
        rows = delete(table).where(chosen).returning(table).cte()
        db.execute(insert(yearly).from_select(table.c.keys(), select(rows)))
        moved[yearly.fullname] += count


def _copy_bodies(
    db: Connection, chosen: ColumnElement[bool], year: int, moved: Counter[str]
) -> None:
    """A posting that stays may have the same one."""
    theirs = select(bodies).where(bodies.c.key.in_(select(postings.c.body_key).where(chosen)))
    yearly = _yearly_table(db, bodies, year)
    lacking = theirs.where(~exists().where(yearly.c.key == bodies.c.key))
    copied = insert(yearly).from_select(bodies.c.keys(), lacking).returning(yearly.c.key)
    moved.update(yearly.fullname for _ in db.execute(copied))


def _yearly_table(db: Connection, table: Table, year: int) -> Table:
    """A migration that alters an archived table's columns must alter these tables too."""
    columns = (Column(column.name, column.type) for column in table.c)
    target = Table(f"{table.name}_{year}", MetaData(schema=SCHEMA), *columns)
    db.execute(CreateSchema(SCHEMA, if_not_exists=True))
    target.create(db, checkfirst=True)
    return target
