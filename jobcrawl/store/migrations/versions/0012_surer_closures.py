"""What a closure waits for: a posting's own answer, or a readable deadline. And its route."""

import re
from typing import Any

import sqlalchemy as sa
from alembic import op

from jobcrawl.store.migrations.columns import add_content_column

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    add_content_column("route", sa.Text())
    archived = sa.inspect(op.get_bind()).get_table_names(schema="archive")
    yearly = [(name, "archive") for name in archived if re.fullmatch(r"postings_\d+", name)]
    for table, schema in (("postings", None), *yearly):
        unread: sa.Column[bool] = sa.Column(
            "deadline_unread", sa.Boolean(), nullable=False, server_default="false"
        )
        op.add_column(table, unread, schema=schema)
        op.add_column(table, sa.Column("first_missed_on", sa.Date()), schema=schema)
    for name in ("confirmed_ids", "unread_ids"):
        ids: sa.Column[Any] = sa.Column(
            name, sa.ARRAY(sa.Text()), nullable=False, server_default="{}"
        )
        op.add_column("staged_listings", ids)

    op.execute(
        "UPDATE postings SET first_missed_on = last_missed_on "
        "WHERE status = 'open' AND miss_count > 0"
    )
    # Until now the one site with two routes was told apart by its edit stamp.
    op.execute(
        "UPDATE postings SET route = 'api' WHERE signature_kind = 'updated_at' "
        "AND source_id IN (SELECT id FROM sources WHERE platform = 'saramin')"
    )
    op.execute(
        "UPDATE staged_postings SET route = 'api' WHERE signature_kind = 'updated_at' "
        "AND run_id IN (SELECT runs.id FROM runs JOIN sources ON sources.id = source_id "
        "WHERE platform = 'saramin')"
    )
