"""Watches and their matches, and the open jobs as searches read them."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, Table, Text

from jobcrawl.store.tables.base import Moment, Texts, id_column, metadata, part_of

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
    part_of("watches", "watch_id"),
    part_of("postings", "posting_id", index=True),
)

# Each posting as the watches last read it. Empty while there is no watch.
watch_checks = Table(
    "watch_checks",
    metadata,
    part_of("postings", "posting_id"),
    Column("fingerprint", Text, nullable=False),
    Column("has_matched", Boolean, nullable=False),
)

# Postings that first met a watch after their discovery, which no event need record.
late_matches = Table(
    "late_matches",
    metadata,
    id_column(),
    part_of("postings", "posting_id", key=False, index=True),
    Column("at", Moment, nullable=False),
)

# Postings that first met a watch because a rule of ours moved, which makes none of them new.
rule_matches = Table(
    "rule_matches",
    metadata,
    id_column(),
    part_of("postings", "posting_id", key=False, index=True),
    Column("at", Moment, nullable=False),
)
