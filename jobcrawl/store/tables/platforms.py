"""What holds for a whole platform or host."""

from sqlalchemy import Column, Table, Text

from jobcrawl.store.tables.base import Moment, metadata

permits = Table(
    "permits",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("reason", Text, nullable=False),
    Column("granted_at", Moment, nullable=False),
)

host_pauses = Table(
    "host_pauses",
    metadata,
    Column("host", Text, primary_key=True),
    Column("until", Moment, nullable=False),
    Column("reason", Text, nullable=False),
)
