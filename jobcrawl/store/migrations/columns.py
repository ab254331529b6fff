"""For migrations. Released ones call this, so what it does must never change."""

import re
from typing import Any

import sqlalchemy as sa
from alembic import op


def add_content_column(name: str, kind: sa.types.TypeEngine[Any], **options: Any) -> None:
    """Add a column to every table that holds a posting's content, the archive's included."""
    for table in ("postings", "revisions", "staged_postings"):
        op.add_column(table, sa.Column(name, kind, **options))
    for table in sa.inspect(op.get_bind()).get_table_names(schema="archive"):
        if re.fullmatch(r"(postings|revisions)_\d+", table):
            op.add_column(table, sa.Column(name, kind, **options), schema="archive")
