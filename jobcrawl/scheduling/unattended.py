"""The two commands that keep the schedule until a signal: `up` and `serve`."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from threading import Event

from filelock import FileLock, Timeout

from jobcrawl import config
from jobcrawl.domain.errors import SetupError
from jobcrawl.scheduling import logs, nodes, schedule
from jobcrawl.scheduling.local_round import Crawls
from jobcrawl.scheduling.processes import Child
from jobcrawl.scheduling.scrapyd import PrivateScrapyd
from jobcrawl.scheduling.supervisor import Supervisor
from jobcrawl.store import database
from jobcrawl.store.local import LocalServer

logger = logging.getLogger(__name__)

_SCRAPYD_START_SECONDS = 30


def run(services: Mapping[str, Callable[[], Child]], *, own_scrapyd: bool) -> None:
    """`services` are further children to keep running, each by the name of its log."""
    others = nodes.configured()
    if not (own_scrapyd or others):
        raise SetupError("with no scrapyd of its own, `up` needs JOBCRAWL_SCRAPYD_NODES")
    scrapyd = PrivateScrapyd()
    supervisor = Supervisor({"scrapyd": scrapyd.start, **services} if own_scrapyd else services)
    rounds = schedule.Rounds(supervisor)
    logs.prune()

    def crawl() -> list[str]:
        return schedule.crawl_on([scrapyd.node, *others] if scrapyd.node else others)

    with _only_one(), _database(), supervisor:
        if own_scrapyd:
            supervisor.wait(_SCRAPYD_START_SECONDS, until=lambda: _answers(scrapyd.node))
        rounds.keep(rounds.all_steps(crawl))
        logger.info("Stopping")


def beside_pages(supervisor: Supervisor, asked: Event, *, collects: bool) -> None:
    """The schedule with no scrapyd of its own. A page sets `asked` when it has queued a run."""
    rounds, remote = schedule.Rounds(supervisor), nodes.configured()
    if not collects:
        rounds.keep([schedule.back_up])
        return
    with Crawls() as crawls:

        def crawl() -> list[str]:
            asked.clear()
            if remote:
                return schedule.crawl_on(remote)
            failures = crawls.take_failures()
            crawls.start(schedule.platforms_to_crawl())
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
