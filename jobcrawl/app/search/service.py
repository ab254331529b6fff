"""Searching for jobs, and managing watches."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app.applications import service as applications
from jobcrawl.app.search import wording
from jobcrawl.app.search.queries import jobs as job_queries
from jobcrawl.app.search.queries import watches
from jobcrawl.app.search.queries.jobs import Order, Search
from jobcrawl.app.search.rules.clauses import Clause, read_criteria
from jobcrawl.app.search.rules.criteria import Criteria, Fault, FieldError, Watch, watch_name
from jobcrawl.app.search.tables import watches as watch_table
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.domain.terms import fold
from jobcrawl.store import database, facts, locks, reports, sources
from jobcrawl.store import jobs as backgrounds
from jobcrawl.store.reports import Record

_COUNTED_AHEAD = 500
_DEADLINE = ("deadline_at", "deadline_state", "deadline_day_only")
_PREVIEWED = 5


@dataclass(frozen=True)
class Results:
    jobs: list[Record]
    total: int
    is_cut_short: bool
    """There are more than `total`, and the facets count only those."""
    facets: dict[str, dict[str, int]]


@dataclass(frozen=True)
class Preview:
    results: Results
    removals: list[tuple[str, int]]
    """How each criterion was read, and the number of open jobs that it alone keeps out."""
    warnings: list[str]


@contextmanager
def reading() -> Iterator[Connection]:
    """A `database.reading()` in which every posting has its facts, even just after an upgrade."""
    with database.reading() as db:
        if not facts.is_behind(db):
            yield db
            return
    with database.connect() as db:
        facts.backfill(db, config.now())
    with database.reading() as db:
        yield db


def find(
    db: Connection,
    search: Search,
    rows: range,
    order: Order = Order.NEWEST,
    facets: job_queries.Facets = job_queries.FACETS,
) -> Results:
    """Those rows of the list, each with `copies`, `why` it matched and its `remarks`."""
    now = config.now()
    # Counting a common word would read every body, so that stops some way past the page.
    is_costly = any(clause.reads_bodies for clause in read_criteria(search.criteria))
    limit = rows.stop + _COUNTED_AHEAD if is_costly and facets else None
    jobs = job_queries.jobs_query(db, search, now)
    tally = job_queries.tally(db, jobs, now, facets=facets, order=order, rows=rows, at_most=limit)
    listed = explained(db, search, tally.posting_ids)
    return Results(listed, tally.total, tally.total == limit, tally.facets)


def explained(db: Connection, search: Search, posting_ids: Sequence[int]) -> list[Record]:
    now = config.now()
    why = job_queries.why_matched(db, _clauses(db, search), posting_ids, now)
    listed = backgrounds.with_ages(db, job_queries.listed_jobs(db, posting_ids))
    whole = applications.of_jobs(db, [job["job_id"] for job in listed])
    # Another copy may be the one that gives the job's deadline.
    listed = [job | {name: whole[job["job_id"]][name] for name in _DEADLINE} for job in listed]
    return [
        job | wording.remarks(job, now.date()) | {"why": wording.why(why[job["id"]])}
        for job in listed
    ]


def preview(db: Connection, criteria: Criteria) -> Preview:
    """What a watch with these cleaned criteria would match."""
    results = find(db, Search(criteria), range(_PREVIEWED), facets={})
    return Preview(results, removals(db, criteria), wording.warnings(db, criteria))


def removals(db: Connection, criteria: Criteria) -> list[tuple[str, int]]:
    clauses = read_criteria(criteria)
    removed = job_queries.removed_by_each(db, clauses, config.now())
    return list(zip(map(wording.describe, clauses), removed, strict=True))


def _clauses(db: Connection, search: Search) -> list[Clause]:
    watched = watches.load(db, watch_table.c.id == search.watch_id) if search.watch_id else []
    asked = (search.criteria, *(watch.criteria for watch in watched))
    return [clause for criteria in asked for clause in read_criteria(criteria)]


def add_watch(name: str, criteria: Criteria, *, as_typed: bool = False) -> Watch:
    with _saving() as db:
        name, criteria = _free_name(db, name), _checked(db, criteria)
        if not as_typed:
            wording.refuse_near_misses(db, criteria)
        return watches.save(db, None, name, criteria, config.now())


def edit_watch(
    name_or_id: str | int, *, name: str | None = None, as_typed: bool = False, **changes: Any
) -> Watch:
    """Replace the fields of `Criteria` that are named, and keep the others."""
    with _saving() as db:
        watch = get_watch(db, name_or_id)
        name = watch.name if name is None else _free_name(db, name, besides=watch)
        criteria = _checked(db, replace(watch.criteria, **changes), watch.criteria.source_id)
        if not as_typed:
            wording.refuse_near_misses(db, criteria, watch.criteria)
        return watches.save(db, watch.id, name, criteria, config.now())


def remove_watch(db: Connection, watch: Watch) -> None:
    watches.remove(db, watch.id)


def get_watch(db: Connection, name_or_id: str | int) -> Watch:
    """Text is a name, or failing that an id."""
    everything = watches.load(db)
    named = [w for w in everything if isinstance(name_or_id, str) and _same(w.name, name_or_id)]
    if found := named or [each for each in everything if str(each.id) == str(name_or_id)]:
        return found[0]
    raise NotFoundError(f"there is no watch {name_or_id!r}; see `jobcrawl watch list`")


def watch_record(db: Connection, watch: Watch) -> reports.Record:
    """`matches` counts open jobs: the copies of one count once."""
    now = config.now()
    jobs = job_queries.jobs_query(db, job_queries.Search(watch_id=watch.id), now)
    return {
        "id": watch.id,
        "name": watch.name,
        **asdict(watch.criteria),
        "matches": job_queries.tally(db, jobs, now, facets={}).total,
        "reading": wording.read_as(watch.criteria),
        "warnings": [*_idleness(db, watch), *wording.warnings(db, watch.criteria)],
    }


def watch_records(db: Connection) -> list[reports.Record]:
    return [watch_record(db, watch) for watch in watches.load(db)]


@contextmanager
def _saving() -> Iterator[Connection]:
    """The writer for a moment. The stored postings are then matched a batch at a time."""
    with database.connect() as db:
        # First, so that what a new rule does for the other watches is still counted as that.
        facts.backfill(db, config.now())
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
