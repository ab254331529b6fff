"""`jobcrawl up`."""

import sys
from functools import cache
from typing import Annotated

import typer

from jobcrawl.cli import new_app
from jobcrawl.cli.operating.serve import Host, Port
from jobcrawl.scheduling import logs, unattended
from jobcrawl.scheduling.processes import Child
from jobcrawl.scheduling.scrapyd import free_port
from jobcrawl.web import links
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
    port = port or free_port(host)

    @cache
    def invite_once() -> None:
        origin = links.origin(host, free_port(host, port))  # No link to another program's port.
        print(f"Serving on {origin}")
        # Whatever else reads an unattended command's output keeps it.
        links.invite(origin, with_link=sys.stdout.isatty())

    def serve() -> Child:
        invite_once()
        options = (f"--host={host}", f"--port={port}", "--no-collect", "--no-link")
        return Child("web", "jobcrawl", "serve", *options)

    unattended.run({"web": serve}, own_scrapyd=scrapyd)
