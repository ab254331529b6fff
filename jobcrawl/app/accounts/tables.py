"""Accounts, and what each has chosen."""

from sqlalchemy import BigInteger, Column, Table, Text

from jobcrawl.store.tables.base import metadata

preferences = Table(
    "preferences",
    metadata,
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
