"""One crawl process's hold on one platform's queue."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta

from sqlalchemy import Connection, func, select

from jobcrawl import config
from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.errors import InputError, JobcrawlError
from jobcrawl.domain.sources.runs import AttemptResult
from jobcrawl.store import database, locks, platforms, sources
from jobcrawl.store.crawl import attempts, known, queue, staging


class CrawlSession:
    """Claims, stages and finishes on the very connection that holds the platform's lock.

    A process that has lost the connection has lost the lock, and so can publish nothing.
    """

    def __init__(self, platform: str, source_id: int | None) -> None:
        self._platform = platform
        self._source_id = source_id
        self._db = database.connect()
        self._attempt: attempts.Attempt | None = None

    def try_lock(self, *, longest_silence: timedelta) -> bool:
        """The server takes the lock back from a process that is frozen for longer than that."""
        limit = f"{longest_silence // timedelta(milliseconds=1)}ms"
        with self._transaction() as db:
            for name in ("idle_session_timeout", "idle_in_transaction_session_timeout"):
                db.execute(select(func.set_config(name, limit, False)))
            return locks.try_hold_for_session(db, queue.lock_name(self._platform))

    def report_progress(self, stats: Mapping[str, float]) -> None:
        """For the source's page. It fails when the connection, and so the lock, is lost."""
        with self._transaction() as db:
            db.execute(select(1))
            if self._attempt:
                attempts.save_stats(db, self._attempt.id, stats)

    def prepare(self, *, enqueue: bool) -> None:
        now = config.now()
        with self._writing() as db:
            attempts.bury_dead(db, self._platform, now)
            queue.expire(db, now)
            if self._source_id is not None:
                source = sources.get(db, self._source_id)
                if source.platform != self._platform:
                    raise InputError(f"source {source.id} is on {source.platform}")
                queue.enqueue(db, [source] if source.is_due(now.date()) else [], now)
            elif enqueue:
                queue.enqueue_day(db, now, self._platform)

    def claim(self) -> Assignment | None:
        now = config.now()
        with self._writing() as db:
            attempt = attempts.claim(db, self._platform, self._source_id, now)
            if attempt is None:
                return None
            source = sources.get(db, attempt.source_id)
        self._attempt = attempt
        with self._transaction() as db:
            return Assignment(
                descriptor=source.descriptor(attempt.run_date),
                label=source.label,
                source_id=source.id,
                company=source.given_company,
                extra_hosts=source.extra_hosts,
                known=known.stored(db, source.id),
                doubted=known.doubted(db, source.id, now),
                has_permit=self._platform in platforms.load_permits(db),
                pauses=platforms.load_pauses(db, now),
            )

    def stage(self, rows: Sequence[Sequence[object]]) -> None:
        assert self._attempt
        with self._transaction() as db:
            staging.stage(db, self._attempt.run_id, rows)

    def finish(self, result: AttemptResult, stats: Mapping[str, float]) -> None:
        assert self._attempt
        with self._writing() as db:
            platforms.save_pauses(db, result.pauses)
            if attempts.is_wanted(db, self._attempt):
                attempts.finish(db, self._attempt, result, stats, config.now())
        self._attempt = None

    def close(self, cause: str, stats: Mapping[str, float]) -> None:
        """Let go of the lock. An attempt still in progress fails with that cause."""
        try:
            if self._attempt:
                with self._writing() as db:
                    if attempts.is_wanted(db, self._attempt):
                        attempts.save_stats(db, self._attempt.id, stats)
                        attempts.interrupt(db, self._attempt, cause, config.now())
        finally:
            self._db.close()

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        # SQLAlchemy would reconnect by itself, without the lock.
        if self._db.invalidated:
            raise JobcrawlError("the database connection was lost, and the platform's lock with it")
        with self._db.begin():
            yield self._db

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._transaction() as db:
            locks.become_writer(db)
            yield db
