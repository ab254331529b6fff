"""Several dates for a job, each with an end, and the real day of an application."""

from alembic import op

revision = "0035"
down_revision = "0034"


def upgrade() -> None:
    # A job had one date, which each later one moved. Calendars and the channels' ledgers know that
    # date by the job's id, so it keeps that number, and new dates are numbered from above it.
    op.execute("""
        ALTER TABLE mark_changes
            ADD date_id bigint, ADD ends_at timestamptz, ADD applied_at timestamptz;
        UPDATE mark_changes SET date_id = job_id WHERE kind = 'next';
        CREATE SEQUENCE date_ids;
        SELECT setval('date_ids', max(job_id)) FROM mark_changes
    """)
