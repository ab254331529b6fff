"""Working through the staged runs, so that one bad run never costs the others."""

import logging
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, select, update

from integrate.run import integrate_run
from jobcrawl import config
from jobcrawl.domain.crawl.causes import Cause
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.crawl.failures import FailureKind
from jobcrawl.domain.sources.runs import INTEGRATE_TRIES, RunState
from jobcrawl.store import database, health, locks, sources
from jobcrawl.store.crawl import staging
from jobcrawl.store.tables.runs import runs

logger = logging.getLogger(__name__)


_Run = Row[*tuple[Any, ...]]


def integrate_staged(db: Connection, stuck_sources: set[int]) -> int:
    """Integrate the staged runs, oldest first, and count them.

    A source whose run fails joins `stuck_sources`: its later runs must wait for that one.
    """
    integrated = 0
    with locks.held_across_transactions(db, "integrate"):
        while run := _begin_try(db, stuck_sources):
            with db.begin():
                locks.become_writer(db)
                if not db.scalar(select(runs.c.id).where(runs.c.id == run.id)):
                    continue  # Its source was removed a moment ago.
                if cause := _try(db, run):
                    stuck_sources.add(run.source_id)
                    _record_failure(db, run, cause, config.now())
                else:
                    integrated += 1
    return integrated


def _begin_try(db: Connection, stuck_sources: set[int]) -> _Run | None:
    """The try is counted beforehand, or a run that kills the process would do so for ever."""
    oldest = (
        select(runs.c.id)
        .where(runs.c.state == RunState.STAGED, runs.c.source_id.not_in(stuck_sources))
        .order_by(runs.c.run_date, runs.c.id)
        .limit(1)
        .scalar_subquery()
    )
    counted = update(runs).where(runs.c.id == oldest)
    with db.begin():
        return db.execute(
            counted.values(integrate_tries=runs.c.integrate_tries + 1).returning(runs)
        ).first()


def _try(db: Connection, run: _Run) -> str | None:
    """The cause, when the run does not go in."""
    if run.integrate_tries > INTEGRATE_TRIES:
        return "the process died or lost its database connection"
    try:
        with db.begin_nested():
            integrate_run(db, run, config.now())
    except Exception as error:
        if db.invalidated:
            raise
        return database.describe(error)
    return None


def _record_failure(db: Connection, run: _Run, cause: str, now: datetime) -> None:
    tries = min(run.integrate_tries, INTEGRATE_TRIES)
    error = Cause("integrate_failed", tries=tries, limit=INTEGRATE_TRIES, detail=cause)
    logger.error("run %s of source %s: %s", run.id, run.source_id, error)
    source = sources.get(db, run.source_id)
    source.record_failure(run.run_date, FailureKind.TRANSIENT, error)
    if tries < INTEGRATE_TRIES:
        sources.save(db, source)
        return
    this_run = update(runs).where(runs.c.id == run.id)
    db.execute(this_run.values(state=RunState.SET_ASIDE, coverage=Coverage.FAILED, error=error))
    staging.clear(db, run.id)
    health.close_day(db, source, run.run_date, now, normal=False)
