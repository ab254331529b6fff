"""One crawl process's hold on one platform's queue."""

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import takewhile

from sqlalchemy import Connection, func, select

from jobcrawl import config
from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.capabilities import SourceCapabilities
from jobcrawl.domain.crawl.whitelist import Whitelist
from jobcrawl.domain.errors import Cause, InputError, JobcrawlError
from jobcrawl.domain.sources.runs import AttemptResult, most_details_with_list
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import database, locks, platforms, sources
from jobcrawl.store.crawl import attempts, known, queue, staging
from jobcrawl.store.crawl.attempts import Attempt
from jobcrawl.store.tables.sources import sources as sources_table

Stats = Mapping[str, float]


class CrawlSession:
    """Claims, stages and finishes on the very connection that holds the platform's lock.

    A process that has lost the connection has lost the lock, and so can publish nothing.
    """

    def __init__(
        self,
        platform: str,
        capabilities: SourceCapabilities,
        source_id: int | None,
        *,
        lists_first: bool = False,
    ) -> None:
        self.awaits_hosts = False
        """At the last claim, a due run was passed over because its hosts were being read."""
        self._platform = platform
        self._policy = capabilities.policy
        self._needs_links = capabilities.needs_stored_links
        # A job with no company would be of no use to see early.
        self._lists_first = lists_first and not capabilities.company_only_in_detail
        self._source_id = source_id
        self._db = database.connect()
        self._hosts_of: dict[Attempt, set[str]] = {}
        """Their locks last across transactions, and end with the connection."""
        self._last_goes_alone = False

    def try_lock(self, *, longest_silence: timedelta) -> bool:
        """The server takes the lock back from a process that is frozen for longer than that."""
        limit = f"{longest_silence // timedelta(milliseconds=1)}ms"
        with self._transaction() as db:
            for name in ("idle_session_timeout", "idle_in_transaction_session_timeout"):
                db.execute(select(func.set_config(name, limit, False)))
            return locks.try_hold_for_session(db, queue.lock_name(self._platform))

    def report_progress(self, stats: Mapping[Attempt, Stats]) -> None:
        """For the sources' pages. It fails when the connection, and so the lock, is lost."""
        with self._transaction() as db:
            db.execute(select(1))
            for attempt in stats.keys() & self._hosts_of.keys():
                attempts.save_stats(db, attempt.id, stats[attempt])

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

    def claim(self) -> tuple[Attempt, Assignment] | None:
        """Begin the first due run whose hosts nobody is reading."""
        now = config.now()
        with self._transaction() as db:
            locks.join_writers(db)
            begun = self._begin_next(db, now)
        if begun is None:
            return None
        attempt, source = begun
        with self._transaction() as db:
            stored = known.stored(db, source.id)
            return attempt, Assignment(
                descriptor=source.descriptor(attempt.run_date),
                label=source.label,
                source_id=source.id,
                company=source.given_company,
                extra_hosts=source.extra_hosts,
                known=stored,
                links=known.links(db, source.id) if self._needs_links else {},
                doubted=known.doubted(db, source, now),
                cached_list=known.load_cached_list(db, source.id, attempt.id),
                layout=known.load_layout(db, source.id),
                most_details=math.inf if stored else self._most_details(db, source, now),
                has_permit=self._platform in platforms.load_permits(db),
                pauses=platforms.load_pauses(db, now),
            )

    def awaits_integrate(self) -> bool:
        """Whether a list is staged whose details will be due once it has gone in."""
        with self._transaction() as db:
            return queue.has_list_staged_first(db, self._platform)

    def stage(self, attempt: Attempt, rows: Sequence[staging.Staged]) -> None:
        with self._transaction() as db:
            staging.stage(db, attempt.run_id, rows)

    def finish(self, attempt: Attempt, result: AttemptResult, stats: Stats) -> None:
        with self._transaction() as db:
            # A failure alters the source, and may be news.
            (locks.become_writer if result.failure else locks.join_writers)(db)
            platforms.save_pauses(db, result.pauses)
            if attempts.is_wanted(db, attempt):
                attempts.finish(db, attempt, result, stats, config.now())
        hosts = self._hosts_of.pop(attempt)
        with self._transaction() as db:  # Only now can their next holder see the pauses.
            _release(db, hosts)

    def close(self, cause: str, stats: Mapping[Attempt, Stats]) -> None:
        """Let go of the locks. Attempts still in progress fail with that cause."""
        try:
            for attempt in self._hosts_of:
                with self._writing() as db:
                    if attempts.is_wanted(db, attempt):
                        attempts.save_stats(db, attempt.id, stats.get(attempt, {}))
                        attempts.interrupt(db, attempt, cause, config.now())
        finally:
            self._db.close()

    def _begin_next(self, db: Connection, now: datetime) -> tuple[Attempt, JobSource] | None:
        self.awaits_hosts = False
        for run, source in attempts.due(db, self._platform, self._source_id, now):
            allowed = Whitelist.of(
                self._policy, source.descriptor(run.run_date), source.extra_hosts
            )
            hosts = {name for host in allowed.hosts for name in self._policy.names_of(host)}
            # It may be what killed the last crawl, and must not use up the attempts of others.
            goes_alone = Cause.of(run.error or "").code == "crawl_died"
            is_alone = goes_alone or self._last_goes_alone
            is_crowded = any(is_alone or hosts & held for held in self._hosts_of.values())
            if not is_crowded and _try_take(db, hosts):
                attempt = attempts.begin(db, run, now)
                self._hosts_of[attempt], self._last_goes_alone = hosts, goes_alone
                return attempt, source
            self.awaits_hosts = True
        return None

    def _most_details(self, db: Connection, source: JobSource, now: datetime) -> float:
        if not (self._lists_first and source.awaits_baseline()) or _takes_over(db, source):
            return math.inf
        in_line = queue.count_first_runs(db, self._platform, now) / self._policy.hosts_at_once
        delay = self._policy.min_delay * config.delay_scale()
        return most_details_with_list(max(in_line, 1), delay)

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


def _takes_over(db: Connection, source: JobSource) -> bool:
    """Its first postings are paired with those of another source, by their descriptions too."""
    return bool(source.stands_in_for or sources.find(db, sources_table.c.moved_to == source.id))


def _try_take(db: Connection, hosts: Set[str]) -> bool:
    """All of them, or none."""
    taken = set(
        takewhile(lambda host: locks.try_hold_for_session(db, f"host:{host}"), sorted(hosts))
    )
    if taken != hosts:
        _release(db, taken)
    return taken == hosts


def _release(db: Connection, hosts: Set[str]) -> None:
    for host in hosts:
        locks.release(db, f"host:{host}")
