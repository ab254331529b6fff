"""`jobcrawl up`, `tick` and `node`."""

import sys
from functools import cache, partial
from typing import Annotated

import typer

from jobcrawl import config
from jobcrawl.app import terminal
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.digest.service import delivery
from jobcrawl.app.operating.service import schedule
from jobcrawl.app.terminal import Host, Port, new_app
from jobcrawl.config import DEFAULT_HOST, DEFAULT_PORT
from jobcrawl.domain.errors import JobcrawlError, SetupError
from jobcrawl.scheduling import logs, nodes
from jobcrawl.scheduling import scrapyd as scheduling_scrapyd
from jobcrawl.scheduling.local_round import crawl_and_integrate
from jobcrawl.scheduling.processes import Child, Supervisor, exit_on_sigterm
from jobcrawl.scheduling.scrapyd import free_port
from jobcrawl.store import database

app = new_app()

_DAY_SECONDS = 24 * 60 * 60


@app.command()
def up(
    scrapyd: Annotated[
        bool, typer.Option(help="Crawl here too, and not only on JOBCRAWL_SCRAPYD_NODES.")
    ] = True,
    host: Host = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
) -> None:
    """Collect every source once a day, send the digest and serve the pages, until stopped."""
    accounts.token()  # A bad one is refused here, and not in a child's log.
    logs.log_to_stderr()
    port = port or free_port(host)

    @cache
    def invite_once() -> None:
        origin = accounts.origin(host, free_port(host, port))  # No link to another program's port.
        print(f"Serving on {origin}")
        # Whatever else reads an unattended command's output keeps it.
        accounts.invite(origin, with_link=sys.stdout.isatty())

    def serve() -> Child:
        invite_once()
        options = (f"--host={host}", f"--port={port}", "--no-collect", "--no-link")
        return Child("web", "jobcrawl", "serve", *options)

    schedule.run_unattended({"web": serve}, own_scrapyd=scrapyd)


@app.command()
def tick() -> None:
    """One round of the schedule, for cron or systemd. Silent unless something fails.

    With JOBCRAWL_SCRAPYD_NODES it sends the crawls there, and a later tick integrates them.
    """
    remote = nodes.configured()
    logs.prune()
    platforms = schedule.platforms_to_crawl()
    failures = []
    if remote:
        outcome = nodes.dispatch(platforms, remote)
        for complaint in dict.fromkeys(outcome.complaints):
            terminal.note(complaint)
        failures += [f"no node took {name}" for name in outcome.unsent]
    with exit_on_sigterm():
        failures += map(logs.failure_of, crawl_and_integrate([] if remote else platforms))
        if schedule.help_sources_that_are_down() and not remote:
            failures += map(logs.failure_of, crawl_and_integrate(schedule.platforms_to_crawl()))
    if not delivery.send_daily(config.now()):
        failures.append("the digest did not reach every channel")
    for chore in schedule.CHORES:
        try:
            chore()
        except JobcrawlError as error:
            failures.append(str(error))
    for failure in failures:
        terminal.note(failure)
    if failures:
        raise typer.Exit(1)


@app.command()
def node(
    host: Annotated[
        str, typer.Option(help="The address to listen on.")
    ] = scheduling_scrapyd.LOOPBACK,
    port: Annotated[int, typer.Option(min=1, max=65535)] = nodes.DEFAULT_PORT,
) -> None:
    """Run a scrapyd node for `up` or `tick` to send crawls to, until stopped."""
    password = config.setting("SCRAPYD_PASSWORD")
    if not password:
        raise SetupError("set JOBCRAWL_SCRAPYD_PASSWORD: whoever reaches a node can run code on it")
    if host != scheduling_scrapyd.LOOPBACK and not config.setting("DATABASE_URL"):
        raise SetupError("set JOBCRAWL_DATABASE_URL to the database that the scheduler uses")
    scheduling_scrapyd.free_port(host, port)
    logs.prune()
    database.connect().close()
    logs.log_to_stderr()
    terminal.note(f"Starting a node on {host}:{port}")
    start = partial(scheduling_scrapyd.start, f"node-{port}", host, port, password)
    with Supervisor({"scrapyd": start}) as supervisor:
        while not supervisor.is_stopping:
            supervisor.wait(_DAY_SECONDS)
            logs.prune()
