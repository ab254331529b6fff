"""What a member's channels may be. The owner's may be anything."""

from collections.abc import Mapping
from typing import Any

from apprise import NotifyBase
from apprise.plugins.email import NotifyEmail

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.digest.outlets import connections, services
from jobcrawl.domain.errors import Cause, InputError
from jobcrawl.store import database

_TESTS = "tests_sent"


def check_room(count: int) -> None:
    """`count` is how many channels the account would have."""
    if count > services.MOST_CHANNELS and not acting.is_owner():
        raise InputError(Cause("too_many_channels", most=services.MOST_CHANNELS))


def count_test() -> None:
    """Or the test button could flood someone. It makes its own transaction."""
    if acting.is_owner():
        return
    with database.writing() as db:
        day, _, count = (accounts.preference(db, _TESTS) or "").partition(" ")
        sent = int(count) if day == str(config.today()) else 0
        if sent >= services.MOST_TESTS:
            raise InputError(Cause("too_many_tests", most=services.MOST_TESTS))
        accounts.set_preference(db, _TESTS, f"{config.today()} {sent + 1}")


def check_options(parsed: Mapping[str, Any]) -> None:
    """Of a URL as Apprise has parsed it, before any plug-in acts on an option."""
    if acting.is_owner():
        return
    if (allowed := services.MEMBERS_OPTIONS.get(parsed["schema"])) is None:
        raise InputError(Cause("unlisted_service"))
    if any(name not in allowed and name[:1] not in allowed for name in parsed["qsd"]):
        raise InputError(Cause("unlisted_option"))


def check_destination(service: NotifyBase) -> None:
    """An early word on an address. `connections` has the last."""
    if acting.is_owner():
        return
    host = service.smtp_host if isinstance(service, NotifyEmail) else service.host
    host = (host or "").strip("[]")
    if connections.is_private_host(host) and not connections.is_rehearsal(host, service.port):
        raise InputError(Cause("private_channel"))
    if isinstance(service, NotifyEmail) and not _is_own_mail(service):
        raise InputError(Cause("not_own_mail"))


def _is_own_mail(mail: NotifyEmail) -> bool:
    recipients = [address.lower() for _name, address in mail.targets]
    is_for_submission = mail.port in services.MAIL_PORTS or connections.is_rehearsal(
        mail.smtp_host, mail.port
    )
    is_to_itself = recipients == [str(mail.from_addr[1]).lower()]
    return bool(mail.user and mail.password) and is_to_itself and is_for_submission
