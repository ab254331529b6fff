"""Working through the staged runs, so that one bad run never costs the others."""

import logging
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select, update

from integrate.run import integrate_run
from jobcrawl import config
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.crawl.failures import FailureKind
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.sources.runs import INTEGRATE_TRIES, RunState
from jobcrawl.store import database, locks, sources
from jobcrawl.store.crawl import queue, staging
from jobcrawl.store.tables.runs import runs

logger = logging.getLogger(__name__)


_Run = Row[*tuple[Any, ...]]


_OLDEST = (
    select(*runs.c["id", "source_id"])
    .where(
        runs.c.state == RunState.STAGED, runs.c.source_id.not_in(bindparam("stuck", expanding=True))
    )
    .order_by(runs.c.run_date, runs.c.id)
    .limit(1)
)
_is_still_staged = (runs.c.id == bindparam("run")) & (runs.c.state == RunState.STAGED)
_COUNT_TRY = update(runs).where(_is_still_staged).values(integrate_tries=runs.c.integrate_tries + 1)
_TAKE = (
    select(runs, queue.is_listed_first.label("is_listed_first"))
    .where(_is_still_staged)
    .with_for_update(key_share=True)
)


@dataclass
class Backlog:
    db: Connection
    integrated: int = 0
    stuck_sources: set[int] = field(default_factory=set)
    """Those whose run failed: their later runs must wait for that one."""

    def work_through(self) -> None:
        """Integrate the staged runs, oldest first."""
        with locks.held_across_transactions(self.db, "integrate"):
            while True:
                with self.db.begin():
                    run = self.db.execute(_OLDEST, {"stuck": list(self.stuck_sources)}).first()
                if run is None:
                    return
                went_in = _integrate(self.db, run.id)
                self.integrated += bool(went_in)
                if went_in is False:
                    self.stuck_sources.add(run.source_id)


def _integrate(db: Connection, run_id: int) -> bool | None:
    """Whether the run went in. None where its source was removed a moment ago."""
    with db.begin():  # Counted beforehand, or a run that kills the process would do so for ever.
        db.execute(_COUNT_TRY, {"run": run_id})
    with db.begin():
        locks.join_writers(db)
        if (run := db.execute(_TAKE, {"run": run_id}).first()) is None:
            return None
        if cause := _try(db, run):
            _record_failure(db, run, cause, config.now())
        return not cause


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
    sources.close_day(db, source, run.run_date, now, normal=False)
