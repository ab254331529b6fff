"""Accounts, and what each has chosen."""

from sqlalchemy import BigInteger, Column, ForeignKey, Table, Text

from jobcrawl.store.tables.base import id_column, metadata

OWNER_ID = 1

accounts = Table(
    "accounts", metadata, id_column(), Column("name", Text, nullable=False, unique=True)
)


def account_column(*, key: bool = False) -> Column[int]:
    """For every table of what is personal. The owner is the only account so far."""
    owner = ForeignKey(accounts.c.id)
    return Column(
        "account_id", owner, primary_key=key, nullable=False, server_default=str(OWNER_ID)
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
