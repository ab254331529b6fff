"""`jobcrawl node`."""

from functools import partial
from typing import Annotated

import typer

from jobcrawl import config
from jobcrawl.cli import new_app, output
from jobcrawl.domain.errors import SetupError
from jobcrawl.scheduling import logs, nodes, scrapyd
from jobcrawl.scheduling.supervisor import Supervisor
from jobcrawl.store import database

app = new_app()

_DAY_SECONDS = 24 * 60 * 60


@app.command()
def node(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = scrapyd.LOOPBACK,
    port: Annotated[int, typer.Option(min=1, max=65535)] = nodes.DEFAULT_PORT,
) -> None:
    """Run a scrapyd node for `up` or `tick` to send crawls to, until stopped."""
    password = config.setting("SCRAPYD_PASSWORD")
    if not password:
        raise SetupError("set JOBCRAWL_SCRAPYD_PASSWORD: whoever reaches a node can run code on it")
    if host != scrapyd.LOOPBACK and not config.setting("DATABASE_URL"):
        raise SetupError("set JOBCRAWL_DATABASE_URL to the database that the scheduler uses")
    scrapyd.free_port(host, port)
    logs.prune()
    database.connect().close()
    logs.log_to_stderr()
    output.note(f"Starting a node on {host}:{port}")
    start = partial(scrapyd.start, f"node-{port}", host, port, password)
    with Supervisor({"scrapyd": start}) as supervisor:
        while not supervisor.is_stopping:
            supervisor.wait(_DAY_SECONDS)
            logs.prune()
