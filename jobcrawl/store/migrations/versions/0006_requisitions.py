"""The employer's own id for an opening, and the key that titles worded alike share."""

import re

import sqlalchemy as sa
from alembic import op

from jobcrawl.store.migrations.columns import add_content_column

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    add_content_column("requisition_id", sa.Text())
    op.add_column("postings", sa.Column("stem_key", sa.Text()))
    op.create_index("postings_stem_key_idx", "postings", ["stem_key"])
    for table in sa.inspect(op.get_bind()).get_table_names(schema="archive"):
        if re.fullmatch(r"postings_\d+", table):
            op.add_column(table, sa.Column("stem_key", sa.Text()), schema="archive")
