"""The schedule that `up`, `serve` and `tick` keep: collect, integrate, send and tidy up."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from threading import Event
from time import monotonic

from filelock import FileLock, Timeout

from jobcrawl import config
from jobcrawl.app.digest.service import delivery
from jobcrawl.app.operating.service import backups, heartbeat, maintenance
from jobcrawl.domain.errors import JobcrawlError, SetupError
from jobcrawl.domain.sources.outages import is_due_for_a_look, wants_stand_in
from jobcrawl.scheduling import logs, nodes
from jobcrawl.scheduling.local_round import Crawls
from jobcrawl.scheduling.processes import Child, Supervisor
from jobcrawl.scheduling.scrapyd import PrivateScrapyd
from jobcrawl.store import database, runs, sources
from jobcrawl.store.crawl import queue
from jobcrawl.store.local import LocalServer

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 300
_LONGEST_INTEGRATE_SECONDS = 3600

Step = Callable[[], Sequence[str] | None]
"""One part of a round. It may return what went wrong."""

_SCRAPYD_START_SECONDS = 30


def platforms_to_crawl() -> list[str]:
    """Enqueue what the hour calls for. Returns the platforms with work and no crawl."""
    now, hour = config.now(), config.daily_hour()
    with database.writing() as db:
        queue.enqueue_on_schedule(db, now, hour)
        with_work = queue.platforms_with_work(db, now)
        return [name for name in with_work if not queue.is_being_crawled(db, name)]


def crawl_on(to: Sequence[nodes.Node]) -> list[str]:
    outcome = nodes.dispatch(platforms_to_crawl(), to, lists_first=True)
    for platform, node in outcome.sent.items():
        logger.info("Sent %s to %s", platform, node.url)
    return outcome.complaints


def help_sources_that_are_down() -> bool:
    """True when a stand-in was queued. While this machine is offline, no site is to blame."""
    with database.reading() as db:
        active, now = sources.active(db), config.now()
    is_wanted = config.uses_stand_ins() and any(map(wants_stand_in, active))
    is_due = any(is_due_for_a_look(each, now) for each in active)
    if not (is_wanted or is_due) or any(each.offline_since for each in active):
        return False
    from jobcrawl.app.following.service import outages  # Imports Scrapy, which most days spare.

    outages.look_for_moves()
    return is_wanted and outages.begin_stand_ins()


def send_digest() -> None:
    """It decides whether the time has come, logs a failure and backs off by itself."""
    delivery.send_daily(config.now())


def back_up() -> None:
    if path := backups.keep_daily(config.now()):
        logger.info("Backed up to %s", path)


def archive() -> None:
    maintenance.archive_daily(config.now())


def send_heartbeat() -> None:
    heartbeat.send_daily(config.now())


CHORES = (back_up, archive, send_heartbeat)
"""They end a round. Each decides whether its time has come, and backs off by itself."""


class Rounds:
    """Round after round, whatever fails, until a signal."""

    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor
        self._hour, self._interval = config.daily_hour(), config.number("ROUND_SECONDS", 10)
        self._sweep_at = monotonic()
        self._complaints: list[str] = []

    def all_steps(self, crawl: Step) -> list[Step]:
        logger.info("Collecting daily at %02d:00 %s", self._hour, config.zone())
        return [crawl, self._integrate, self._help, send_digest, *CHORES]

    def keep(self, steps: Sequence[Step], is_wanted: Callable[[], bool] = lambda: False) -> None:
        """`is_wanted` brings the next round forward."""
        while not self._supervisor.is_stopping:
            self._play(steps)
            self._supervisor.wait(self._interval, until=is_wanted)

    def _play(self, steps: Sequence[Step]) -> None:
        """What stays wrong from one round to the next is said once."""
        before, self._complaints = self._complaints, []
        for step in steps:
            if self._supervisor.is_stopping:
                return
            try:
                self._complaints += step() or ()
            except JobcrawlError as error:
                self._complaints.append(str(error))
            except database.DATABASE_ERRORS as error:
                self._complaints.append(f"the database failed: {database.describe(error)}")
            except Exception as error:
                self._complaints.append(complaint := f"unexpected {type(error).__name__}")
                if complaint not in before:
                    logger.exception("A round failed")
        for complaint in dict.fromkeys(self._complaints):
            if complaint not in before:
                logger.warning("%s", complaint)

    def _help(self) -> None:
        help_sources_that_are_down()  # The next round crawls a stand-in.

    def _integrate(self) -> list[str]:
        is_sweep_due = monotonic() >= self._sweep_at and config.now().hour >= self._hour
        with database.reading() as db:
            if not (is_sweep_due or runs.staged_since(db)):
                return []
        with Child("integrate", "integrate", "--on-schedule") as child:
            self._supervisor.wait(_LONGEST_INTEGRATE_SECONDS, lambda: child.status is not None)
        self._sweep_at = monotonic() + _SWEEP_SECONDS
        logs.prune()
        has_failed = child.status and not self._supervisor.is_stopping
        return [logs.failure_of(child.name)] if has_failed else []


def run_unattended(services: Mapping[str, Callable[[], Child]], *, own_scrapyd: bool) -> None:
    """`services` are further children to keep running, each by the name of its log."""
    others = nodes.configured()
    if not (own_scrapyd or others):
        raise SetupError("with no scrapyd of its own, `up` needs JOBCRAWL_SCRAPYD_NODES")
    scrapyd = PrivateScrapyd()
    supervisor = Supervisor({"scrapyd": scrapyd.start, **services} if own_scrapyd else services)
    rounds = Rounds(supervisor)
    logs.prune()

    def crawl() -> list[str]:
        return crawl_on([scrapyd.node, *others] if scrapyd.node else others)

    with _only_one(), _database(), supervisor:
        if own_scrapyd:
            supervisor.wait(_SCRAPYD_START_SECONDS, until=lambda: _answers(scrapyd.node))
        rounds.keep(rounds.all_steps(crawl))
        logger.info("Stopping")


def beside_pages(supervisor: Supervisor, asked: Event, *, collects: bool) -> None:
    """The schedule with no scrapyd of its own. A page sets `asked` when it has queued a run."""
    rounds, remote = Rounds(supervisor), nodes.configured()
    if not collects:
        rounds.keep([back_up])
        return
    with Crawls() as crawls:

        def crawl() -> list[str]:
            asked.clear()
            if remote:
                return crawl_on(remote)
            failures = crawls.take_failures()
            crawls.start(platforms_to_crawl())
            return list(map(logs.failure_of, failures))

        rounds.keep(rounds.all_steps(crawl), lambda: asked.is_set() or crawls.has_one_ended())


def _answers(node: nodes.Node | None) -> bool:
    with suppress(nodes.NodeError):
        return node is not None and bool(node.jobs())
    return False


@contextmanager
def _only_one() -> Iterator[None]:
    try:
        lock = FileLock(config.folder("scrapyd") / "up.lock").acquire(blocking=False)
    except Timeout:
        raise SetupError(f"`jobcrawl up` is already running in {config.home()}") from None
    with lock:
        yield


@contextmanager
def _database() -> Iterator[None]:
    """Reach the database, and leave the local server as it was found."""
    server = LocalServer(config.home())
    is_ours = not config.setting("DATABASE_URL") and not server.is_running()
    try:
        database.connect().close()
        yield
    finally:
        if is_ours:
            server.stop()
