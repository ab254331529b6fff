"""Working through the staged runs, so that one bad run never costs the others."""

import logging
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, select, update

from integrate.run import integrate_run
from jobcrawl import config
from jobcrawl.domain.coverage import Coverage
from jobcrawl.domain.failures import FailureKind
from jobcrawl.domain.runs import INTEGRATE_TRIES, RunState
from jobcrawl.store import database, health, locks, sources, staging
from jobcrawl.store.tables.runs import runs

logger = logging.getLogger(__name__)


def integrate_staged(db: Connection, stuck_sources: set[int]) -> int:
    """Integrate the staged runs, oldest first, and count them.

    A source whose run fails joins `stuck_sources`: its later runs must wait for that one.
    """
    integrated = 0
    while True:
        with db.begin():
            locks.become_writer(db)
            run = db.execute(
                select(runs)
                .where(runs.c.state == RunState.STAGED, runs.c.source_id.not_in(stuck_sources))
                .order_by(runs.c.run_date, runs.c.id)
                .limit(1)
            ).first()
            if run is None:
                return integrated
            try:
                with db.begin_nested():
                    integrate_run(db, run, config.now())
                integrated += 1
            except Exception as error:
                if db.invalidated:
                    raise
                stuck_sources.add(run.source_id)
                _record_failure(db, run, database.describe(error), config.now())


def _record_failure(db: Connection, run: Row[*tuple[Any, ...]], cause: str, now: datetime) -> None:
    failures = run.integrate_failures + 1
    error = f"integrate failed ({failures} of {INTEGRATE_TRIES} tries): {cause}"
    logger.error("run %s of source %s: %s", run.id, run.source_id, error)
    this_run = update(runs).where(runs.c.id == run.id)
    db.execute(this_run.values(integrate_failures=failures))
    source = sources.get(db, run.source_id)
    source.record_failure(run.run_date, FailureKind.TRANSIENT, error)
    if failures < INTEGRATE_TRIES:
        sources.save(db, source)
        return
    db.execute(this_run.values(state=RunState.SET_ASIDE, coverage=Coverage.FAILED, error=error))
    staging.clear(db, run.id)
    health.close_day(db, source, run.run_date, now, normal=False)
