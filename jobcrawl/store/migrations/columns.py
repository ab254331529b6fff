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


def yearly_tables(name: str) -> list[str]:
    """The archive's tables for one of ours, such as `archive.runs_2025`."""
    tables = sa.inspect(op.get_bind()).get_table_names(schema="archive")
    return [f"archive.{each}" for each in tables if re.fullmatch(rf"{name}_\d+", each)]


def add_fact_column(name: str, sql_type: str) -> None:
    """For a new field of `Facts`. Searches read every fact but the evidence."""
    searched = [] if name.endswith("_evidence") else ["open_postings"]
    for table in ("posting_facts", *searched, *yearly_tables("posting_facts")):
        op.execute(f"ALTER TABLE {table} ADD {name} {sql_type}")
