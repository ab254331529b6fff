"""What postings keep from before a move, and the values that a hold on changes keeps out."""

import sqlalchemy as sa
from alembic import op

from jobcrawl.store.migrations.columns import add_content_column

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    add_content_column("carried_fields", sa.ARRAY(sa.Text()))
    op.execute("""
        CREATE TABLE held_values (
            posting_id bigint REFERENCES postings ON DELETE CASCADE,
            field text,
            old text NOT NULL,
            new text NOT NULL,
            PRIMARY KEY (posting_id, field)
        )
    """)
