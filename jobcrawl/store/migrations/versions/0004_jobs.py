"""Jobs with lasting ids. Each takes its lowest posting id, which feeds have known it by."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_FILL_POSTINGS = """
    UPDATE {postings} p SET job_id = ranked.job_id, rank_in_job = ranked.rank
    FROM (
        SELECT p.id, min(p.id) OVER job AS job_id, row_number() OVER (
            job ORDER BY p.representative_id IS NOT NULL,
                p.status <> 'open' OR p.stale OR s.disabled_at IS NOT NULL, p.access_restricted,
                s.source_type <> 'company_bound', p.first_seen_at, p.id
        ) - 1 AS rank
        FROM {postings} p LEFT JOIN sources s ON s.id = p.source_id
        WINDOW job AS (PARTITION BY coalesce(p.representative_id, p.id))
    ) ranked
    WHERE p.id = ranked.id
"""
_FILL_JOBS = """
    CREATE TABLE {jobs} AS
    SELECT id, id AS holder_id, nullif(job_id, id) AS merged_into FROM {postings}
"""


def upgrade() -> None:
    _add_jobs("postings")
    for name in sa.inspect(op.get_bind()).get_table_names("archive"):
        if name.startswith("postings_"):
            _add_jobs(f"archive.{name}")

    op.create_primary_key("jobs_pkey", "jobs", ["id"])
    op.alter_column("jobs", "holder_id", nullable=False)
    op.create_foreign_key("jobs_merged_into_fkey", "jobs", "jobs", ["merged_into"], ["id"])
    is_merged = sa.text("merged_into IS NOT NULL")
    op.create_index("jobs_merged_into_idx", "jobs", ["merged_into"], postgresql_where=is_merged)
    op.alter_column("postings", "job_id", nullable=False)
    op.alter_column("postings", "rank_in_job", nullable=False, server_default="0")
    op.create_foreign_key("postings_job_id_fkey", "postings", "jobs", ["job_id"], ["id"])
    op.create_index("postings_job_id_idx", "postings", ["job_id"])
    # A copy that anyone can open now comes before a restricted one.
    op.execute("UPDATE postings SET link_pending = true WHERE access_restricted")
    op.execute("ANALYZE postings, jobs")


def _add_jobs(postings: str) -> None:
    op.execute(f"ALTER TABLE {postings} ADD job_id bigint, ADD rank_in_job integer")
    op.execute(_FILL_POSTINGS.format(postings=postings))
    op.execute(_FILL_JOBS.format(postings=postings, jobs=postings.replace("postings", "jobs")))
