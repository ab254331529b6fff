"""Channels, and what each has been told."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Index, Integer, Table, Text

from jobcrawl.app.accounts.tables import account_column
from jobcrawl.store.tables.base import Message, Moment, Texts, id_column, metadata, part_of

channels = Table(
    "channels",
    metadata,
    id_column(),
    account_column(),
    Column("url", Text, nullable=False),
    Column("service", Text, nullable=False),
    Column("masked_url", Text, nullable=False),
    Column("event_id", BigInteger, nullable=False, comment="The last event dealt with"),
    Column("match_id", BigInteger, nullable=False),
    Column("watch_id", BigInteger, nullable=False, server_default="0"),
    Column("read_at", Moment, nullable=False),
    Column("troubles", Texts, nullable=False, server_default="{}"),
    Column("reminded", Texts, nullable=False, server_default="{}"),
    Column("last_sent_at", Moment),
    Column("daily_done_on", Date),
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("retry_at", Moment),
    Column("last_error", Message),
    Column("label", Text),
    # Of Web Push, whose `url` is the endpoint: that URL's hash, and the keys p256dh and auth.
    Column("browser", Text, unique=True),
    Column("push_keys", Texts),
)

# Browsers whose push service has ended their subscription, until the user has seen to it.
dropped_channels = Table(
    "dropped_channels",
    metadata,
    id_column(),
    account_column(),
    Column("name", Text, nullable=False),
    Column("browser", Text, nullable=False),
)

# The home's one VAPID key. Every subscription depends on it, so it travels in backups.
push_identity = Table("push_identity", metadata, Column("private_key", Text, primary_key=True))

channel_ledger = Table(
    "channel_ledger",
    metadata,
    part_of("channels", "channel_id"),
    part_of("postings", "posting_id", index=True),
    Column("belief", Text, nullable=False),
    Column("warned_for", Date, comment="The deadline that the channel was warned of"),
)

# The rest of a digest whose first part has been accepted.
unsent_parts = Table(
    "unsent_parts",
    metadata,
    id_column(),
    part_of("channels", "channel_id", key=False),
    Column("title", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("is_html", Boolean, nullable=False, server_default="false"),
)

# What a digest only counted, and so left to Today. Each channel's digest adds its own rows.
counted_jobs = Table(
    "counted_jobs",
    metadata,
    id_column(),
    account_column(),
    part_of("jobs", "job_id", key=False, index=True),
    Column("counted_on", Date, nullable=False),
    Column("section", Text, nullable=False),
    Column("ending", Text),
    # Its changes, side by side.
    Column("fields", Texts, nullable=False),
    Column("olds", Texts, nullable=False),
    Column("news", Texts, nullable=False),
    # Set once it has been seen.
    Column("shown_until", Date),
    Index(None, "account_id"),
)
