"""Postings: as staged by a crawl, as they stand, and as they were."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY

from jobcrawl.domain.facts.derivation import Facts
from jobcrawl.domain.facts.positions import Position
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.store.tables.base import (
    Message,
    Moment,
    Texts,
    columns_of,
    id_column,
    metadata,
    part_of,
)

postings = Table(
    "postings",
    metadata,
    id_column(),
    Column("source_id", ForeignKey("sources.id"), nullable=False),
    Column("source_job_id", Text, nullable=False),
    *columns_of(PostingContent),
    Column("body_key", ForeignKey("bodies.key"), index=True),
    Column("status", Text, nullable=False),
    Column("closed_reason", Text),
    Column("first_seen_at", Moment, nullable=False),
    # These two are rewritten daily. Kept out of every index, and with half of each page left
    # free, those writes stay within the page and the table does not grow.
    Column("last_seen_at", Moment, nullable=False),
    Column("miss_count", Integer, nullable=False),
    Column("first_missed_on", Date),
    Column("last_missed_on", Date),
    Column("asked_on", Date),
    Column("open_answers", Integer, nullable=False, server_default="0"),
    Column("unanswered", Integer, nullable=False, server_default="0"),
    Column("deadline_unread", Boolean, nullable=False, server_default="false"),
    Column("closed_at", Moment),
    Column("reopened_at", Moment),
    Column("stale", Boolean, nullable=False),
    Column("manual", Boolean, nullable=False),
    Column("removed_source_id", BigInteger),
    Column("kept_in_view", Boolean, nullable=False, server_default="false"),
    # It was there when its source was first read.
    Column("baseline", Boolean, nullable=False, server_default="false"),
    Column("dedup_key", Text, index=True),
    Column("stem_key", Text, index=True),
    Column("representative_id", ForeignKey("postings.id")),
    Column("link_reason", Text),
    # Set by a change that bears on links. A new posting needs none: see bookkeeping.
    Column("link_pending", Boolean, nullable=False, server_default="false"),
    Column("job_id", ForeignKey("jobs.id"), nullable=False, index=True),
    Column("rank_in_job", Integer, nullable=False, server_default="0"),
    UniqueConstraint("source_id", "source_job_id"),
    Index(
        None, "deadline_at", postgresql_where=text("status = 'open' AND deadline_at IS NOT NULL")
    ),
    Index(None, "source_id", postgresql_where=text("status = 'open'")),
    Index(None, "closed_at", postgresql_where=text("closed_at IS NOT NULL")),
    Index(None, "first_seen_at", postgresql_where=text("NOT baseline")),
    Index(None, "representative_id", postgresql_where=text("representative_id IS NOT NULL")),
    Index("postings_kept_in_view_idx", "id", postgresql_where=text("kept_in_view")),
    Index("postings_link_pending_idx", "id", postgresql_where=text("link_pending")),
    postgresql_with={"fillfactor": 50},
)

# Each is stored once, however many postings have it: see store/bodies.py.
bodies = Table(
    "bodies",
    metadata,
    Column("key", Text, primary_key=True),
    Column("body", Text, nullable=False),
    Column("body_format", Text, nullable=False),
    Column("body_text", Text, nullable=False),
)

# Every posting has a row.
posting_facts = Table(
    "posting_facts",
    metadata,
    Column("posting_id", ForeignKey("postings.id"), primary_key=True),
    Column("facts_version", Integer, nullable=False, index=True),
    *columns_of(Facts),
    Column("sketch", LargeBinary),  # Of its description, if it has one: see domain/sketches.py.
    Index(None, "body_deadline_at", postgresql_where=text("body_deadline_at IS NOT NULL")),
    Index(
        "posting_facts_non_opening_idx",
        "posting_id",
        postgresql_where=text("non_opening IS NOT NULL"),
    ),
)

# Only of postings that have any but the posting itself.
positions = Table(
    "positions",
    metadata,
    part_of("postings", "posting_id"),
    Column("number", Integer, primary_key=True),
    *columns_of(Position),
)

# What a hold on changes keeps out, in a few words each: see store/held_values.py.
held_values = Table(
    "held_values",
    metadata,
    part_of("postings", "posting_id"),
    Column("field", Text, primary_key=True),
    Column("old", Text, nullable=False),
    Column("new", Text, nullable=False),
)

# For whoever keeps something up to date with the postings. It is empty between transactions.
changed_postings = Table(
    "changed_postings",
    metadata,
    Column("posting_id", BigInteger, nullable=False),
    Column("change", Text, nullable=False),
)

posting_tags = Table(
    "posting_tags",
    metadata,
    Column("posting_id", ForeignKey("postings.id"), primary_key=True),
    Column("normalised", Text, primary_key=True),
    Column("raw", Text, nullable=False),
)

# Every company and location that a posting has had, so that a search need not gather them.
known_names = Table(
    "known_names",
    metadata,
    Column("field", Text, primary_key=True),
    Column("digest", Text, primary_key=True),  # A name may be too long for an index.
    Column("name", Text, nullable=False),
)

# What the directory makes of a source's company: see store/employer_kinds.py.
company_kinds = Table(
    "company_kinds",
    metadata,
    Column("source_id", ForeignKey("sources.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("kinds", Texts, nullable=False),
)

revisions = Table(
    "revisions",
    metadata,
    id_column(),
    Column("posting_id", ForeignKey("postings.id"), nullable=False, index=True),
    Column("replaced_at", Moment, nullable=False),
    Column("source_job_id", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("closed_reason", Text),
    *columns_of(PostingContent),
    Column("body_deadline_at", Moment),  # The one old fact that a digest needs.
)

events = Table(
    "events",
    metadata,
    id_column(),
    Column("type", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("run_date", Date, nullable=False),
    Column("source_id", ForeignKey("sources.id"), nullable=False),
    Column("posting_id", ForeignKey("postings.id"), index=True),
    Column("source_job_id", Text),
    Column("baseline", Boolean, nullable=False, server_default="false"),
    Column("fields", Texts, nullable=False, server_default="{}"),
    Column("revision_id", BigInteger, comment="The posting as it was just before"),
    Column("reason", Message, comment="Why a posting closed or a source broke"),
    Column("episode", Integer),
)

# Staging is logged like any table: an unlogged one would come back from a crash empty under a
# run that still says it is staged.
staged_postings = Table(
    "staged_postings",
    metadata,
    Column("run_id", BigInteger, nullable=False, index=True),
    Column("source_job_id", Text, nullable=False),
    *columns_of(PostingContent),
    Column("tags", Texts),
    Column("normalised_tags", Texts),
    Column("body_key", Text),
)

staged_listings = Table(
    "staged_listings",
    metadata,
    Column("run_id", ForeignKey("runs.id"), primary_key=True),
    Column("seen_ids", Texts, nullable=False),
    Column("confirmed_ids", Texts, nullable=False, server_default="{}"),
    Column("unanswered_ids", Texts, nullable=False, server_default="{}"),
    Column("unasked_ids", Texts, nullable=False, server_default="{}"),
    Column("unread_ids", Texts, nullable=False, server_default="{}"),
    Column("site_company", Text),
    Column("dated_ids", Texts, nullable=False, server_default="{}"),
    Column("dated_at", ARRAY(Moment), nullable=False, server_default="{}"),
    Column("rows_of_others", Integer, nullable=False, server_default="0"),
)

# What postings' own addresses gave. They belong to no run, since a failed one may leave some.
staged_deadlines = Table(
    "staged_deadlines",
    metadata,
    id_column(),
    Column("source_id", ForeignKey("sources.id"), nullable=False),
    Column("source_job_id", Text, nullable=False),
    Column("deadline_at", Moment, nullable=False),
)
