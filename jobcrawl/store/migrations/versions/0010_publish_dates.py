"""A posting's publish date, whether it is an opening at all, and watches that ask for either."""

import re

import sqlalchemy as sa
from alembic import op

from jobcrawl.store.migrations.columns import add_content_column

revision = "0010"
down_revision = "0009"

_MARK_BASELINES = """
    UPDATE postings SET baseline = true
    WHERE id IN (SELECT posting_id FROM events WHERE baseline AND type = 'discovered')
"""


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    add_content_column("published_at", moment)
    add_content_column("non_opening", sa.Text())
    add_content_column("non_opening_evidence", sa.Text())
    for name, kind in (("dated_ids", sa.Text()), ("dated_at", moment)):
        op.add_column(
            "staged_listings", sa.Column(name, sa.ARRAY(kind), nullable=False, server_default="{}")
        )

    op.add_column(
        "postings", sa.Column("baseline", sa.Boolean(), nullable=False, server_default="false")
    )
    op.execute(_MARK_BASELINES)
    for table in sa.inspect(op.get_bind()).get_table_names(schema="archive"):
        if re.fullmatch(r"postings_\d+", table):
            op.add_column(table, sa.Column("baseline", sa.Boolean()), schema="archive")

    op.add_column("watches", sa.Column("max_age", sa.Integer()))
    op.add_column(
        "watches", sa.Column("pools", sa.Boolean(), nullable=False, server_default="true")
    )
