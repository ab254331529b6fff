"""Turning a browser's notifications on and off.

Nothing here waits for a send that is under way, so all of it is fit for the writer.
"""

from sqlalchemy import Connection

from jobcrawl.app.digest.outlets import push
from jobcrawl.app.digest.outlets.push import Subscription
from jobcrawl.app.digest.queries import channels, phones
from jobcrawl.app.digest.service import delivery

dropped, forget_dropped = phones.dropped, phones.forget_dropped


def public_key(db: Connection) -> str:
    return push.public_key(phones.private_key(db))


def subscribe(db: Connection, subscription: Subscription, name: str, known_as: str) -> None:
    """Within writing(). `known_as` is the `browser` of its last subscription, if it had one.

    A browser is one channel, of the account that subscribed with it last.
    """
    subscription.check()
    browsers = (subscription.browser, known_as)
    values = {
        "url": subscription.endpoint,
        "masked_url": subscription.masked_url,
        "browser": subscription.browser,
        "push_keys": [subscription.p256dh, subscription.auth],
    }
    own = phones.of_browser(db, browsers)
    phones.release(db, browsers, but=own)
    if own:
        channels.note(db, own.id, last_error=None, **values)
    else:
        delivery.create_channel(db, name, service=push.SERVICE, **values)
    phones.forget_replaced(db, browsers, name)


def is_subscribed(db: Connection, browser: str) -> bool:
    return phones.of_browser(db, [browser]) is not None


def end(db: Connection, browser: str) -> None:
    phones.release(db, [browser])


def end_all(db: Connection, but: str = "") -> None:
    phones.remove_mine(db, but)
