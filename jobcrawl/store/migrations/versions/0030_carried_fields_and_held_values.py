"""What postings keep from before a move, and the values that a hold on changes keeps out."""

import sqlalchemy as sa
from alembic import op

from jobcrawl.store.migrations.columns import add_content_column

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    add_content_column("carried_fields", sa.ARRAY(sa.Text()))
