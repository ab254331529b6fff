"""`jobcrawl token`."""

from typing import Annotated

import typer

from jobcrawl.app import terminal
from jobcrawl.app.accounts import service
from jobcrawl.app.terminal import new_app

app = new_app()


@app.command()
def token(
    link: Annotated[
        bool, typer.Option("--link", help="Print a link that signs a browser in, instead.")
    ] = False,
    new: Annotated[
        bool,
        typer.Option("--new", help="Replace the token first. Sessions and feed addresses end."),
    ] = False,
) -> None:
    """Print the token that opens the web pages and the API."""
    if new:
        service.renew()
        terminal.note("Every browser is signed out. Copy the addresses of your feeds again.")
    print(*(service.fresh_links(service.last_origin()) if link else [service.token()]), sep="\n")
