"""The user's marks on jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "marks",
        sa.Column(
            "job_id", sa.BigInteger, sa.ForeignKey("jobs.id"), primary_key=True, autoincrement=False
        ),
        sa.Column("stage", sa.Text, comment="That of its latest change"),
        sa.Column("kept_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("posting_id", sa.BigInteger, nullable=False),
        sa.Column("source_id", sa.BigInteger, nullable=False),
        sa.Column("platform", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("company", sa.Text),
        sa.Column("url", sa.Text),
        sa.Column("location", sa.Text),
        sa.Column("career", sa.Text),
        sa.Column("employment_type", sa.Text),
        sa.Column("pay_min", sa.Double),
        sa.Column("pay_max", sa.Double),
        sa.Column("pay_currency", sa.Text),
        sa.Column("pay_period", sa.Text),
        sa.Column("deadline_state", sa.Text, nullable=False),
        sa.Column("deadline_at", sa.DateTime(timezone=True)),
        sa.Column("deadline_day_only", sa.Boolean, nullable=False),
        sa.Column("body", sa.Text),
        sa.Column("body_format", sa.Text),
        sa.Column("body_text", sa.Text),
    )

    op.create_table(
        "mark_changes",
        sa.Column("id", sa.BigInteger, sa.Identity(), primary_key=True),
        sa.Column("job_id", sa.BigInteger, sa.ForeignKey("marks.job_id"), nullable=False),
        sa.Column("step", sa.BigInteger, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("stage", sa.Text),
        sa.Column("text", sa.Text),
        sa.Column("next_at", sa.DateTime(timezone=True)),
        sa.Column("next_day_only", sa.Boolean, nullable=False),
    )
    op.create_index("mark_changes_job_id_idx", "mark_changes", ["job_id"])
