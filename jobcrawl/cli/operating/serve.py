"""`jobcrawl serve`."""

from typing import Annotated

import typer

from jobcrawl.cli import new_app
from jobcrawl.web.access import DEFAULT_HOST, DEFAULT_PORT

app = new_app()

Host = Annotated[
    str,
    typer.Option(envvar="JOBCRAWL_WEB_HOST", help="The address of the web pages."),
]
Port = Annotated[
    int,
    typer.Option(
        envvar="JOBCRAWL_WEB_PORT",
        min=0,
        max=65535,
        metavar="N",
        help="The port of the web pages; 0 takes a free one.",
    ),
]


@app.command()
def serve(
    host: Host = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    collect: Annotated[
        bool, typer.Option(help="Keep the schedule: collect each day, and send the digest.")
    ] = True,
    link: Annotated[
        bool, typer.Option(help="Print a sign-in link, unless the output is a file or the journal.")
    ] = True,
) -> None:
    """Serve the pages, the API and the feeds, collect daily and send the digest, until stopped."""
    from jobcrawl.web import server  # `up` and `demo` share the options, and need no FastAPI.

    server.serve(host, port, collects=collect, shows_link=link)
