"""Channels, and sending each its digest, once.

A digest enters the ledger when its first part is accepted, and the other parts wait in the
database. So one that never got through is composed afresh, and one cut off goes on from there.
"""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain, count

from sqlalchemy import Connection, func, select

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.accounts import view
from jobcrawl.app.digest import layout, summary, wording
from jobcrawl.app.digest.outlets import addresses, limits, push
from jobcrawl.app.digest.outlets.failures import DeliveryError
from jobcrawl.app.digest.queries import channels, counted, news, phones
from jobcrawl.app.digest.queries.channels import Channel, Message
from jobcrawl.app.digest.rules import sending, shortening
from jobcrawl.app.digest.rules.digest import Digest, Entry
from jobcrawl.app.digest.rules.troubles import OFFLINE_KEY, offline_names
from jobcrawl.app.digest.sender import Sender
from jobcrawl.app.digest.sending_apart import sender_for
from jobcrawl.app.digest.service import composing
from jobcrawl.app.following.service import followers
from jobcrawl.app.i18n import _, speaking
from jobcrawl.app.search.service import upkeep
from jobcrawl.domain.errors import InputError, JobcrawlError, NotFoundError, SetupError
from jobcrawl.domain.sources.runs import WAITING, RunState
from jobcrawl.domain.text import clean_line, clean_text
from jobcrawl.store import database, locks, sources
from jobcrawl.store.crawl import queue
from jobcrawl.store.database import Record
from jobcrawl.store.tables.runs import attempts, runs

logger = logging.getLogger(__name__)

every_channel, get_channel = channels.find, channels.get

last_read_by_all = channels.last_read_by_all
_HOUR = "digest_hour"

_MEMBERS_AT_ONCE = 4
_DAY_MINUTES = 24 * 60


def add_channel(db: Connection, url: str, name: str = "") -> tuple[Channel, bool]:
    """The channel, and whether it is new."""
    url = addresses.channel_url(clean_text(url).strip())
    sender = Sender(url)
    if sender.recipients > 1:  # When one fails, every retry would reach the others again.
        raise InputError("a channel has one recipient; add each by itself", code="several_channels")
    if found := [each for each in channels.find(db) if each.url == url]:
        return found[0], False
    values = {"url": url, "service": sender.service, "masked_url": sender.masked_url}
    return create_channel(db, clean_line(name) or sender.name, **values), True


def create_channel(db: Connection, name: str, **values: object) -> Channel:
    """It hears only of what happens from now on, and is named unlike the account's others."""
    taken = [each.name for each in channels.find(db)]
    limits.check_room(len(taken) + 1)
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    label = next(each for each in names if each not in taken)
    start = view.own(news.newest_bookmark)(db, config.now())
    return channels.add(db, start, label=label, **values)


def remove_channel(db: Connection, channel_id: int) -> Channel:
    """This waits for a send that is under way, so `db` must not be the writer."""
    channels.reserve(db, channel_id)
    channel = channels.get(db, channel_id)
    channels.remove(db, channel.id)
    return channel


def send_test(channel: Channel) -> None:
    """Raises DeliveryError. The outcome is noted, and the ledger is left alone."""
    limits.count_test()
    with database.connect() as db:
        with db.begin(), speaking(accounts.language(db)):
            test = Message(
                _("jobcrawl test"), _("This channel works. The digest will arrive here.")
            )
        try:
            if channel.browser:
                _push(db, channel, test)
            else:
                sender_for(channel.url).send(test)
        except (DeliveryError, InputError) as error:
            with db.begin():
                channels.note(db, channel.id, last_error=error.cause)
            raise DeliveryError(error.cause) from None
        with db.begin():  # A digest that is waiting need wait no longer.
            at_once = channel.retry_at and config.now()
            channels.note(db, channel.id, last_error=None, failures=0, retry_at=at_once)


def _push(db: Connection, channel: Channel, message: Message, path: str = "/") -> None:
    with db.begin():
        key = phones.private_key(db)
    subscription = push.Subscription(channel.url, *channel.push_keys or ())
    try:
        subscription.send(key, message.title, message.body, path)
    except push.GoneError:
        with db.begin():
            phones.drop(db, channel)
        raise


def channel_record(channel: Channel) -> Record:
    return {
        "id": channel.id,
        "name": channel.name,
        "service": channel.service,
        "url": channel.masked_url,
        "is_push": bool(channel.browser),
        "last_sent_at": channel.last_sent_at,
        "last_error": channel.last_error,
    }


def digest_hour(db: Connection) -> float:
    """The one chosen in the browser; else JOBCRAWL_DIGEST_HOUR; else 8.

    It is never before the day's collection, whose news it brings.
    """
    hour = config.number("DIGEST_HOUR", 8)
    if hour >= 24:
        raise SetupError("JOBCRAWL_DIGEST_HOUR must be an hour of the day, from 0 to 23")
    return max(float(accounts.preference(db, _HOUR) or hour), config.daily_hour())


def choose_hour(db: Connection, hour: int | None) -> None:
    """Within writing(). None goes back to the variable."""
    if hour is not None and hour not in range(24):
        raise InputError(_("give an hour from 0 to 23"))
    accounts.set_preference(db, _HOUR, None if hour is None else str(hour))


@dataclass
class Delivery:
    channel: Channel
    sent: int = 0
    """The messages that were accepted."""
    error: str | None = None
    is_dropped: bool = False


def send_now(now: datetime) -> Iterator[Delivery]:
    """Serve every channel. One that has had a digest today gets another only if there is news."""
    with database.reading() as db:
        everyone = channels.find(db)
    return _serve_all(everyone, now, daily=False)


def send_daily(now: datetime) -> bool:
    """Call this every round: it sends each account's at its time.

    False when one of the owner's channels failed. A member's is the member's to mend, and their
    pages tell them.
    """
    with database.reading() as db:
        due = {}
        for account_id in channels.accounts_unserved(db, now.date(), OFFLINE_KEY):
            with acting.acting_as(account_id):
                due[account_id] = _due_now(db, now)

    def failures_of(account_id: int) -> list[Delivery]:
        with acting.acting_as(account_id):
            served = _serve_all(due.get(account_id, ()), now, daily=True)
            return [each for each in served if each.error]

    failed = failures_of(acting.OWNER_ID)
    # Side by side, so that one member's slow server does not keep the others waiting.
    with ThreadPoolExecutor(_MEMBERS_AT_ONCE) as pool:
        of_members = list(chain(*pool.map(failures_of, due.keys() - {acting.OWNER_ID})))
    for level, those in ((logging.ERROR, failed), (logging.INFO, of_members)):
        for each in those:
            about = each.channel.id, each.channel.masked_url, each.error
            logger.log(level, "channel %s (%s) failed: %s", *about)
    return not failed


def _due_now(db: Connection, now: datetime) -> list[Channel]:
    patience = timedelta(minutes=min(config.number("DIGEST_WAIT_MINUTES", 60), _DAY_MINUTES))
    start = config.start_of(now.date()) + timedelta(hours=digest_hour(db))
    if now < start:
        return []
    due = [channel for channel in channels.find(db) if _is_due(db, channel, now)]
    is_time = due and sending.is_time_to_send(now, start, patience, *_progress(db, now))
    return due if is_time else []


@view.own
def _is_due(db: Connection, channel: Channel, now: datetime) -> bool:
    if channel.retry_at:
        return channel.retry_at <= now
    # A digest that could only say "offline" is not the day's news.
    is_back_online = OFFLINE_KEY in channel.troubles and not offline_names(sources.find(db))
    return channel.daily_done_on != now.date() or is_back_online


@view.own
def _progress(db: Connection, now: datetime) -> tuple[datetime | None, Sequence[datetime]]:
    """When today's collection began, and when each of its unfinished runs is due."""
    today = runs.c.run_date == now.date()
    began = func.min(func.least(runs.c.not_before, attempts.c.started_at))
    unfinished = runs.c.state.in_([*WAITING, RunState.RUNNING, RunState.STAGED])
    # One that is put off every few minutes would seem to be just beginning, all day long.
    has_begun = (
        select(began).select_from(runs.outerjoin(attempts)).where(~queue.awaits_network(now))
    )
    starts = [db.scalar(has_begun.where(today)), *(s.offline_since for s in sources.find(db))]
    return (
        min((at for at in starts if at and at.date() == now.date()), default=None),
        db.scalars(select(runs.c.not_before).where(today, unfinished)).all(),
    )


def _serve_all(wanted: Sequence[Channel], now: datetime, *, daily: bool) -> Iterator[Delivery]:
    # Browsers first, so that the others can tell of one that is dropped.
    for listed in sorted(wanted, key=lambda each: not each.browser):
        with database.connect() as guard, guard.begin():
            channels.reserve(guard, listed.id)
            try:
                channel = channels.get(guard, listed.id)  # As the sender before us left it.
            except NotFoundError:
                continue
            if daily and not _is_due(guard, channel, now):
                continue
            delivery = _serve(channel, now, daily=daily)
        yield delivery


def _serve(channel: Channel, now: datetime, *, daily: bool) -> Delivery:
    delivery = Delivery(channel)
    with database.connect() as db:
        try:
            sender = None if channel.browser else sender_for(channel.url)
            _send_queued(db, sender, delivery)
            _send_fresh(db, sender, delivery, now)
            _send_queued(db, sender, delivery)
        except JobcrawlError as error:
            delivery.error, delivery.is_dropped = error.cause, isinstance(error, push.GoneError)
        # With nothing to send, nothing shows that a channel which failed its test works again.
        untried = None if delivery.sent or channel.failures else channel.last_error
        failures = channel.failures + 1 if delivery.error else 0
        with db.begin():
            channels.note(
                db,
                channel.id,
                failures=failures,
                retry_at=sending.retry_at(failures, now) if failures else None,
                last_error=delivery.error or untried,
                daily_done_on=now.date() if daily and not failures else channel.daily_done_on,
            )
    return delivery


def _send_fresh(db: Connection, sender: Sender | None, delivery: Delivery, now: datetime) -> None:
    """A browser has no sender."""
    channel = delivery.channel
    edition = compose(db, channel, now)
    with db.begin():
        dropped = phones.dropped(db)
    untold = [each.name for each in dropped if each.key not in channel.troubles]
    had_one_today = channel.last_sent_at and channel.last_sent_at.date() == now.date()
    unsent: list[Message] = []
    only_counted = _only_counted(sender, edition.digest)
    if is_sent := bool(untold) or not (edition.digest.is_quiet() and had_one_today):
        first, *unsent = _messages(sender, edition, untold)
        if sender is None:
            _push(db, channel, first, sending.today_page(channel.read_at, now))
        elif rest := sender.send_what_fits(first):
            unsent.insert(0, rest)
        delivery.sent += 1
    troubles = [*edition.troubles, *(each.key for each in dropped)]
    with db.begin():
        if not channels.hold(db, channel.id):  # Its browser has signed out meanwhile.
            return
        followers.note_heard(db, edition.bookmark.event_id)
        channels.advance(db, channel.id, edition.bookmark, troubles, edition.told)
        channels.note(db, channel.id, reminded=edition.reminded)
        if is_sent:
            channels.queue_parts(db, channel.id, unsent)
            channels.note(db, channel.id, last_sent_at=now)
            counted.keep(db, edition.digest.date, only_counted)


def _only_counted(sender: Sender | None, digest: Digest) -> dict[str, list[Entry]]:
    if sender is None:
        return shortening.all_news(digest)
    short = layout.shortened_for_channel(digest)
    return short.counted if short else {}


def _messages(
    sender: Sender | None, edition: composing.Edition, dropped: Sequence[str]
) -> list[Message]:
    news = edition.digest
    with speaking(edition.language):
        title, notices = wording.title(news), list(map(wording.describe_dropped, dropped))
        if sender is None:
            return [Message(title, summary.as_notification(news, notices))]
        if sender.takes_html:
            return sender.messages(title, list(layout.as_html(news, notices)), is_html=True)
        return sender.messages(title, list(layout.as_text(news, notices, for_channel=True)))


def compose(db: Connection, channel: Channel, now: datetime) -> composing.Edition:
    """From one view of the database, so that nothing waits for it."""
    with ExitStack() as reading:
        # In the middle of a round, new postings are not linked yet, and would be told twice.
        with locks.held_across_transactions(db, "integrate"):
            upkeep.catch_up(with_links=True)
            settled = reading.enter_context(view.reading())
        return composing.for_channel(settled, channel, now)


def _send_queued(db: Connection, sender: Sender | None, delivery: Delivery) -> None:
    if sender is None:  # A notification is never in parts.
        return
    with db.begin():
        parts = channels.queued_parts(db, delivery.channel.id)
    for part_id, message in parts.items():
        rest: Message | None = message
        while rest:
            rest = sender.send_what_fits(rest)
            delivery.sent += 1
            with db.begin():
                channels.leave_of_part(db, part_id, rest)
