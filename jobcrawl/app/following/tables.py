"""Who follows which source: see rules.py."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Table,
    Text,
)

from jobcrawl.app import acting
from jobcrawl.app.accounts.tables import account_column
from jobcrawl.store.tables.base import Moment, Texts, id_column, metadata, part_of

follows = Table(
    "follows",
    metadata,
    account_column(key=True),
    part_of("sources", "source_id", index=True),
    Column("label", Text),
    Column("paused_at", Moment),
    Column("last_posting_id", BigInteger),
    Column("stands_in_for", ForeignKey("sources.id", ondelete="SET NULL")),
    Column("moving_from", ForeignKey("sources.id", ondelete="SET NULL")),
)

follow_gaps = Table(
    "follow_gaps",
    metadata,
    id_column(),
    Column("account_id", BigInteger, nullable=False, default=acting.account_id),
    Column("source_id", BigInteger, nullable=False),
    Column("is_baseline", Boolean, nullable=False),
    Column("after_event_id", BigInteger, nullable=False),
    Column("until_event_id", BigInteger),
    Column("ended_at", Moment),
    Column("is_heard", Boolean, nullable=False, server_default="false"),  # By any channel.
    ForeignKeyConstraint(
        ["account_id", "source_id"], list(follows.primary_key), ondelete="CASCADE"
    ),
    Index(None, "account_id", "source_id"),
)

# The news of an account's ended stand-ins that the employer has not listed: it stays in view.
left_on_boards = Table(
    "left_on_boards",
    metadata,
    account_column(key=True),
    part_of("postings", "posting_id", index=True),
)

# Those that have left an account a marked job or a watch, to be given back if it adds them again.
removed_sources = Table(
    "removed_sources",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    account_column(key=True),
    Column("identity", Texts, nullable=False),
)
