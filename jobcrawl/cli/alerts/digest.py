"""`jobcrawl digest`."""

from dataclasses import asdict
from typing import Annotated

import typer

from jobcrawl import config, i18n
from jobcrawl.alerts import digest as digests
from jobcrawl.alerts import layout, wording
from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson
from jobcrawl.domain.alerts.digest import Digest
from jobcrawl.domain.errors import InputError
from jobcrawl.store import database

app = new_app()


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
    with database.reading() as db:
        news = digests.of_today(db, config.now(), days)
    if as_json:
        print(output.to_json(asdict(news)))
    else:
        print_digest(news)


def print_digest(news: Digest) -> None:
    with i18n.speaking(config.language()):
        print(f"{wording.title(news)}: " + "\n".join(layout.as_text(news)))


def _send(as_json: bool) -> bool:
    # Printing should not wait for Apprise to load.
    from jobcrawl.alerts import delivery
    from jobcrawl.cli.alerts.channel import NO_CHANNELS

    records = []
    for each in delivery.send_now(config.now()):
        records.append({"channel_id": each.channel.id, "sent": each.sent, "error": each.error})
        name = f"channel {each.channel.id}, {each.channel.masked_url}"
        if each.error:
            output.note(f"error: {name}: {each.error}; the next send tries again")
        elif not as_json:
            parts = f" in {each.sent} messages" if each.sent > 1 else ""
            print(f"Sent to {name}{parts}" if each.sent else f"Nothing new for {name}")
    if not records:
        raise InputError(NO_CHANNELS)
    if as_json:
        print(output.to_json(records))
    return not any(record["error"] for record in records)
