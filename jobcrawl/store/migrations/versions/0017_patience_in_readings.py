"""Answers of a posting's own address, what a removed source leaves, and a source's new states."""

import re

import sqlalchemy as sa
from alembic import op

from jobcrawl.store.migrations.columns import add_content_column

revision = "0017"
down_revision = "0016"

_MOMENT = sa.DateTime(timezone=True)
_TEXTS = sa.ARRAY(sa.Text())


def upgrade() -> None:
    add_content_column("rolled_from", _MOMENT)
    archived = sa.inspect(op.get_bind()).get_table_names(schema="archive")
    yearly = [(name, "archive") for name in archived if re.fullmatch(r"postings_\d+", name)]
    for table, schema in (("postings", None), *yearly):
        op.add_column(table, sa.Column("asked_on", sa.Date()), schema=schema)
        op.add_column(table, sa.Column("removed_source_id", sa.BigInteger()), schema=schema)
        for name in ("open_answers", "unanswered"):
            count = sa.Column(name, sa.Integer(), nullable=False, server_default="0")
            op.add_column(table, count, schema=schema)
    for name in ("unanswered_ids", "unasked_ids"):
        op.add_column(
            "staged_listings", sa.Column(name, _TEXTS, nullable=False, server_default="{}")
        )
    for name in ("unwatched_since", "offline_since", "unmatched_since"):
        op.add_column("sources", sa.Column(name, _MOMENT))
    op.create_table(
        "staged_deadlines",
        sa.Column("id", sa.BigInteger(), sa.Identity(), primary_key=True),
        sa.Column("source_id", sa.BigInteger(), sa.ForeignKey("sources.id"), nullable=False),
        sa.Column("source_job_id", sa.Text(), nullable=False),
        sa.Column("deadline_at", _MOMENT, nullable=False),
    )
    op.create_table(
        "removed_sources",
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("identity", _TEXTS, nullable=False),
    )

    # Only the answer "open" has let a posting outlast its second miss.
    op.execute(
        "UPDATE postings SET open_answers = miss_count - 1, asked_on = last_missed_on "
        "WHERE status = 'open' AND miss_count > 1"
    )
    op.execute(
        "UPDATE postings SET removed_source_id = split_part(source_job_id, ':', 1)::bigint "
        "WHERE manual AND source_job_id ~ '^[0-9]+:'"
    )
    # Some of these have a real deadline, which their next reading brings back.
    op.execute("UPDATE postings SET row_digest = NULL WHERE rolling_term IS NOT NULL")
    op.execute("UPDATE sources SET unwatched_since = disabled_at")
    op.execute("""
        UPDATE sources SET unmatched_since = last_success_at
        WHERE (employer <> '' OR keyword <> '' OR (names_affiliates AND slug <> platform))
            AND NOT EXISTS (SELECT FROM postings WHERE source_id = sources.id)
            AND NOT EXISTS (SELECT FROM runs WHERE source_id = sources.id AND seen > 0)
    """)
