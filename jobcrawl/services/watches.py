"""Managing watches. Those that change one need `database.writing()`."""

from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Connection, func, select

from jobcrawl import config
from jobcrawl.domain.alerts.watch import Criteria, Watch, watch_name
from jobcrawl.domain.errors import InputError, NotFoundError
from jobcrawl.domain.terms import fold
from jobcrawl.store import watches
from jobcrawl.store.jobs import one_a_job
from jobcrawl.store.postings import is_open
from jobcrawl.store.reading import reports
from jobcrawl.store.tables.postings import postings


def add(db: Connection, name: str, criteria: Criteria) -> Watch:
    return watches.save(db, None, _free_name(db, name), criteria.cleaned(), config.now())


def edit(db: Connection, watch: Watch, *, name: str | None = None, **changes: Any) -> Watch:
    """Replace the fields of `Criteria` that are named, and keep the others."""
    name = watch.name if name is None else _free_name(db, name, besides=watch)
    criteria = replace(watch.criteria, **changes).cleaned()
    return watches.save(db, watch.id, name, criteria, config.now())


def remove(db: Connection, watch: Watch) -> None:
    watches.remove(db, watch.id)


def get(db: Connection, name_or_id: str | int) -> Watch:
    """Text is a name, or failing that an id."""
    everything = watches.load(db)
    named = [w for w in everything if isinstance(name_or_id, str) and _same(w.name, name_or_id)]
    if found := named or [each for each in everything if str(each.id) == str(name_or_id)]:
        return found[0]
    raise NotFoundError(f"there is no watch {name_or_id!r}; see `jobcrawl watch list`")


def record(db: Connection, watch: Watch) -> reports.Record:
    """`matches` counts open jobs: the copies of one count once."""
    jobs = select(func.count(postings.c.job_id.distinct())).where(
        is_open, watches.matching(watch.id)
    )
    return {
        "id": watch.id,
        "name": watch.name,
        **asdict(watch.criteria),
        "matches": db.scalar(jobs),
    }


def records(db: Connection) -> list[reports.Record]:
    return [record(db, watch) for watch in watches.load(db)]


def matches_query(db: Connection, watch: Watch) -> reports.Query:
    """One open posting for each job that the watch matches, newest first."""
    query = one_a_job(reports.postings_query(db).where(watches.matching(watch.id)))
    return query.order_by(None).order_by(postings.c.id.desc())


def _free_name(db: Connection, typed: str, besides: Watch | None = None) -> str:
    name = watch_name(typed)
    for other in watches.load(db):
        if _same(other.name, name) and not (besides and besides.id == other.id):
            raise InputError(f"there is a watch {other.name!r}; `jobcrawl watch edit` changes it")
    return name


def _same(name: str, other: str) -> bool:
    return fold(name) == fold(other)
