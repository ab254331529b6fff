"""Watches, channels and what each channel has been told."""

from sqlalchemy import BigInteger, Boolean, Column, Date, ForeignKey, Integer, Table, Text

from jobcrawl.store.tables.base import Moment, Texts, id_column, metadata


def _part_of(table: str, name: str, *, key: bool = True, index: bool = False) -> Column[int]:
    owner = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, owner, primary_key=key, nullable=False, index=index)


watches = Table(
    "watches",
    metadata,
    id_column(),
    Column("name", Text, nullable=False, unique=True),
    Column("include", Texts, nullable=False),
    Column("exclude", Texts, nullable=False),
    Column("companies", Texts, nullable=False),
    Column("places", Texts, nullable=False),
    Column("career", Integer),
    Column("arrangements", Texts, nullable=False),
    *(
        Column(name, Texts, nullable=False, server_default="{}")
        for name in ("require", "roles", "levels", "skills", "employment", "exclude_companies")
    ),
    # No foreign key: a watch outlasts its source, and is idle until that is added again.
    Column("source_id", BigInteger),
    Column("deadline", Text),
    Column("descriptions", Boolean, nullable=False, server_default="true"),
    Column("max_age", Integer),
    Column("pools", Boolean, nullable=False, server_default="true"),
    # Just after it is saved: it has yet to read the postings up to this id.
    Column("unread_up_to", BigInteger),
    Column("added_at", Moment),
)

# Postings that have been written since the watches last read them.
watch_queue = Table("watch_queue", metadata, Column("posting_id", BigInteger, nullable=False))

watch_matches = Table(
    "watch_matches",
    metadata,
    _part_of("watches", "watch_id"),
    _part_of("postings", "posting_id", index=True),
)

# Each posting as the watches last read it. Empty while there is no watch.
watch_checks = Table(
    "watch_checks",
    metadata,
    _part_of("postings", "posting_id"),
    Column("fingerprint", Text, nullable=False),
    Column("has_matched", Boolean, nullable=False),
)

# Postings that first met a watch after their discovery, which no event need record.
late_matches = Table(
    "late_matches",
    metadata,
    id_column(),
    _part_of("postings", "posting_id", key=False, index=True),
    Column("at", Moment, nullable=False),
)

# Postings that first met a watch because a rule of ours moved, which makes none of them new.
rule_matches = Table(
    "rule_matches",
    metadata,
    id_column(),
    _part_of("postings", "posting_id", key=False, index=True),
    Column("at", Moment, nullable=False),
)

channels = Table(
    "channels",
    metadata,
    id_column(),
    Column("url", Text, nullable=False),
    Column("service", Text, nullable=False),
    Column("masked_url", Text, nullable=False),
    Column("event_id", BigInteger, nullable=False, comment="The last event dealt with"),
    Column("late_match_id", BigInteger, nullable=False),
    Column("rule_match_id", BigInteger, nullable=False, server_default="0"),
    Column("watch_id", BigInteger, nullable=False, server_default="0"),
    Column("read_at", Moment, nullable=False),
    Column("troubles", Texts, nullable=False, server_default="{}"),
    Column("reminded", Texts, nullable=False, server_default="{}"),
    Column("last_sent_at", Moment),
    Column("daily_done_on", Date),
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("retry_at", Moment),
    Column("last_error", Text),
)

channel_ledger = Table(
    "channel_ledger",
    metadata,
    _part_of("channels", "channel_id"),
    _part_of("postings", "posting_id", index=True),
    Column("belief", Text, nullable=False),
    Column("warned_for", Date, comment="The deadline that the channel was warned of"),
)

# The rest of a digest whose first part has been accepted.
unsent_parts = Table(
    "unsent_parts",
    metadata,
    id_column(),
    _part_of("channels", "channel_id", key=False),
    Column("title", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("is_html", Boolean, nullable=False, server_default="false"),
)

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
