"""Searching for jobs, as the list and the form of a watch show them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.domain.search.clauses import Clause, read_criteria
from jobcrawl.domain.search.criteria import Criteria
from jobcrawl.services import applications, explanations
from jobcrawl.store import database, watches
from jobcrawl.store.integrate import enrich
from jobcrawl.store.reading import backgrounds
from jobcrawl.store.reading.reports import Record
from jobcrawl.store.search import counts, finding, reasons
from jobcrawl.store.search.finding import Order, Search
from jobcrawl.store.tables.alerts import watches as watch_table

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
        if not enrich.is_behind(db):
            yield db
            return
    with database.connect() as db:
        enrich.backfill(db, config.now())
    with database.reading() as db:
        yield db


def find(
    db: Connection,
    search: Search,
    rows: range,
    order: Order = Order.NEWEST,
    facets: counts.Facets = counts.FACETS,
) -> Results:
    """Those rows of the list, each with `copies`, `why` it matched and its `remarks`."""
    now = config.now()
    # Counting a common word would read every body, so that stops some way past the page.
    is_costly = any(clause.reads_bodies for clause in read_criteria(search.criteria))
    limit = rows.stop + _COUNTED_AHEAD if is_costly and facets else None
    jobs = finding.jobs_query(db, search, now)
    tally = counts.tally(db, jobs, now, facets=facets, order=order, rows=rows, at_most=limit)
    listed = explained(db, search, tally.posting_ids)
    return Results(listed, tally.total, tally.total == limit, tally.facets)


def explained(db: Connection, search: Search, posting_ids: Sequence[int]) -> list[Record]:
    now = config.now()
    why = reasons.why_matched(db, _clauses(db, search), posting_ids, now)
    listed = backgrounds.attached(db, reasons.listed_jobs(db, posting_ids))
    whole = applications.of_jobs(db, [job["job_id"] for job in listed])
    # Another copy may be the one that gives the job's deadline.
    listed = [job | {name: whole[job["job_id"]][name] for name in _DEADLINE} for job in listed]
    return [
        job | explanations.remarks(job, now.date()) | {"why": explanations.why(why[job["id"]])}
        for job in listed
    ]


def preview(db: Connection, criteria: Criteria) -> Preview:
    """What a watch with these cleaned criteria would match."""
    results = find(db, Search(criteria), range(_PREVIEWED), facets={})
    return Preview(results, removals(db, criteria), explanations.warnings(db, criteria))


def removals(db: Connection, criteria: Criteria) -> list[tuple[str, int]]:
    clauses = read_criteria(criteria)
    removed = counts.removed_by_each(db, clauses, config.now())
    return list(zip(map(explanations.describe, clauses), removed, strict=True))


def _clauses(db: Connection, search: Search) -> list[Clause]:
    watched = watches.load(db, watch_table.c.id == search.watch_id) if search.watch_id else []
    asked = (search.criteria, *(watch.criteria for watch in watched))
    return [clause for criteria in asked for clause in read_criteria(criteria)]
