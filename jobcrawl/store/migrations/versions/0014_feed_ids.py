"""A token that tells this home's feed entries from every other home's."""

from uuid import uuid4

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    table = op.create_table(
        "feed_identity",
        sa.Column("token", sa.Text(), primary_key=True),
        sa.Column("last_plain_job_id", sa.BigInteger(), nullable=False),
        sa.Column("last_plain_watch_id", sa.BigInteger(), nullable=False),
    )
    op.execute(
        table.insert().values(
            token=uuid4().hex,
            last_plain_job_id=_last_id("postings"),  # Jobs draw their ids from the same sequence.
            last_plain_watch_id=_last_id("watches"),
        )
    )


def _last_id(table: str) -> sa.TextClause:
    return sa.text(f"coalesce(pg_sequence_last_value(pg_get_serial_sequence('{table}', 'id')), 0)")
