"""`jobcrawl token`."""

from typing import Annotated

import typer

from jobcrawl.cli import new_app, output
from jobcrawl.web import credentials, links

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
        credentials.renew()
        output.note("Every browser is signed out. Copy the addresses of your feeds again.")
    print(*(links.fresh(links.last_origin()) if link else [credentials.token()]), sep="\n")
