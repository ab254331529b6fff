"""What the tables share."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    DateTime,
    Identity,
    MetaData,
    Table,
    Text,
    any_,
    false,
    literal,
)
from sqlalchemy.dialects.postgresql import ARRAY

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pkey",
        "fk": "%(table_name)s_%(column_0_name)s_fkey",
        "uq": "%(table_name)s_%(column_0_N_name)s_key",
        "ix": "%(table_name)s_%(column_0_N_name)s_idx",
    }
)

Moment = DateTime(timezone=True)
Texts = ARRAY(Text)


def id_column() -> Column[int]:
    return Column("id", BigInteger, Identity(), primary_key=True)


def has_id(table: Table, typed: int) -> ColumnElement[bool]:
    """Match an id that a user typed, which may be more than a bigint can hold."""
    return table.c.id == typed if 0 < typed < 2**63 else false()


def is_among(column: ColumnElement[Any], values: Iterable[object]) -> ColumnElement[bool]:
    """IN, with one array as its parameter however many values there are."""
    return column == any_(literal(list(values), ARRAY(column.type)))
