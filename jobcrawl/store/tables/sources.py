"""Sources, and what holds for a whole platform or host."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from jobcrawl.store.tables.base import Message, Moment, Texts, id_column, metadata

sources = Table(
    "sources",
    metadata,
    id_column(),
    Column("platform", Text, nullable=False),
    Column("source_type", Text, nullable=False),
    Column("slug", Text, nullable=False, server_default=""),
    Column("base_url", Text, nullable=False, server_default=""),
    Column("category_code", Text, nullable=False, server_default=""),
    Column("keyword", Text, nullable=False, server_default=""),
    Column("employer", Text, nullable=False, server_default=""),
    Column("names_affiliates", Boolean, nullable=False, server_default="false"),
    Column("label", Text, nullable=False),
    Column("extra_hosts", Texts, nullable=False, server_default="{}"),
    Column("given_company", Text),
    Column("site_company", Text),
    Column("disabled_at", Moment),
    Column("unwatched_since", Moment),
    Column("offline_since", Moment),
    Column("unmatched_since", Moment),
    Column("parked_on", Date),
    Column("last_run_date", Date),
    Column("last_coverage", Text),
    Column("last_error", Message),
    Column("last_failure", Text),
    Column("last_success_at", Moment),
    Column("open_postings", Integer, nullable=False, server_default="0"),
    Column("watermark", Moment),
    Column("full_sweep_on", Date),
    Column("abnormal_days", Integer, nullable=False, server_default="0"),
    Column("last_abnormal_on", Date),
    Column("broken", Boolean, nullable=False, server_default="false"),
    Column("failure_episode", Integer, nullable=False, server_default="0"),
    Column("held_days", Integer, nullable=False, server_default="0"),
    Column("held_postings", Integer, nullable=False, server_default="0"),
    Column("suspect_fields", Texts, nullable=False, server_default="{}"),
    Column("suspect_days", Integer, nullable=False, server_default="0"),
    Column("listed_first", Boolean, nullable=False, server_default="false"),
    Column("details_read_at", Moment),
    Column("moved_to", ForeignKey("sources.id", ondelete="SET NULL")),
    Column("stands_in_for", ForeignKey("sources.id", ondelete="SET NULL")),
    Column("stood_in_at", Moment),
    Column("looked_at", Moment),
    Column("offered_platform", Text),
    Column("offered_slug", Text),
    UniqueConstraint(
        "platform",
        "slug",
        "base_url",
        "category_code",
        "keyword",
        "employer",
        name="sources_identity_key",
    ),
)

source_log = Table(
    "source_log",
    metadata,
    id_column(),
    Column("source_id", ForeignKey("sources.id"), nullable=False, index=True),
    Column("at", Moment, nullable=False),
    Column("action", Text, nullable=False),
    Column("detail", Message),
    # Whose line it is, unless it is everyone's. The app deletes an account's.
    Column("account_id", BigInteger),
)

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
