"""What outlasts a removed source."""

from sqlalchemy import (
    BigInteger,
    Column,
    Table,
)

from jobcrawl.store.tables.base import Texts, metadata

# Those that have left a marked job or a watch behind, to be given back if they are added again.
removed_sources = Table(
    "removed_sources",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("identity", Texts, nullable=False),
)
