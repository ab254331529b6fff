"""Postings that outlast their stand-in, the ends of removed runs, and fixed pay as both ends."""

from alembic import op

from jobcrawl.store.migrations.columns import yearly_tables

revision = "0032"
down_revision = "0031"

# Before these two spiders' first revision, a lone amount was stored as a minimum, fixed or not.
_FIXED_PAY = """
    WITH fixed AS (
        UPDATE postings SET pay_max = pay_min
        WHERE pay_max IS NULL AND pay_min IS NOT NULL AND signature_recipe < 1000 AND (
            source_id IN (SELECT id FROM sources WHERE platform IN ('saramin', 'jobkorea'))
            OR removed_source_id IN (
                SELECT id FROM removed_sources WHERE identity[1] IN ('saramin', 'jobkorea')
            )
        )
        RETURNING id
    )
    INSERT INTO changed_postings SELECT id, 'rule' FROM fixed
"""


def upgrade() -> None:
    for table in ("postings", *yearly_tables("postings")):
        op.execute(f"ALTER TABLE {table} ADD kept_in_view boolean NOT NULL DEFAULT false")
    op.execute("""
        CREATE INDEX postings_kept_in_view_idx ON postings (id) WHERE kept_in_view;
        ALTER TABLE open_postings ADD kept_in_view boolean DEFAULT false;
        ALTER TABLE open_postings ALTER kept_in_view DROP DEFAULT;
        CREATE TABLE removed_runs (
            run_date date,
            finished_at timestamptz,
            PRIMARY KEY (run_date, finished_at)
        )
    """)
    op.execute(_FIXED_PAY)
