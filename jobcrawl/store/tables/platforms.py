"""What holds for a whole platform or host."""

from sqlalchemy import Boolean, Column, Table, Text

from jobcrawl.store.tables.base import Moment, id_column, metadata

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

downtimes = Table(
    "downtimes",
    metadata,
    id_column(),
    Column("platform", Text, nullable=False),
    Column("starts_at", Moment, nullable=False),
    Column("ends_at", Moment, nullable=False),
    Column("weekly", Boolean, nullable=False),
    Column("reason", Text),
)
