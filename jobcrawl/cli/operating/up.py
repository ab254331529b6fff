"""`jobcrawl up`."""

from functools import partial
from typing import Annotated

import typer

from jobcrawl.cli import new_app
from jobcrawl.cli.operating.serve import Host, Port
from jobcrawl.scheduling import logs, unattended
from jobcrawl.scheduling.processes import Child
from jobcrawl.web.access import DEFAULT_HOST, DEFAULT_PORT, Access

app = new_app()


@app.command()
def up(
    scrapyd: Annotated[
        bool, typer.Option(help="Crawl here too, and not only on JOBCRAWL_SCRAPYD_NODES.")
    ] = True,
    host: Host = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
) -> None:
    """Collect every source once a day, send the digest and serve the pages, until stopped."""
    Access.configured(host)  # Refused here, and not in a child's log.
    logs.log_to_stderr()
    serve = partial(
        Child, "web", "jobcrawl", "serve", f"--host={host}", f"--port={port}", "--no-collect"
    )
    unattended.run({"web": serve}, own_scrapyd=scrapyd)
