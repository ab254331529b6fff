"""Managing the channels to which the digest is sent."""

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.alerts.outlet import Outlet
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.text import clean_text
from jobcrawl.i18n import _, speaking
from jobcrawl.store import channels
from jobcrawl.store.channels import Channel, Message
from jobcrawl.store.reading import reports, storylines


def add(db: Connection, url: str) -> tuple[Channel, bool]:
    """The channel, and whether it is new. A new one hears only of what happens from now on."""
    url = clean_text(url).strip()
    outlet = Outlet(url)
    if outlet.recipients > 1:  # When one fails, every retry would reach the others again.
        raise InputError("a channel has one recipient; add each by itself", code="several_channels")
    start = storylines.newest_bookmark(db, config.now())
    return channels.add(db, url, outlet.service, outlet.masked_url, start)


def remove(db: Connection, channel_id: int) -> Channel:
    """This waits for a send that is under way, so `db` must not be the writer."""
    channels.reserve(db, channel_id)
    channel = channels.get(db, channel_id)
    channels.remove(db, channel.id)
    return channel


def send_test(channel: Channel) -> None:
    """Raises DeliveryError. The ledger is left alone."""
    with speaking(config.language()):
        test = Message(_("jobcrawl test"), _("This channel works. The digest will arrive here."))
    Outlet(channel.url).send(test)


def record(channel: Channel) -> reports.Record:
    return {
        "id": channel.id,
        "service": channel.service,
        "url": channel.masked_url,
        "last_sent_at": channel.last_sent_at,
        "last_error": channel.last_error,
    }
