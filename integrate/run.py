"""Integrating one staged run."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, func, select, update

from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.postings.posting import JobPosting
from jobcrawl.domain.postings.reconciliation import Listing, Reconciliation, reconcile
from jobcrawl.domain.sources.runs import RunState
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import health, marks, postings, sources
from jobcrawl.store.crawl import attempts, staging
from jobcrawl.store.integrate import decisions, enrich
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import postings as table
from jobcrawl.store.tables.postings import staged_listings, staged_postings
from jobcrawl.store.tables.runs import RUN_COUNTS, runs
from jobcrawl.store.tables.runs import attempts as attempts_table


def integrate_run(db: Connection, run: Row[*tuple[Any, ...]], now: datetime) -> None:
    """Everything here is one transaction: the caller's, which is the writer."""
    source = sources.get(db, run.source_id)
    listing = _load_listing(db, run, source)
    source.open_postings = postings.count_open(db, source.id)
    result = reconcile(source, listing, _postings_in_question(db, run, listing), now)

    decisions.apply(
        db,
        result.decisions,
        run_id=run.id,
        run_date=run.run_date,
        now=now,
        baseline=source.awaits_baseline(),
    )
    # Most readings bring their facts from the crawl, which leaves few or none to derive here.
    decided = (each.posting for each in result.decisions)
    enrich.derive_again(db, [each.id or 0 for each in decided if each.content.is_behind()], now)
    if any(each.has_new_body for each in result.decisions):
        marks.keep_late_bodies(db)
    _record_plain_sightings(db, run)
    staging.clear(db, run.id)
    _record_outcome(db, run, source, listing, result, now)


def _load_listing(db: Connection, run: Row[*tuple[Any, ...]], source: JobSource) -> Listing:
    staged = staging.load_listing(db, run.id)
    readings = staging.load_readings(db, run.id)
    former_company = source.company
    source.site_company = staged.site_company or source.site_company
    if company := source.company:
        if company != former_company:
            postings.rename_company(db, source.id, company)
        for reading in readings.values():
            reading.company = company
    return Listing(
        run_date=run.run_date,
        seen_at=run.started_at,
        coverage=Coverage(run.coverage),
        seen_ids=set(staged.seen_ids),
        rows_of_others=staged.rows_of_others,
        publish_dates=dict(zip(staged.dated_ids, staged.dated_at, strict=True)),
        confirmed_ids=set(staged.confirmed_ids),
        unread_ids=set(staged.unread_ids),
        readings=readings,
    )


def _postings_in_question(
    db: Connection, run: Row[*tuple[Any, ...]], listing: Listing
) -> list[JobPosting]:
    """All that the domain could decide anything about: on an ordinary day, a few in a hundred."""
    staged = staged_postings.c.run_id == run.id
    seen = table.c.source_job_id.in_(_seen_ids(run))
    in_question = (
        table.c.source_job_id.in_(select(staged_postings.c.source_job_id).where(staged))
        | table.c.body_hash.in_(select(staged_postings.c.body_hash).where(staged))
        | (seen & (~postings.is_open | table.c.stale | table.c.deadline_unread))
        | is_among(table.c.source_job_id, listing.unread_ids)
    )
    if listing.publish_dates:
        dated = select(func.unnest(staged_listings.c.dated_ids))
        in_question |= table.c.source_job_id.in_(dated.where(staged_listings.c.run_id == run.id))
    if listing.coverage.proves_absence:
        in_question |= ~seen & postings.is_open
    return postings.load(db, table.c.source_id == run.source_id, in_question)


def _record_plain_sightings(db: Connection, run: Row[*tuple[Any, ...]]) -> None:
    """JobPosting.mark_found, for the many postings of which there is nothing else to say."""
    db.execute(
        update(table)
        .where(
            table.c.source_id == run.source_id,
            table.c.last_seen_at != run.started_at,
            # IS TRUE keeps this a hashed look-up, whatever the planner guesses of the array.
            table.c.source_job_id.in_(_seen_ids(run)).is_(True),
        )
        .values(last_seen_at=run.started_at, miss_count=0)
    )


def _seen_ids(run: Row[*tuple[Any, ...]]) -> Any:
    return select(func.unnest(staged_listings.c.seen_ids)).where(staged_listings.c.run_id == run.id)


def _record_outcome(
    db: Connection,
    run: Row[*tuple[Any, ...]],
    source: JobSource,
    listing: Listing,
    result: Reconciliation,
    now: datetime,
) -> None:
    counts = dict.fromkeys(RUN_COUNTS, 0) | {str(k): n for k, n in result.count_events().items()}
    counts |= {"seen": len(listing.seen_ids), "missed": result.missed, "held": result.held}
    caveat = result.describe_hold() or run.error
    db.execute(
        update(runs)
        .where(runs.c.id == run.id)
        .values(state=RunState.SUCCEEDED, error=caveat, **counts)
    )
    last_attempt = select(func.max(attempts_table.c.id)).where(attempts_table.c.run_id == run.id)
    stats = {f"integrate/{name}": count for name, count in counts.items()}
    attempts.save_stats(db, db.execute(last_attempt).scalar_one(), stats)

    source.open_postings = postings.count_open(db, source.id)
    if source.parked_on:
        sources.log(db, source.id, now, "unparked", "its weekly try succeeded")
    source.record_collection(
        run.run_date, run.started_at, listing.coverage, caveat, has_unsettled=result.is_unsettled()
    )
    normal = listing.coverage.is_normal and not result.held
    health.close_day(db, source, run.run_date, now, normal=normal)
