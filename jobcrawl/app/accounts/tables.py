"""Accounts, what lets each in, and what each has chosen."""

from sqlalchemy import BigInteger, Column, Date, ForeignKey, Integer, Table, Text, bindparam

from jobcrawl.app import acting
from jobcrawl.store.tables.base import Moment, id_column, metadata

ME = bindparam(None, callable_=acting.account_id, type_=BigInteger)
"""The acting account's id, as it is when a query is run."""

accounts = Table(
    "accounts",
    metadata,
    id_column(),
    Column("name", Text, nullable=False, unique=True),
    Column("password_hash", Text),
    # It signs a member's feed keys. The home's token signs the owner's.
    Column("feed_secret", Text),
    # The one chosen with the switch, and the one that its browser last asked for.
    Column("language", Text),
    Column("browser_language", Text),
    Column("last_seen_on", Date),
    # Where the owner has changed a limit.
    Column("most_sources", Integer),
    Column("most_watches", Integer),
)


def account_column(*, key: bool = False) -> Column[int]:
    """For every table of what is personal. A new row is the acting account's."""
    owner = ForeignKey(accounts.c.id, ondelete="CASCADE")
    return Column("account_id", owner, primary_key=key, nullable=False, default=acting.account_id)


# Invitations, sessions and API tokens. Only a hash of each secret is kept.
credentials = Table(
    "credentials",
    metadata,
    Column("digest", Text, primary_key=True),
    account_column(),
    Column("kind", Text, nullable=False),
    Column("expires_at", Moment),
)

# Recent tries of a password that have not succeeded. The name is hashed: it may be a password.
sign_in_tries = Table(
    "sign_in_tries",
    metadata,
    id_column(),
    Column("name", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("at", Moment, nullable=False),
)

preferences = Table(
    "preferences",
    metadata,
    account_column(key=True),
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

feed_identity = Table(
    "feed_identity",
    metadata,
    Column("token", Text, primary_key=True),
    Column("last_plain_job_id", BigInteger, nullable=False),
    Column("last_plain_watch_id", BigInteger, nullable=False),
)
