"""Keeping the open postings and the watches' matches up to date with what is stored."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, select, true

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.search.queries import stored, watches
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.scheduling import logs
from jobcrawl.scheduling.processes import Child
from jobcrawl.store import aliases, database, employer_kinds, facts, job_dates, links, locks
from jobcrawl.store.postings import Change, have_changed, take_changed
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import postings


def refresh(db: Connection) -> None:
    """Whoever has changed postings calls this before the transaction ends."""
    if changes := take_changed(db):
        employer_kinds.label(db, is_among(postings.c.id, changes))
        changes = take_changed(db) | changes
        copies = job_dates.settle(db, changes, config.now())
        stored.store_open(db, copies.union(changes))
        reworded = {each: change for each, change in changes.items() if change is not Change.STATE}
        watches.rematch(db, _through_copies(db, copies, reworded) | reworded, config.now())


def _through_copies(
    db: Connection, copies: Collection[int], reworded: Mapping[int, Change]
) -> dict[int, Change | None]:
    """What a board's copy leaves unsaid is judged by the employer's own, and changes with it."""
    if not copies:
        return {}
    rows = db.execute(select(*postings.c["id", "job_id"]).where(is_among(postings.c.id, copies)))
    job_ids = {row.id: row.job_id for row in rows}
    of_job = {job_ids[each]: change for each, change in reworded.items() if each in job_ids}
    return {each: of_job.get(job_id) for each, job_id in job_ids.items()}


def follow_directory(db: Connection) -> None:
    """The directory of employers has changed. As with an edited watch, no match is news."""
    employer_kinds.label(db, true())
    refresh(db)
    watches.read_again(db)


def rematch_companies(db: Connection, company_keys: Collection[str]) -> None:
    """For companies whose aliases have changed. As with an edited watch, no match is news."""
    refresh(db)
    known_as = aliases.in_force(db)
    keys = set(company_keys).union(*(known_as.get(key, ()) for key in company_keys))
    companies = db.scalars(select(postings.c.company).distinct())
    names = [name for name in companies if company_key(name) in keys]
    theirs = db.scalars(select(postings.c.id).where(is_among(postings.c.company, names)))
    watches.rematch(db, dict.fromkeys(theirs), config.now())


def take_in(db: Connection, source_id: int) -> None:
    """For a source that the acting account has begun to follow, or has resumed."""
    watches.take_in(db, source_id, config.now())


def match_own_watches(db: Connection) -> None:
    """Bring the acting account's matches up to date.

    `db` has no transaction begun. Each batch is one, so a crawl waits for one batch at most, and
    what a killed process leaves undone the next integrate finishes.
    """
    has_more = True
    while has_more:
        with db.begin():
            locks.become_writer(db)
            has_more = watches.work_further(db, config.now())


def match_all_watches(db: Connection) -> None:
    with db.begin():
        account_ids = watches.accounts_with_work(db)
    for account_id in account_ids:
        with acting.acting_as(account_id):
            match_own_watches(db)


def catch_up(*, with_links: bool = False) -> None:
    """Run integrate if an upgrade, or a new directory of employers, has left it work to do."""
    with database.reading() as db:
        is_behind = (
            facts.outdated(db)
            or have_changed(db)
            or links.has_other_directory(db)
            or (with_links and (links.has_pending(db) or watches.accounts_with_work(db)))
        )
    if is_behind:
        with Child("integrate", "integrate", "--catch-up") as child:
            child.wait()
        if child.status:
            raise JobcrawlError(logs.failure_of(child.name))
