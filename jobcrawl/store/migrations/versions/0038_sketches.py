"""Sketches of descriptions, indexes for Insights, and lists stored before their details."""

from alembic import op

from jobcrawl.store.migrations.columns import yearly_tables

revision = "0038"
down_revision = "0037"


def upgrade() -> None:
    # With every bit set, a description is read by every search until its facts are derived again.
    op.execute("""
        ALTER TABLE posting_facts ADD sketch bytea DEFAULT decode(repeat('ff', 128), 'hex');
        ALTER TABLE posting_facts ALTER sketch DROP DEFAULT;
        CREATE INDEX posting_facts_non_opening_idx ON posting_facts (posting_id)
            WHERE non_opening IS NOT NULL;
        CREATE INDEX postings_closed_at_idx ON postings (closed_at) WHERE closed_at IS NOT NULL;
        CREATE INDEX postings_first_seen_at_idx ON postings (first_seen_at) WHERE NOT baseline;
        CREATE INDEX postings_source_id_idx ON postings (source_id) WHERE status = 'open';
        ALTER TABLE sources ADD listed_first boolean NOT NULL DEFAULT false,
            ADD details_read_at timestamptz;
        UPDATE runs SET priority = 5 WHERE priority = 4
    """)
    for table in yearly_tables("posting_facts"):
        op.execute(f"ALTER TABLE {table} ADD sketch bytea")
