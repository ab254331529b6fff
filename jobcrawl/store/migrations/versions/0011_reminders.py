"""Reminders, opening lines for new watches, HTML e-mail and the digest's hour."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.execute("ALTER TABLE watches ADD added_at timestamptz")
    op.execute("ALTER TABLE channels ADD watch_id bigint NOT NULL DEFAULT 0")
    op.execute("UPDATE channels SET watch_id = (SELECT coalesce(max(id), 0) FROM watches)")
    op.execute("ALTER TABLE channels ADD reminded text[] NOT NULL DEFAULT '{}'")
    op.execute("ALTER TABLE unsent_parts ADD is_html boolean NOT NULL DEFAULT false")
    op.create_table(
        "preferences",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
