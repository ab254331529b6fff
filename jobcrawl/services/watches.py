"""Managing watches. `add` and `edit` make their own transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.alerts import wording
from jobcrawl.domain.alerts.watch import Watch, watch_name
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.domain.search.criteria import Criteria, Fault, FieldError
from jobcrawl.domain.terms import fold
from jobcrawl.services import explanations
from jobcrawl.store import database, locks, sources, watches
from jobcrawl.store.integrate import enrich
from jobcrawl.store.reading import reports
from jobcrawl.store.search import counts, finding


def add(name: str, criteria: Criteria, *, as_typed: bool = False) -> Watch:
    with _saving() as db:
        name, criteria = _free_name(db, name), _checked(db, criteria)
        if not as_typed:
            explanations.refuse_near_misses(db, criteria)
        return watches.save(db, None, name, criteria, config.now())


def edit(
    name_or_id: str | int, *, name: str | None = None, as_typed: bool = False, **changes: Any
) -> Watch:
    """Replace the fields of `Criteria` that are named, and keep the others."""
    with _saving() as db:
        watch = get(db, name_or_id)
        name = watch.name if name is None else _free_name(db, name, besides=watch)
        criteria = _checked(db, replace(watch.criteria, **changes), watch.criteria.source_id)
        if not as_typed:
            explanations.refuse_near_misses(db, criteria, watch.criteria)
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
    now = config.now()
    jobs = finding.jobs_query(db, finding.Search(watch_id=watch.id), now)
    return {
        "id": watch.id,
        "name": watch.name,
        **asdict(watch.criteria),
        "matches": counts.tally(db, jobs, now, facets={}).total,
        "reading": explanations.reading(watch.criteria),
        "warnings": [*_idleness(db, watch), *explanations.warnings(db, watch.criteria)],
    }


def records(db: Connection) -> list[reports.Record]:
    return [record(db, watch) for watch in watches.load(db)]


@contextmanager
def _saving() -> Iterator[Connection]:
    """The writer for a moment. The stored postings are then matched a batch at a time."""
    with database.connect() as db:
        # First, so that what a new rule does for the other watches is still counted as that.
        enrich.backfill(db, config.now())
        with db.begin():
            locks.become_writer(db)
            yield db
        watches.catch_up(db, config.now())


def _idleness(db: Connection, watch: Watch) -> list[str]:
    is_idle = watch in watches.load(db, watches.is_idle)
    return [wording.describe_idle_watch(watch.name)] if is_idle else []


def _checked(db: Connection, criteria: Criteria, stored_source: int | None = None) -> Criteria:
    """A watch may keep a source that has been removed since."""
    if criteria.source_id not in (None, stored_source):
        sources.get(db, criteria.source_id or 0)
    return criteria.cleaned()


def _free_name(db: Connection, typed: str, besides: Watch | None = None) -> str:
    name = watch_name(typed)
    for other in watches.load(db):
        if _same(other.name, name) and not (besides and besides.id == other.id):
            message = f"there is a watch {other.name!r}; `jobcrawl watch edit` changes it"
            raise FieldError(message, "name", Fault.TAKEN, other.name)
    return name


def _same(name: str, other: str) -> bool:
    return fold(name) == fold(other)
