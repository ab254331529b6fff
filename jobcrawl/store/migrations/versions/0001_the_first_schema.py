"""The first schema."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "channels",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("service", sa.Text(), nullable=False),
        sa.Column("masked_url", sa.Text(), nullable=False),
        sa.Column("event_id", sa.BigInteger(), nullable=False, comment="The last event dealt with"),
        sa.Column("late_match_id", sa.BigInteger(), nullable=False),
        sa.Column("read_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("troubles", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("last_sent_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("daily_done_on", sa.Date(), nullable=True),
        sa.Column("failures", sa.Integer(), server_default="0", nullable=False),
        sa.Column("retry_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("last_error", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("channels_pkey")),
    )
    op.create_table(
        "company_aliases",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column(
            "company", sa.BigInteger(), nullable=False, comment="Shared by the names of one company"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("company_aliases_pkey")),
        sa.UniqueConstraint("key", name=op.f("company_aliases_key_key")),
    )
    op.create_table(
        "downtimes",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("platform", sa.Text(), nullable=False),
        sa.Column("starts_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ends_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("weekly", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("downtimes_pkey")),
    )
    op.create_table(
        "host_pauses",
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("until", sa.DateTime(timezone=True), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("host", name=op.f("host_pauses_pkey")),
    )
    op.create_table(
        "link_progress",
        sa.Column("last_posting_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("last_posting_id", name=op.f("link_progress_pkey")),
    )
    op.create_table(
        "permits",
        sa.Column("platform", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("granted_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("platform", name=op.f("permits_pkey")),
    )
    op.create_table(
        "sources",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("platform", sa.Text(), nullable=False),
        sa.Column("source_type", sa.Text(), nullable=False),
        sa.Column("slug", sa.Text(), server_default="", nullable=False),
        sa.Column("base_url", sa.Text(), server_default="", nullable=False),
        sa.Column("category_code", sa.Text(), server_default="", nullable=False),
        sa.Column("keyword", sa.Text(), server_default="", nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("extra_hosts", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column("given_company", sa.Text(), nullable=True),
        sa.Column("site_company", sa.Text(), nullable=True),
        sa.Column("disabled_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("parked_on", sa.Date(), nullable=True),
        sa.Column("last_run_date", sa.Date(), nullable=True),
        sa.Column("last_coverage", sa.Text(), nullable=True),
        sa.Column("last_error", sa.Text(), nullable=True),
        sa.Column("last_failure", sa.Text(), nullable=True),
        sa.Column("last_success_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("open_postings", sa.Integer(), server_default="0", nullable=False),
        sa.Column("watermark", sa.DateTime(timezone=True), nullable=True),
        sa.Column("full_sweep_on", sa.Date(), nullable=True),
        sa.Column("abnormal_days", sa.Integer(), server_default="0", nullable=False),
        sa.Column("last_abnormal_on", sa.Date(), nullable=True),
        sa.Column("broken", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("failure_episode", sa.Integer(), server_default="0", nullable=False),
        sa.Column("held_days", sa.Integer(), server_default="0", nullable=False),
        sa.Column("held_postings", sa.Integer(), server_default="0", nullable=False),
        sa.Column("hold_accepted", sa.Boolean(), server_default="false", nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("sources_pkey")),
        sa.UniqueConstraint(
            "platform",
            "slug",
            "base_url",
            "category_code",
            "keyword",
            name=op.f("sources_platform_slug_base_url_category_code_keyword_key"),
        ),
    )
    op.create_table(
        "staged_postings",
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("source_job_id", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=True),
        sa.Column("company", sa.Text(), nullable=True),
        sa.Column("location", sa.Text(), nullable=True),
        sa.Column("places", postgresql.ARRAY(sa.Text()), nullable=True),
        sa.Column("career", sa.Text(), nullable=True),
        sa.Column("career_min", sa.Integer(), nullable=True),
        sa.Column("career_max", sa.Integer(), nullable=True),
        sa.Column("employment_type", sa.Text(), nullable=True),
        sa.Column("employment_types", postgresql.ARRAY(sa.Text()), nullable=True),
        sa.Column("arrangement", sa.Text(), nullable=False),
        sa.Column("arrangement_evidence", sa.Text(), nullable=True),
        sa.Column("pay_min", sa.Double(), nullable=True),
        sa.Column("pay_max", sa.Double(), nullable=True),
        sa.Column("pay_currency", sa.Text(), nullable=True),
        sa.Column("pay_period", sa.Text(), nullable=True),
        sa.Column("deadline_text", sa.Text(), nullable=True),
        sa.Column("deadline_state", sa.Text(), nullable=False),
        sa.Column("deadline_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("deadline_day_only", sa.Boolean(), nullable=False),
        sa.Column("marked_closed", sa.Boolean(), nullable=False),
        sa.Column("access_restricted", sa.Boolean(), nullable=False),
        sa.Column("tags_hash", sa.Text(), nullable=True),
        sa.Column("body_hash", sa.Text(), nullable=True),
        sa.Column("signature_kind", sa.Text(), nullable=True),
        sa.Column("signature_recipe", sa.Integer(), nullable=False),
        sa.Column("signature_value", sa.Text(), nullable=True),
        sa.Column("row_digest", sa.Text(), nullable=True),
        sa.Column("detail_read_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("detail_fields", postgresql.ARRAY(sa.Text()), nullable=True),
        sa.Column("tags", postgresql.ARRAY(sa.Text()), nullable=True),
        sa.Column("normalised_tags", postgresql.ARRAY(sa.Text()), nullable=True),
        sa.Column("body", sa.Text(), nullable=True),
        sa.Column("body_format", sa.Text(), nullable=True),
        sa.Column("body_text", sa.Text(), nullable=True),
    )
    op.create_index(op.f("staged_postings_run_id_idx"), "staged_postings", ["run_id"], unique=False)
    op.create_table(
        "watches",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("include", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("exclude", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("companies", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("places", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("career", sa.Integer(), nullable=True),
        sa.Column("arrangements", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("watches_pkey")),
        sa.UniqueConstraint("name", name=op.f("watches_name_key")),
    )
    op.create_table(
        "postings",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("source_id", sa.BigInteger(), nullable=False),
        sa.Column("source_job_id", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=True),
        sa.Column("company", sa.Text(), nullable=True),
        sa.Column("location", sa.Text(), nullable=True),
        sa.Column("places", postgresql.ARRAY(sa.Text()), nullable=True),
        sa.Column("career", sa.Text(), nullable=True),
        sa.Column("career_min", sa.Integer(), nullable=True),
        sa.Column("career_max", sa.Integer(), nullable=True),
        sa.Column("employment_type", sa.Text(), nullable=True),
        sa.Column("employment_types", postgresql.ARRAY(sa.Text()), nullable=True),
        sa.Column("arrangement", sa.Text(), nullable=False),
        sa.Column("arrangement_evidence", sa.Text(), nullable=True),
        sa.Column("pay_min", sa.Double(), nullable=True),
        sa.Column("pay_max", sa.Double(), nullable=True),
        sa.Column("pay_currency", sa.Text(), nullable=True),
        sa.Column("pay_period", sa.Text(), nullable=True),
        sa.Column("deadline_text", sa.Text(), nullable=True),
        sa.Column("deadline_state", sa.Text(), nullable=False),
        sa.Column("deadline_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("deadline_day_only", sa.Boolean(), nullable=False),
        sa.Column("marked_closed", sa.Boolean(), nullable=False),
        sa.Column("access_restricted", sa.Boolean(), nullable=False),
        sa.Column("tags_hash", sa.Text(), nullable=True),
        sa.Column("body_hash", sa.Text(), nullable=True),
        sa.Column("signature_kind", sa.Text(), nullable=True),
        sa.Column("signature_recipe", sa.Integer(), nullable=False),
        sa.Column("signature_value", sa.Text(), nullable=True),
        sa.Column("row_digest", sa.Text(), nullable=True),
        sa.Column("detail_read_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("detail_fields", postgresql.ARRAY(sa.Text()), nullable=True),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("closed_reason", sa.Text(), nullable=True),
        sa.Column("first_seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("last_seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("miss_count", sa.Integer(), nullable=False),
        sa.Column("last_missed_on", sa.Date(), nullable=True),
        sa.Column("closed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("reopened_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("stale", sa.Boolean(), nullable=False),
        sa.Column("manual", sa.Boolean(), nullable=False),
        sa.Column("dedup_key", sa.Text(), nullable=True),
        sa.Column("representative_id", sa.BigInteger(), nullable=True),
        sa.Column("link_reason", sa.Text(), nullable=True),
        sa.Column("link_pending", sa.Boolean(), server_default="false", nullable=False),
        sa.ForeignKeyConstraint(
            ["representative_id"], ["postings.id"], name=op.f("postings_representative_id_fkey")
        ),
        sa.ForeignKeyConstraint(
            ["source_id"], ["sources.id"], name=op.f("postings_source_id_fkey")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("postings_pkey")),
        sa.UniqueConstraint(
            "source_id", "source_job_id", name=op.f("postings_source_id_source_job_id_key")
        ),
        postgresql_with={"fillfactor": 50},
    )
    op.create_index(
        op.f("postings_deadline_at_idx"),
        "postings",
        ["deadline_at"],
        unique=False,
        postgresql_where=sa.text("status = 'open' AND deadline_at IS NOT NULL"),
    )
    op.create_index(op.f("postings_dedup_key_idx"), "postings", ["dedup_key"], unique=False)
    op.create_index(
        "postings_link_pending_idx",
        "postings",
        ["id"],
        unique=False,
        postgresql_where=sa.text("link_pending"),
    )
    op.create_index(
        op.f("postings_representative_id_idx"),
        "postings",
        ["representative_id"],
        unique=False,
        postgresql_where=sa.text("representative_id IS NOT NULL"),
    )
    op.create_table(
        "runs",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("source_id", sa.BigInteger(), nullable=False),
        sa.Column("run_date", sa.Date(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("priority", sa.Integer(), nullable=False),
        sa.Column("not_before", sa.DateTime(timezone=True), nullable=False),
        sa.Column("put_off_from", sa.DateTime(timezone=True), nullable=True),
        sa.Column("attempts", sa.Integer(), server_default="0", nullable=False),
        sa.Column("attempts_left", sa.Integer(), nullable=False),
        sa.Column("integrate_tries", sa.Integer(), server_default="0", nullable=False),
        sa.Column("called_off", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("coverage", sa.Text(), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("seen", sa.Integer(), nullable=True),
        sa.Column("discovered", sa.Integer(), nullable=True),
        sa.Column("changed", sa.Integer(), nullable=True),
        sa.Column("closed", sa.Integer(), nullable=True),
        sa.Column("reopened", sa.Integer(), nullable=True),
        sa.Column("reposted", sa.Integer(), nullable=True),
        sa.Column("missed", sa.Integer(), nullable=True),
        sa.Column("held", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], name=op.f("runs_source_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("runs_pkey")),
        sa.UniqueConstraint("source_id", "run_date", name=op.f("runs_source_id_run_date_key")),
    )
    op.create_index(op.f("runs_state_idx"), "runs", ["state"], unique=False)
    op.create_table(
        "source_log",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("source_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["source_id"], ["sources.id"], name=op.f("source_log_source_id_fkey")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("source_log_pkey")),
    )
    op.create_index(op.f("source_log_source_id_idx"), "source_log", ["source_id"], unique=False)
    op.create_table(
        "unsent_parts",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["channel_id"],
            ["channels.id"],
            name=op.f("unsent_parts_channel_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("unsent_parts_pkey")),
    )
    op.create_table(
        "attempts",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("coverage", sa.Text(), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name=op.f("attempts_run_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("attempts_pkey")),
        sa.UniqueConstraint("run_id", "number", name=op.f("attempts_run_id_number_key")),
    )
    op.create_table(
        "channel_ledger",
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("posting_id", sa.BigInteger(), nullable=False),
        sa.Column("belief", sa.Text(), nullable=False),
        sa.Column(
            "warned_for",
            sa.Date(),
            nullable=True,
            comment="The deadline that the channel was warned of",
        ),
        sa.ForeignKeyConstraint(
            ["channel_id"],
            ["channels.id"],
            name=op.f("channel_ledger_channel_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["posting_id"],
            ["postings.id"],
            name=op.f("channel_ledger_posting_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("channel_id", "posting_id", name=op.f("channel_ledger_pkey")),
    )
    op.create_index(
        op.f("channel_ledger_posting_id_idx"), "channel_ledger", ["posting_id"], unique=False
    )
    op.create_table(
        "events",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("run_date", sa.Date(), nullable=False),
        sa.Column("source_id", sa.BigInteger(), nullable=False),
        sa.Column("posting_id", sa.BigInteger(), nullable=True),
        sa.Column("source_job_id", sa.Text(), nullable=True),
        sa.Column("baseline", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("fields", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column(
            "revision_id",
            sa.BigInteger(),
            nullable=True,
            comment="The posting as it was just before",
        ),
        sa.Column(
            "reason", sa.Text(), nullable=True, comment="Why a posting closed or a source broke"
        ),
        sa.Column("episode", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["posting_id"], ["postings.id"], name=op.f("events_posting_id_fkey")
        ),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], name=op.f("events_source_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("events_pkey")),
    )
    op.create_index(op.f("events_posting_id_idx"), "events", ["posting_id"], unique=False)
    op.create_table(
        "late_matches",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("posting_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["posting_id"],
            ["postings.id"],
            name=op.f("late_matches_posting_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("late_matches_pkey")),
    )
    op.create_index(
        op.f("late_matches_posting_id_idx"), "late_matches", ["posting_id"], unique=False
    )
    op.create_table(
        "link_verdicts",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("one_id", sa.BigInteger(), nullable=False),
        sa.Column("other_id", sa.BigInteger(), nullable=False),
        sa.Column("same_job", sa.Boolean(), nullable=False),
        sa.CheckConstraint("one_id < other_id", name="link_verdicts_ordered"),
        sa.ForeignKeyConstraint(
            ["one_id"], ["postings.id"], name=op.f("link_verdicts_one_id_fkey")
        ),
        sa.ForeignKeyConstraint(
            ["other_id"], ["postings.id"], name=op.f("link_verdicts_other_id_fkey")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("link_verdicts_pkey")),
        sa.UniqueConstraint("one_id", "other_id", name=op.f("link_verdicts_one_id_other_id_key")),
    )
    op.create_index(op.f("link_verdicts_other_id_idx"), "link_verdicts", ["other_id"], unique=False)
    op.create_table(
        "posting_bodies",
        sa.Column("posting_id", sa.BigInteger(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("body_format", sa.Text(), nullable=False),
        sa.Column("body_text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["posting_id"], ["postings.id"], name=op.f("posting_bodies_posting_id_fkey")
        ),
        sa.PrimaryKeyConstraint("posting_id", name=op.f("posting_bodies_pkey")),
    )
    op.create_table(
        "posting_tags",
        sa.Column("posting_id", sa.BigInteger(), nullable=False),
        sa.Column("normalised", sa.Text(), nullable=False),
        sa.Column("raw", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["posting_id"], ["postings.id"], name=op.f("posting_tags_posting_id_fkey")
        ),
        sa.PrimaryKeyConstraint("posting_id", "normalised", name=op.f("posting_tags_pkey")),
    )
    op.create_table(
        "revisions",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("posting_id", sa.BigInteger(), nullable=False),
        sa.Column("replaced_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("source_job_id", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("closed_reason", sa.Text(), nullable=True),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=True),
        sa.Column("company", sa.Text(), nullable=True),
        sa.Column("location", sa.Text(), nullable=True),
        sa.Column("places", postgresql.ARRAY(sa.Text()), nullable=True),
        sa.Column("career", sa.Text(), nullable=True),
        sa.Column("career_min", sa.Integer(), nullable=True),
        sa.Column("career_max", sa.Integer(), nullable=True),
        sa.Column("employment_type", sa.Text(), nullable=True),
        sa.Column("employment_types", postgresql.ARRAY(sa.Text()), nullable=True),
        sa.Column("arrangement", sa.Text(), nullable=False),
        sa.Column("arrangement_evidence", sa.Text(), nullable=True),
        sa.Column("pay_min", sa.Double(), nullable=True),
        sa.Column("pay_max", sa.Double(), nullable=True),
        sa.Column("pay_currency", sa.Text(), nullable=True),
        sa.Column("pay_period", sa.Text(), nullable=True),
        sa.Column("deadline_text", sa.Text(), nullable=True),
        sa.Column("deadline_state", sa.Text(), nullable=False),
        sa.Column("deadline_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("deadline_day_only", sa.Boolean(), nullable=False),
        sa.Column("marked_closed", sa.Boolean(), nullable=False),
        sa.Column("access_restricted", sa.Boolean(), nullable=False),
        sa.Column("tags_hash", sa.Text(), nullable=True),
        sa.Column("body_hash", sa.Text(), nullable=True),
        sa.Column("signature_kind", sa.Text(), nullable=True),
        sa.Column("signature_recipe", sa.Integer(), nullable=False),
        sa.Column("signature_value", sa.Text(), nullable=True),
        sa.Column("row_digest", sa.Text(), nullable=True),
        sa.Column("detail_read_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("detail_fields", postgresql.ARRAY(sa.Text()), nullable=True),
        sa.ForeignKeyConstraint(
            ["posting_id"], ["postings.id"], name=op.f("revisions_posting_id_fkey")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("revisions_pkey")),
    )
    op.create_index(op.f("revisions_posting_id_idx"), "revisions", ["posting_id"], unique=False)
    op.create_table(
        "staged_listings",
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("seen_ids", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("site_company", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name=op.f("staged_listings_run_id_fkey")),
        sa.PrimaryKeyConstraint("run_id", name=op.f("staged_listings_pkey")),
    )
    op.create_table(
        "watch_checks",
        sa.Column("posting_id", sa.BigInteger(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("has_matched", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["posting_id"],
            ["postings.id"],
            name=op.f("watch_checks_posting_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("posting_id", name=op.f("watch_checks_pkey")),
    )
    op.create_table(
        "watch_matches",
        sa.Column("watch_id", sa.BigInteger(), nullable=False),
        sa.Column("posting_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["posting_id"],
            ["postings.id"],
            name=op.f("watch_matches_posting_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["watch_id"],
            ["watches.id"],
            name=op.f("watch_matches_watch_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("watch_id", "posting_id", name=op.f("watch_matches_pkey")),
    )
    op.create_index(
        op.f("watch_matches_posting_id_idx"), "watch_matches", ["posting_id"], unique=False
    )
    op.create_table(
        "attempt_stats",
        sa.Column("attempt_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["attempt_id"], ["attempts.id"], name=op.f("attempt_stats_attempt_id_fkey")
        ),
        sa.PrimaryKeyConstraint("attempt_id", "name", name=op.f("attempt_stats_pkey")),
    )
