"""Inviting, resetting and deleting accounts, and what each holds. The records' keys are public."""

import secrets
from contextlib import AbstractContextManager

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.accounts import credentials, rules, view
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.accounts.credentials import Kind
from jobcrawl.app.accounts.rules import Account
from jobcrawl.app.applications import service as applications
from jobcrawl.app.digest.service import delivery, phones, unseen
from jobcrawl.app.fit import service as fit
from jobcrawl.app.following.service import followers
from jobcrawl.app.search.service import watching
from jobcrawl.domain.errors import Cause, InputError, NotFoundError
from jobcrawl.store import database, reports, sources
from jobcrawl.store.database import Record
from jobcrawl.store.tables.postings import postings

LARGEST_LIMIT = 100_000


def invite(db: Connection, name: str, served_at: str) -> tuple[Account, str]:
    """The new member, and the link by which they choose a password."""
    acting.require_owner()
    with acting.acting_as(accounts.add(db, rules.free_name(accounts.every(db), name))):
        return accounts.mine(db), _fresh_start(db, served_at)


def reset(db: Connection, member: Account, served_at: str) -> str:
    """Nothing that let anyone into the account does so any longer. Returns a new link."""
    with _as(member):
        return _fresh_start(db, served_at)


def _fresh_start(db: Connection, served_at: str) -> str:
    credentials.set_password(db, None)
    sign_out_everywhere(db)
    return accounts.invitation_link(served_at, credentials.issue(db, Kind.INVITATION))


def sign_out_everywhere(db: Connection) -> None:
    """Sessions, notifications and the API token end, and so do a member's feed addresses."""
    credentials.revoke(db, Kind.SESSION, Kind.TOKEN)
    phones.end_all(db)
    if not acting.is_owner():
        accounts.note(db, feed_secret=secrets.token_hex(20))


def new_token(db: Connection, account: Account) -> str:
    with acting.acting_as(account.id):
        return credentials.issue(db, Kind.TOKEN)


def set_limits(db: Connection, member: Account, sources: int | None, watches: int | None) -> None:
    """Those that are given."""
    given = {"most_sources": sources, "most_watches": watches}
    if limits := {name: most for name, most in given.items() if most is not None}:
        with _as(member):
            accounts.note(db, **limits)


def get(db: Connection, account_id: int) -> Account:
    acting.require_owner()
    if found := [each for each in accounts.every(db) if each.id == account_id]:
        return found[0]
    raise NotFoundError(f"there is no member {account_id}")


def remove(member: Account) -> None:
    """With all that is theirs. It makes its own transactions."""
    with _as(member):
        # First, and not as the writer: this waits for a digest that is being sent.
        with database.connect() as db, db.begin():
            for channel in delivery.every_channel(db):
                delivery.remove_channel(db, channel.id)
        with database.writing() as db:
            applications.forget_all(db)
            for watch in watching.every(db):
                watching.remove(db, watch.id)
            followers.leave_all(db, config.now())
            accounts.remove(db)


def _as(member: Account) -> AbstractContextManager[None]:
    if member.is_owner:
        raise InputError(Cause("not_a_member"))
    if member.id != acting.account_id():
        acting.require_owner()
    return acting.acting_as(member.id)


def records(db: Connection) -> list[Record]:
    """Every account with its load, and nothing of what it follows or has noted."""
    acting.require_owner()
    return [record(db, each) for each in accounts.every(db)]


def record(db: Connection, account: Account) -> Record:
    with acting.acting_as(account.id):
        if account.is_owner or account.password_hash:
            status = "owner" if account.is_owner else "joined"
        else:
            status = "invited" if credentials.has(db, Kind.INVITATION) else "link_expired"
        return {
            "id": account.id,
            "name": account.name,
            "status": status,
            "last_seen_on": account.last_seen_on,
            "sources": followers.count_own(db),
            "most_sources": account.limits.get("sources"),
            "watches": len(watching.every(db)),
            "most_watches": account.limits.get("watches"),
            "channels": len(delivery.every_channel(db)),
        }


@view.own
def own_data(db: Connection) -> Record:
    """All that is the acting account's, but for its secrets."""
    by_hand = reports.postings_query(db, "all").where(postings.c.manual)
    return {
        "account": record(db, accounts.mine(db))
        | {"language": accounts.language(db), "preferences": accounts.every_preference(db)},
        "sources": [reports.source_detail(db, each.id) for each in sources.find(db)],
        "watches": [{"name": each.name, **each.criteria} for each in watching.every(db)],
        "profile": fit.record(fit.profile(db)),
        "jobs": applications.show_all(db),
        "postings": [reports.posting_detail(db, each.id) for each in db.execute(by_hand).all()],
        "channels": list(map(delivery.channel_record, delivery.every_channel(db))),
        "unseen": unseen.records(db, config.today()),
    }
