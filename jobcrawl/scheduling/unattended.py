"""`jobcrawl up`: round after round, whatever fails, until a signal."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic

from filelock import FileLock, Timeout

from jobcrawl import config
from jobcrawl.alerts import delivery
from jobcrawl.domain.errors import JobcrawlError, SetupError
from jobcrawl.scheduling import logs, nodes, schedule
from jobcrawl.scheduling.processes import Child
from jobcrawl.scheduling.scrapyd import PrivateScrapyd
from jobcrawl.scheduling.supervisor import Supervisor
from jobcrawl.store import database
from jobcrawl.store.local import LocalServer
from jobcrawl.store.reading import symptoms

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 300
_SCRAPYD_START_SECONDS = 30
_LONGEST_INTEGRATE_SECONDS = 3600


def run(services: Mapping[str, Callable[[], Child]], *, own_scrapyd: bool) -> None:
    """`services` are further children to keep running, each by the name of its log."""
    others = nodes.configured()
    if not (own_scrapyd or others):
        raise SetupError("with no scrapyd of its own, `up` needs JOBCRAWL_SCRAPYD_NODES")
    hour, interval = schedule.daily_hour(), config.number("ROUND_SECONDS", 10)
    logs.prune()
    scrapyd = PrivateScrapyd()
    supervisor = Supervisor({"scrapyd": scrapyd.start, **services} if own_scrapyd else services)

    with _only_one(), _database(), supervisor:
        if own_scrapyd:
            supervisor.wait(_SCRAPYD_START_SECONDS, until=lambda: _answers(scrapyd.node))
        logger.info("Up. Collecting daily at %02d:00 %s", hour, config.zone())
        rounds = _Rounds(supervisor)
        while not supervisor.is_stopping:
            rounds.play([scrapyd.node, *others] if scrapyd.node else others)
            supervisor.wait(interval)
        logger.info("Stopping")


class _Rounds:
    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor
        self._sweep_at = monotonic()
        self._complaints: list[str] = []

    def play(self, to: list[nodes.Node]) -> None:
        """What stays wrong from one round to the next is said once."""
        before, self._complaints = self._complaints, []
        for step in (partial(self._dispatch, to), self._integrate, _send_digest):
            if self._supervisor.is_stopping:
                return
            try:
                step()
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

    def _dispatch(self, to: list[nodes.Node]) -> None:
        outcome = nodes.dispatch(schedule.platforms_to_crawl(), to)
        for platform, node in outcome.sent.items():
            logger.info("Sent %s to %s", platform, node.url)
        self._complaints += outcome.complaints

    def _integrate(self) -> None:
        # Most deadlines pass at midnight, and the morning's crawl may find them extended.
        is_sweep_due = monotonic() >= self._sweep_at and config.now().hour >= schedule.daily_hour()
        with database.reading() as db:
            if not (is_sweep_due or symptoms.staged_since(db)):
                return
        with Child("integrate", "integrate") as child:
            self._supervisor.wait(_LONGEST_INTEGRATE_SECONDS, lambda: child.status is not None)
        self._sweep_at = monotonic() + _SWEEP_SECONDS
        logs.prune()
        if child.status and not self._supervisor.is_stopping:
            self._complaints.append(logs.failure_of(child.name))


def _send_digest() -> None:
    """It decides whether the time has come, logs a failure and backs off by itself."""
    delivery.send_daily(config.now())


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
