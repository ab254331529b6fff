"""Working through the staged runs, so that one bad run never costs the others."""

import logging
import os
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import datetime
from typing import Any

from sqlalchemy import ARRAY, BigInteger, Connection, Row, all_, bindparam, func, select, update

from integrate.run import integrate_run
from jobcrawl import config
from jobcrawl.domain.crawl.causes import Cause
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.crawl.failures import FailureKind
from jobcrawl.domain.sources.runs import INTEGRATE_TRIES, RunState
from jobcrawl.store import database, locks, sources
from jobcrawl.store.crawl import staging
from jobcrawl.store.tables.postings import staged_listings
from jobcrawl.store.tables.runs import runs

logger = logging.getLogger(__name__)


_Run = Row[*tuple[Any, ...]]

_MOST_AT_ONCE = 4
# Smaller runs are over before another connection is open, and keep their order this way.
_ROWS_WORTH_A_THREAD = 500

_oldest = (
    select(runs.c.id)
    .where(
        runs.c.state == RunState.STAGED,
        runs.c.source_id != all_(bindparam("passed_over", type_=ARRAY(BigInteger))),
    )
    .order_by(runs.c.run_date, runs.c.id)
    .limit(1)
    .scalar_subquery()
)
_listed = select(func.cardinality(staged_listings.c.seen_ids)).where(
    staged_listings.c.run_id == runs.c.id
)
_NEXT = (
    select(runs.c.id, runs.c.source_id, runs.c.integrate_tries)
    .add_columns(_listed.scalar_subquery().label("listed"))
    .where(runs.c.id == _oldest)
)
_is_still_staged = (runs.c.id == bindparam("run")) & (runs.c.state == RunState.STAGED)
_COUNT_TRY = update(runs).where(_is_still_staged).values(integrate_tries=runs.c.integrate_tries + 1)
_TAKE = select(runs).where(_is_still_staged).with_for_update(key_share=True)


class Backlog:
    """Large runs of different sources go in side by side, each on a connection of its own."""

    def __init__(self, db: Connection) -> None:
        self.integrated = 0
        self.stuck_sources: set[int] = set()
        """Those whose run failed: their later runs must wait for that one."""
        self._db = db
        self._at_once = min(os.cpu_count() or 1, _MOST_AT_ONCE)
        self._threads = ThreadPoolExecutor(self._at_once, "integrate")
        self._spare: list[Connection] = []
        self._under_way: dict[Future[bool | None], int] = {}

    def close(self) -> None:
        self._threads.shutdown()
        for db in self._spare:
            db.close()

    def work_through(self) -> None:
        """Integrate the staged runs, oldest first."""
        with locks.held_across_transactions(self._db, "integrate"):
            while (run := self._next()) or self._under_way:
                if run:
                    self._begin(run)
                else:
                    self._wait(until_fewer_than=len(self._under_way))

    def _next(self) -> _Run | None:
        self._wait(until_fewer_than=self._at_once)
        passed_over = [*self.stuck_sources, *self._under_way.values()]
        with self._db.begin():
            return self._db.execute(_NEXT, {"passed_over": passed_over}).first()

    def _begin(self, run: _Run) -> None:
        if run.integrate_tries:
            # It may be what killed the process, and must not use up the tries of others.
            self._wait(until_fewer_than=1)
        if run.integrate_tries or (run.listed or 0) < _ROWS_WORTH_A_THREAD:
            self._note(run.source_id, _integrate(self._db, run.id))
        else:
            self._under_way[self._threads.submit(self._aside, run.id)] = run.source_id

    def _aside(self, run_id: int) -> bool | None:
        try:
            db = self._spare.pop()
        except IndexError:
            db = database.connect()
        try:
            return _integrate(db, run_id)
        finally:
            self._spare.append(db)

    def _wait(self, *, until_fewer_than: int) -> None:
        while len(self._under_way) >= until_fewer_than:
            for done in wait(self._under_way, return_when=FIRST_COMPLETED).done:
                self._note(self._under_way.pop(done), done.result())

    def _note(self, source_id: int, went_in: bool | None) -> None:
        if went_in:
            self.integrated += 1
        elif went_in is not None:
            self.stuck_sources.add(source_id)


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
