"""The declared schema. A test holds the migrations to it."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Column, Table

from jobcrawl.store.tables import alerts, links, marks, platforms, postings, runs, sources
from jobcrawl.store.tables.base import metadata

__all__ = [
    "alerts",
    "links",
    "marks",
    "metadata",
    "platforms",
    "postings",
    "referring_columns",
    "runs",
    "sources",
]


def referring_columns(table: Table) -> Iterator[tuple[Column[Any], Column[Any]]]:
    """Each foreign key of another table that points into this one, with its target."""
    for other in metadata.sorted_tables:
        for key in other.foreign_keys:
            if key.column.table is table and other is not table:
                yield key.parent, key.column
