"""Watches gain criteria, and read only the postings that have been written since."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_LISTS = ("require", "roles", "levels", "skills", "employment", "exclude_companies")
# Those that the old way of comparing every posting would have found next.
_QUEUE_ALTERED = """
    INSERT INTO watch_queue
    SELECT id FROM postings LEFT JOIN watch_checks ON posting_id = id
    WHERE EXISTS (SELECT FROM watches) AND fingerprint IS DISTINCT FROM md5(CAST(
        (company, title, location, career, employment_type, workplace, tags_hash, body_hash) AS text
    ))
"""


def upgrade() -> None:
    for name in _LISTS:
        op.add_column(
            "watches", sa.Column(name, sa.ARRAY(sa.Text()), nullable=False, server_default="{}")
        )
    op.add_column("watches", sa.Column("source_id", sa.BigInteger()))
    op.add_column("watches", sa.Column("deadline", sa.Text()))
    op.add_column(
        "watches", sa.Column("descriptions", sa.Boolean(), nullable=False, server_default="true")
    )
    op.add_column("watches", sa.Column("unread_up_to", sa.BigInteger()))
    op.add_column(
        "channels", sa.Column("rule_match_id", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.create_table("watch_queue", sa.Column("posting_id", sa.BigInteger(), nullable=False))
    op.execute(_QUEUE_ALTERED)
