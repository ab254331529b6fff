"""What lets an account in: invitations, passwords, sessions and API tokens.

Each function acts for the acting account, unless it finds one.
"""

import secrets
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum, auto
from functools import cache
from hashlib import sha256
from threading import BoundedSemaphore
from unicodedata import normalize

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.accounts import queries, rules, service
from jobcrawl.app.accounts.rules import Account
from jobcrawl.app.accounts.tables import ME, accounts, credentials, sign_in_tries
from jobcrawl.domain.errors import Cause, InputError
from jobcrawl.store import database, locks

INVITATION_LASTS = timedelta(days=7)
SESSION_LASTS = timedelta(days=90)

_TRIES_COUNT_FOR = timedelta(minutes=15)
# A study group may share one address.
_MOST_TRIES_OF_A_NAME, _MOST_TRIES_OF_AN_ADDRESS = 10, 50
_hasher = PasswordHasher()
_hashing = BoundedSemaphore(2)  # Each hash takes 64 MiB.
_is_mine = credentials.c.account_id == ME


class Kind(StrEnum):
    INVITATION = auto()
    SESSION = auto()
    TOKEN = auto()


class ThrottledError(InputError):
    """Too many passwords have been tried."""


def issue(db: Connection, kind: Kind) -> str:
    """A new secret. An invitation or a token takes the place of the last."""
    now, secret = _now(kind), secrets.token_hex(20)
    outdated = credentials.c.expires_at < now if kind is Kind.SESSION else _is_mine
    db.execute(delete(credentials).filter_by(kind=kind).where(outdated))
    lasts = {Kind.INVITATION: INVITATION_LASTS, Kind.SESSION: SESSION_LASTS}.get(kind)
    # The owner's end when the home's token is replaced.
    digest = _digest(secret, is_signed=acting.is_owner())
    db.execute(
        insert(credentials).values(digest=digest, kind=kind, expires_at=lasts and now + lasts)
    )
    return secret


def holder(db: Connection, kind: Kind, secret: str) -> Account | None:
    holders = select(credentials.c.account_id).where(_is(kind, secret))
    return next(iter(queries.find(db, accounts.c.id.in_(holders))), None)


def spend(db: Connection, kind: Kind, secret: str) -> int | None:
    """The id of the account that held it, to only one of those who ask at once."""
    spent = delete(credentials).where(_is(kind, secret)).returning(credentials.c.account_id)
    account_id: int | None = db.scalar(spent)
    return account_id


def revoke(db: Connection, *kinds: Kind) -> None:
    db.execute(delete(credentials).where(_is_mine, credentials.c.kind.in_(kinds)))


def has(db: Connection, kind: Kind) -> bool:
    return bool(db.scalar(select(func.count()).where(_is_mine, _is_valid(kind))))


def are_passwords_in_use(db: Connection) -> bool:
    return any(each.password_hash or not each.is_owner for each in queries.find(db))


def hashed(password: str) -> str:
    with _hashing:
        return _hasher.hash(_as_hashed(rules.checked_password(password), acting.is_owner()))


def set_password(db: Connection, password_hash: str | None) -> None:
    """Whoever was signed in with the old one is so no longer."""
    queries.note(db, password_hash=password_hash)
    revoke(db, Kind.SESSION, Kind.INVITATION)
    db.execute(delete(sign_in_tries).filter_by(name=_name_key(queries.mine(db).name)))


def with_password(name: str, password: str, address: str) -> Account | None:
    """A name that nobody has is answered, and throttled, like a wrong password."""
    with database.connect() as db:
        with db.begin():
            _count_try(db, name, address)
            account = rules.named(queries.find(db), name)
        stored = account and account.password_hash
        typed = _as_hashed(password, bool(account and account.is_owner))
        with _hashing, suppress(VerificationError):
            if _hasher.verify(stored or _nobodys_hash(), typed) and stored:
                with db.begin():
                    db.execute(delete(sign_in_tries).filter_by(name=_name_key(name)))
                return account
    return None


def _count_try(db: Connection, name: str, address: str) -> None:
    """Beforehand, so that tries which come at once are counted too."""
    locks.hold_until_commit(db, sign_in_tries.name)
    now, tried = config.now(), sign_in_tries.c
    db.execute(delete(sign_in_tries).where(tried.at <= now - _TRIES_COUNT_FOR))
    counts = (func.count().filter(tried.name == _name_key(name)), func.count())
    of_name, of_address = db.execute(
        select(counts[0], counts[1].filter(tried.address == address)).select_from(sign_in_tries)
    ).one()
    if of_name >= _MOST_TRIES_OF_A_NAME or of_address >= _MOST_TRIES_OF_AN_ADDRESS:
        minutes = _TRIES_COUNT_FOR // timedelta(minutes=1)
        raise ThrottledError(Cause("too_many_tries", minutes=minutes), field="password")
    db.execute(insert(sign_in_tries).values(name=_name_key(name), address=address, at=now))


def _is(kind: Kind, secret: str) -> ColumnElement[bool]:
    digests = [_digest(secret, is_signed=each) for each in (False, True)]
    return credentials.c.digest.in_(digests) & _is_valid(kind)


def _is_valid(kind: Kind) -> ColumnElement[bool]:
    return (credentials.c.kind == kind) & (credentials.c.expires_at <= _now(kind)).is_not(True)


def _now(kind: Kind) -> datetime:
    """A session goes by the browser's clock, also while a rehearsal's leaps ahead."""
    return datetime.fromtimestamp(service.time(), UTC) if kind is Kind.SESSION else config.now()


def _digest(secret: str, *, is_signed: bool) -> str:
    plain = sha256(secret.encode(errors="replace")).hexdigest()
    return service.signature("credential", plain) if is_signed else plain


def _name_key(name: str) -> str:
    return _digest(rules.name_key(name), is_signed=False)


def _as_hashed(password: str, is_owners: bool) -> str:
    """Keyboards compose Hangul differently. The owner's ends with the token, which can set it."""
    composed = normalize("NFKC", password)
    return service.signature("password", composed) if is_owners else composed


@cache
def _nobodys_hash() -> str:
    return _hasher.hash(secrets.token_hex())
