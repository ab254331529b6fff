"""What the tables share."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, get_args, get_type_hints
from urllib.parse import parse_qsl, urlencode

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Identity,
    Integer,
    MetaData,
    Table,
    TableValuedAlias,
    Text,
    TypeDecorator,
    any_,
    false,
    func,
    literal,
)
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.types import TypeEngine, UserDefinedType

from jobcrawl.domain.errors import Cause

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
_CAUSE = "cause:"


class Message(TypeDecorator[str]):
    """Text, in which a Cause is kept as `cause:CODE?NAME=VALUE&...` and not as its wording."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        if value is None or not (isinstance(value, Cause) or value.startswith(_CAUSE)):
            return value
        cause = Cause.of(value)
        return f"{_CAUSE}{cause.code}?{urlencode(cause.values, safe='/:', errors='replace')}"

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        if value is None or not value.startswith(_CAUSE):
            return value
        code, _, query = value.removeprefix(_CAUSE).partition("?")
        try:
            return Cause(code, **dict(parse_qsl(query, keep_blank_values=True)))
        except KeyError:  # A sentence that only begins like one.
            return value


def id_column() -> Column[int]:
    return Column("id", BigInteger, Identity(), primary_key=True)


def has_id(table: Table, typed: int) -> ColumnElement[bool]:
    """Match an id that a user typed, which may be more than a bigint can hold."""
    return table.c.id == typed if 0 < typed < 2**63 else false()


class _Numbers(UserDefinedType[list[int | None]]):
    """Sent as the text of an array, which psycopg would take ten times as long to write."""

    cache_ok = render_bind_cast = True

    def get_col_spec(self, **options: Any) -> str:
        return "BIGINT[]"

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], str]:
        return lambda numbers: f"{{{','.join(map(str, numbers)).replace('None', 'NULL')}}}"


def _array(values: list[Any], kind: TypeEngine[Any]) -> ColumnElement[Any]:
    return literal(values, _Numbers() if isinstance(kind, BigInteger) else ARRAY(kind))


def is_among(column: ColumnElement[Any], values: Iterable[object]) -> ColumnElement[bool]:
    """IN, with one array as its parameter however many values there are."""
    if isinstance(values, range) and values.step == 1:
        return column.between(values.start, values.stop - 1)
    return column == any_(_array(list(values), column.type))


def as_table(
    columns: Iterable[Column[Any]], rows: Collection[Sequence[object]]
) -> TableValuedAlias:
    """Rows to select from or join to, with one array for each column however many they are."""
    arrays = {
        column.name: _array([row[index] for row in rows], column.type)
        for index, column in enumerate(columns)
    }
    return func.unnest(*arrays.values()).table_valued(*arrays).render_derived()


def part_of(table: str, name: str, *, key: bool = True, index: bool = False) -> Column[int]:
    owner = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, owner, primary_key=key, nullable=False, index=index)


def referring_columns(table: Table) -> Iterator[tuple[Column[Any], Column[Any]]]:
    """Each foreign key into this table, with its target, unless it deletes by itself."""
    for other in metadata.sorted_tables:
        for key in other.foreign_keys:
            if key.column.table is table and other is not table and not key.ondelete:
                yield key.parent, key.column


_TYPES: dict[object, Any] = {
    str: Text,
    int: Integer,
    float: Double,
    bool: Boolean,
    datetime: Moment,
    list[str]: Texts,
}


def columns_of(record: type[Any]) -> list[Column[Any]]:
    """One for each field of a dataclass."""
    columns = []
    for name, annotation in get_type_hints(record).items():
        kind, *optional = get_args(annotation) or [annotation]
        columns.append(Column(name, _TYPES[kind], nullable=bool(optional)))
    return columns
