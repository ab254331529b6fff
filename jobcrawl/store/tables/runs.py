"""The queue, and the record of each attempt."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from jobcrawl.store.tables.base import Message, Moment, Texts, id_column, metadata, part_of

RUN_COUNTS = ("seen", "discovered", "changed", "closed", "reopened", "reposted", "missed", "held")

runs = Table(
    "runs",
    metadata,
    id_column(),
    Column("source_id", ForeignKey("sources.id"), nullable=False),
    Column("run_date", Date, nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("priority", Integer, nullable=False),
    Column("not_before", Moment, nullable=False),
    # What not_before was until a downtime moved it.
    Column("put_off_from", Moment),
    Column("attempts", Integer, nullable=False, server_default="0"),
    Column("attempts_left", Integer, nullable=False),
    Column("integrate_tries", Integer, nullable=False, server_default="0"),
    # Cancelled while an attempt was under way: that attempt is the last.
    Column("called_off", Boolean, nullable=False, server_default="false"),
    Column("coverage", Text),
    Column("error", Message),
    Column("started_at", Moment),
    Column("finished_at", Moment),
    *(Column(name, Integer) for name in RUN_COUNTS),
    UniqueConstraint("source_id", "run_date"),
)

# When the runs of removed sources ended, since a printed digest begins after the last collection.
removed_runs = Table(
    "removed_runs",
    metadata,
    Column("run_date", Date, primary_key=True),
    Column("finished_at", Moment, primary_key=True),
)

attempts = Table(
    "attempts",
    metadata,
    id_column(),
    Column("run_id", ForeignKey("runs.id"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("finished_at", Moment),
    Column("coverage", Text),
    Column("error", Message),
    UniqueConstraint("run_id", "number"),
)

# See domain/crawl/list_cache.py. It may be emptied at any time, at the cost of one slower day.
list_memos = Table(
    "list_memos",
    metadata,
    Column("source_id", ForeignKey("sources.id"), primary_key=True),
    Column("attempt_id", BigInteger, nullable=False),
    Column("recipe", Text, nullable=False),
    Column("read_in_full_on", Date, nullable=False),
    Column("rows", Text, nullable=False, comment="A line each: hash, id and digest, tab-separated"),
    Column("validator", Texts),
)

kept_replies = Table(
    "kept_replies",
    metadata,
    part_of("sources", "source_id"),
    Column("is_good", Boolean, primary_key=True),
    Column("received_at", Moment, nullable=False),
    Column("url", Text, nullable=False),
    Column("status", Integer, nullable=False),
    Column("content_type", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),  # Compressed with zlib.
    Column("error", Text),
)

# See crawl/repairs: where the values of a source's list stood, and its repair if it has one.
layouts = Table(
    "layouts",
    metadata,
    Column("source_id", ForeignKey("sources.id"), primary_key=True),
    Column("layout", Text, nullable=False),
)

attempt_stats = Table(
    "attempt_stats",
    metadata,
    Column("attempt_id", ForeignKey("attempts.id"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", Double, nullable=False),
)
