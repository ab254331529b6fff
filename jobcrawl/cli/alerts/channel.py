"""`jobcrawl channel`."""

import getpass
import sys
from typing import Annotated

import typer

from jobcrawl.alerts.outlet import DeliveryError
from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson
from jobcrawl.domain.errors import InputError
from jobcrawl.services import channels as service
from jobcrawl.source_lists.decoding import read_input
from jobcrawl.store import channels, database

app = new_app()

_COLUMNS = ("id", "service", "url", "last_sent_at", "last_error")
NO_CHANNELS = "there is no channel; add one with `jobcrawl channel add URL`"


@app.command()
def add(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="An Apprise URL, or - to read it from the input.")
    ],
) -> None:
    """Add a channel. It hears of what happens from now on. Sends nothing."""
    if url == "-":
        url = getpass.getpass("URL: ") if sys.stdin.isatty() else read_input()
    with database.writing() as db:
        channel, is_new = service.add(db, url)
    print(f"{'Added' if is_new else 'Already there:'} channel {channel.id}, {channel.masked_url}")
    print(f"`jobcrawl channel test {channel.id}` sends it a test message.")


@app.command("list")
def list_channels(as_json: AsJson = False) -> None:
    """List the channels, with their secrets masked."""
    with database.reading() as db:
        records = map(service.record, channels.find(db))
    empty = "No channels yet. Add one with `jobcrawl channel add URL`."
    output.print_listing(records, _COLUMNS, as_json=as_json, empty=empty)


@app.command("test")
def send_test(channel_id: Annotated[int | None, typer.Argument(metavar="[ID]")] = None) -> None:
    """Send a test message to one channel, or to all."""
    with database.reading() as db:
        chosen = channels.find(db) if channel_id is None else [channels.get(db, channel_id)]
    if not chosen:
        raise InputError(NO_CHANNELS)
    status = 0
    for channel in chosen:
        try:
            service.send_test(channel)
            print(f"Sent a test message to channel {channel.id}, {channel.masked_url}")
        except DeliveryError as error:
            output.note(f"error: channel {channel.id}, {channel.masked_url}: {error}")
            status = 1
    raise typer.Exit(status)


@app.command()
def remove(channel_id: Annotated[int, typer.Argument(metavar="ID")]) -> None:
    """Remove a channel and its ledger."""
    with database.connect() as db, db.begin():
        channel = service.remove(db, channel_id)
    print(f"Removed channel {channel.id}, {channel.masked_url}")
