"""Integrating one staged run."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select, update

from integrate import sweep
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.postings.reconciliation import Listing, Reconciliation, reconcile
from jobcrawl.domain.sources.runs import RunState
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import health, marks, postings, sources
from jobcrawl.store.crawl import attempts, staging
from jobcrawl.store.integrate import decisions, enrich, sightings
from jobcrawl.store.tables.runs import RUN_COUNTS, runs
from jobcrawl.store.tables.runs import attempts as attempts_table

_END_RUN = (
    update(runs)
    .where(runs.c.id == bindparam("run"))
    .returning(
        select(func.max(attempts_table.c.id))
        .where(attempts_table.c.run_id == bindparam("run"))
        .scalar_subquery()
    )
)


def integrate_run(db: Connection, run: Row[*tuple[Any, ...]], now: datetime) -> None:
    """Everything here is one transaction: the caller's, which has joined the writers."""
    source = sources.get(db, run.source_id)
    listing = _load_listing(db, run, source)
    sweep.extend_deadlines(db, now, source.id)
    source.open_postings = postings.count_open(db, source.id)
    proves_absence = listing.coverage.proves_absence
    in_question = sightings.in_question(db, source.id, run.id, proves_absence=proves_absence)
    were_open = sum(posting.is_open() for posting in in_question)
    result = reconcile(source, listing, in_question, now)
    new = (each.posting for each in result.decisions if each.before is None)
    source.open_postings += sum(posting.is_open() for posting in (*in_question, *new)) - were_open

    sightings.record(db, source.id, run.id, run.started_at)
    decisions.apply(
        db,
        result.decisions,
        run_id=run.id,
        run_date=run.run_date,
        now=now,
        baseline=source.awaits_baseline(),
    )
    # Left are those whose text is now part old and part new.
    decided = (each.posting for each in result.decisions)
    enrich.derive_again(db, [each.id or 0 for each in decided if each.content.is_behind()], now)
    if any(each.has_new_body for each in result.decisions):
        marks.keep_late_bodies(db)
    staging.clear(db, run.id)
    _record_outcome(db, run, source, listing, result, now)


def _load_listing(db: Connection, run: Row[*tuple[Any, ...]], source: JobSource) -> Listing:
    staged = staging.load_listing(db, run.id)
    readings = staging.load_readings(db, run.id)
    enrich.derive_staged(db, run.id, readings)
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
        answers=staging.answers_in(staged),
        unread_ids=set(staged.unread_ids),
        readings=readings,
    )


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
    outcome = {"state": RunState.SUCCEEDED, "error": caveat, **counts}
    last_attempt = db.execute(_END_RUN, {"run": run.id, **outcome}).scalar_one()
    stats = {f"integrate/{name}": count for name, count in counts.items()}
    attempts.save_stats(db, last_attempt, stats)

    if source.parked_on:
        sources.log(db, source.id, now, "unparked", "its weekly try succeeded")
    source.note_matches(len(listing.seen_ids), run.started_at)
    source.record_collection(
        run.run_date, run.started_at, listing.coverage, caveat, has_unsettled=result.is_unsettled()
    )
    normal = listing.coverage.is_normal and not result.held
    health.close_day(db, source, run.run_date, now, normal=normal)
