"""`jobcrawl digest` and `jobcrawl channel`."""

import getpass
import sys
from typing import Annotated

import typer

from jobcrawl import config
from jobcrawl.app import i18n, terminal
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.accounts import view
from jobcrawl.app.digest import layout, wording
from jobcrawl.app.digest.outlets.failures import DeliveryError
from jobcrawl.app.digest.rules.digest import Digest
from jobcrawl.app.digest.service import composing, delivery
from jobcrawl.app.search.service import upkeep
from jobcrawl.app.terminal import AsJson, new_app, new_group
from jobcrawl.domain.errors import InputError
from jobcrawl.files.text import read_input
from jobcrawl.store import database

app = new_app()
channel_app = new_group(app, "channel")

_COLUMNS = ("id", "name", "service", "url", "last_sent_at", "last_error")
NO_CHANNELS = "there is no channel; add one with `jobcrawl channel add URL`"


@app.command()
def digest(
    send: Annotated[
        bool, typer.Option("--send", help="Send each channel what it has not been told.")
    ] = False,
    days: Annotated[
        int, typer.Option(min=1, max=365, metavar="N", help="Print the news of the last N days.")
    ] = 1,
    as_json: AsJson = False,
) -> None:
    """Print today's news, which changes nothing, or send it."""
    if send:
        if days != 1:
            raise InputError("--days is for printing; --send covers all since the last delivery")
        raise typer.Exit(0 if _send(as_json) else 1)
    upkeep.catch_up()
    with view.reading() as db:
        news = composing.of_today(db, config.now(), days)
    if as_json:
        print(terminal.to_json(news.as_record()))
    else:
        print_digest(news)


def print_digest(news: Digest) -> None:
    with view.reading() as db, i18n.speaking(accounts.language(db)):
        print(f"{wording.title(news)}: " + "\n".join(layout.as_text(news)))


def _send(as_json: bool) -> bool:
    records = []
    for each in delivery.send_now(config.now()):
        records.append({"channel_id": each.channel.id, "sent": each.sent, "error": each.error})
        name = f"channel {each.channel.id}, {each.channel.masked_url}"
        if each.error:
            terminal.note(f"error: {name}: {each.error}; {_what_next(each)}")
        elif not as_json:
            parts = f" in {each.sent} messages" if each.sent > 1 else ""
            print(f"Sent to {name}{parts}" if each.sent else f"Nothing new for {name}")
    if not records:
        raise InputError(NO_CHANNELS)
    if as_json:
        print(terminal.to_json(records))
    return not any(record["error"] for record in records)


def _what_next(failed: delivery.Delivery) -> str:
    return "it is dropped" if failed.is_dropped else "the next send tries again"


@channel_app.command()
def add(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="A webhook or an Apprise URL, or - to read it.")
    ],
) -> None:
    """Add a channel. It hears of what happens from now on. Sends nothing."""
    if url == "-":
        url = getpass.getpass("URL: ") if sys.stdin.isatty() else read_input()
    with database.writing() as db:
        channel, is_new = delivery.add_channel(db, url)
    print(f"{'Added' if is_new else 'Already there:'} channel {channel.id}, {channel.masked_url}")
    print(f"`jobcrawl channel test {channel.id}` sends it a test message.")


@channel_app.command("list")
def list_channels(as_json: AsJson = False) -> None:
    """List the channels, with their secrets masked."""
    with view.reading() as db:
        records = map(delivery.channel_record, delivery.every_channel(db))
    empty = "No channels yet. Add one with `jobcrawl channel add URL`."
    terminal.print_listing(records, _COLUMNS, as_json=as_json, empty=empty)


@channel_app.command("test")
def send_test(channel_id: Annotated[int | None, typer.Argument(metavar="[ID]")] = None) -> None:
    """Send a test message to one channel, or to all."""
    with view.reading() as db:
        chosen = (
            delivery.every_channel(db)
            if channel_id is None
            else [delivery.get_channel(db, channel_id)]
        )
    if not chosen:
        raise InputError(NO_CHANNELS)
    status = 0
    for channel in chosen:
        try:
            delivery.send_test(channel)
            print(f"Sent a test message to channel {channel.id}, {channel.masked_url}")
        except DeliveryError as error:
            terminal.note(f"error: channel {channel.id}, {channel.masked_url}: {error}")
            status = 1
    raise typer.Exit(status)


@channel_app.command()
def remove(channel_id: Annotated[int, typer.Argument(metavar="ID")]) -> None:
    """Remove a channel and its ledger."""
    with database.connect() as db, db.begin():
        channel = delivery.remove_channel(db, channel_id)
    print(f"Removed channel {channel.id}, {channel.masked_url}")
