"""`jobcrawl up`."""

from collections.abc import Callable
from typing import Annotated

import typer

from jobcrawl.cli import new_app
from jobcrawl.scheduling import logs, unattended
from jobcrawl.scheduling.processes import Child

app = new_app()


@app.command()
def up(
    scrapyd: Annotated[
        bool, typer.Option(help="Crawl here too, and not only on JOBCRAWL_SCRAPYD_NODES.")
    ] = True,
) -> None:
    """Collect every source once a day, and send the digest, until stopped."""
    logs.log_to_stderr()
    services: dict[str, Callable[[], Child]] = {}
    unattended.run(services, own_scrapyd=scrapyd)
