"""Integrating one staged run."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import Boolean, Connection, Row, Select, Text, bindparam, func, select, update

from integrate import sweep
from jobcrawl.app.applications import service as applications
from jobcrawl.app.search.service import upkeep
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.postings.content import TRACKED_FIELDS
from jobcrawl.domain.postings.posting import EventType, JobPosting
from jobcrawl.domain.postings.reconciliation import Listing, Reconciliation, reconcile
from jobcrawl.domain.sources.health import is_lasting
from jobcrawl.domain.sources.runs import RunState
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import decisions, held_values, jobs, locks, sources
from jobcrawl.store import postings as posting_store
from jobcrawl.store.crawl import attempts, queue, staging
from jobcrawl.store.postings import is_open
from jobcrawl.store.tables.postings import postings, staged_listings, staged_postings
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


_TOLD = [kind for kind in EventType if kind in RUN_COUNTS]
_FILTERED_BY = ("location", "career", "employment_type", "pay")
_id = postings.c.source_job_id
_of_source = postings.c.source_id == bindparam("source")


def integrate_run(db: Connection, run: Row[*tuple[Any, ...]], now: datetime) -> None:
    """Everything here is one transaction: the caller's, which has joined the writers."""
    source = sources.get(db, run.source_id)
    if source.moved_to:  # While this run was under way. Its postings may have left it by now.
        staging.clear(db, run.id)
        db.execute(_END_RUN, {"run": run.id, "state": RunState.CANCELLED})
        queue.keep_success(db, runs.c.id == run.id)
        return
    listing = _load_listing(db, run, source)
    sweep.extend_deadlines(db, now, source.id)
    source.open_postings = posting_store.count_open(db, source.id)
    proves_absence = listing.coverage.proves_absence
    in_question = _postings_in_question(db, source.id, run.id, proves_absence=proves_absence)
    were_open = sum(posting.is_open() for posting in in_question)
    was_in_doubt = bool(source.changes.suspect_fields)
    followed = jobs.followed_postings(db, source.id) if was_in_doubt else ()
    result = reconcile(source, listing, in_question, now, followed)
    new = (each.posting for each in result.decisions if each.before is None)
    source.open_postings += sum(posting.is_open() for posting in (*in_question, *new)) - were_open

    _record_sightings(db, source.id, run.id, run.started_at)
    if was_in_doubt != bool(result.held_changes):  # A move may have brought those of an old hold.
        held_values.clear(db, source.id)
    if result.held_changes:
        _note_held_values(db, source.id, run.id, listing, result)
    _leave_unread(db, run.id, result.held_changes)
    decisions.apply(
        db,
        result.decisions,
        run_id=run.id,
        run_date=run.run_date,
        now=now,
        read_at=run.started_at,
        baseline=source.awaits_baseline(),
    )
    if any(each.has_new_body for each in result.decisions):
        applications.keep_late_bodies(db)
    staging.clear(db, run.id)
    _record_outcome(db, run, source, listing, result, now)
    if posting_store.have_changed(db):
        locks.take_turn_to_tell(db)
        upkeep.refresh(db)


def _load_listing(db: Connection, run: Row[*tuple[Any, ...]], source: JobSource) -> Listing:
    staged = staging.load_listing(db, run.id)
    readings = staging.load_readings(db, run.id)
    former_company = source.company
    source.site_company = staged.site_company or source.site_company
    if company := source.company:
        if company != former_company or source.is_named_by_label():
            posting_store.rename_company(db, source.id, company)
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
    # Its list may have gone in before its details.
    events = {str(kind): counts[kind] + (getattr(run, kind) or 0) for kind in _TOLD}
    outcome = {"state": RunState.SUCCEEDED, "error": caveat, **counts, **events}
    last_attempt = db.execute(_END_RUN, {"run": run.id, **outcome}).scalar_one()
    stats = {f"integrate/{name}": count for name, count in counts.items()}
    attempts.save_stats(db, last_attempt, stats)
    if run.is_listed_first:
        source.listed_first = True
        queue.enqueue_details(db, run.id, now)
    elif source.awaits_details() and _ends_wait_for_details(db, source, listing, result):
        source.stop_awaiting_details(now)

    if source.parked_on:
        sources.log(db, source.id, now, "unparked", "its weekly try succeeded")
    source.note_matches(len(listing.seen_ids), run.started_at)
    source.record_collection(
        run.run_date, run.started_at, listing.coverage, caveat, has_unsettled=result.is_unsettled()
    )
    normal = listing.coverage.is_normal and not result.held
    sources.close_day(db, source, run.run_date, now, normal=normal)


def _ends_wait_for_details(
    db: Connection, source: JobSource, listing: Listing, result: Reconciliation
) -> bool:
    """Not while every one fails, until that has lasted so long that the digest reports it."""
    has_some = any(each.detail_read_at for each in listing.readings.values())
    collected = (runs.c.source_id == source.id) & (runs.c.state == RunState.SUCCEEDED)
    days = db.execute(select(func.count()).where(collected)).scalar_one()
    return has_some or not result.has_partial_readings or is_lasting(days)


def _listed(column: str) -> Select[str]:
    ids = func.unnest(staged_listings.c[column], type_=Text)
    return select(ids).where(staged_listings.c.run_id == bindparam("run"))


def _staged(column: str) -> Select[str]:
    return select(staged_postings.c[column]).where(staged_postings.c.run_id == bindparam("run"))


# IS TRUE keeps this a hashed look-up, whatever the planner guesses of the array.
_is_seen = _id.in_(_listed("seen_ids")).is_(True)
_has_carried_deadline = postings.c.carried_fields.any_() == "deadline"
_IN_QUESTION = posting_store.WHOLE.where(
    _of_source,
    _id.in_(_staged("source_job_id"))
    | postings.c.body_hash.in_(_staged("body_hash"))
    | _id.in_(_listed("dated_ids"))
    | _id.in_(_listed("unread_ids"))
    | (
        _is_seen
        & (~is_open | postings.c.stale | postings.c.deadline_unread | _has_carried_deadline)
    )
    | (bindparam("proves_absence", type_=Boolean) & is_open & ~_is_seen),
)
_RECORD = (
    update(postings)
    .where(_of_source, postings.c.last_seen_at != bindparam("seen_at"), _is_seen)
    .values(last_seen_at=bindparam("seen_at"), miss_count=0)
)


def _postings_in_question(
    db: Connection, source_id: int, run_id: int, *, proves_absence: bool
) -> list[JobPosting]:
    """All that the domain could decide anything about: on an ordinary day, a few in a hundred."""
    values = {"source": source_id, "run": run_id, "proves_absence": proves_absence}
    return list(map(posting_store.from_row, db.execute(_IN_QUESTION, values)))


def _record_sightings(db: Connection, source_id: int, run_id: int, seen_at: datetime) -> None:
    """JobPosting.mark_found, for the many postings of which there is nothing else to say."""
    db.execute(_RECORD, {"source": source_id, "run": run_id, "seen_at": seen_at})


def _note_held_values(
    db: Connection, source_id: int, run_id: int, listing: Listing, result: Reconciliation
) -> None:
    """A posting whose detail was not read today keeps what an earlier day showed."""
    read_whole = [job_id for job_id, each in listing.readings.items() if each.row_digest]
    held_values.clear(db, source_id, read_whole)
    held_values.save(db, run_id, result.held_changes, listing.readings)


def _leave_unread(db: Connection, run_id: int, held: Collection[str]) -> None:
    """A new posting is better off without a suspect value, by which a watch might pass it by."""
    columns = [
        each for name in held if name in _FILTERED_BY for each in TRACKED_FIELDS[name].columns
    ]
    if held:
        theirs = update(staged_postings).filter_by(run_id=run_id)
        db.execute(theirs.values(dict.fromkeys([*columns, "row_digest"])))
