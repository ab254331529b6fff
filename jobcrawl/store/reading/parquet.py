"""A query's rows as a Parquet file. It needs the extra `parquet`."""

from datetime import date, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import ARRAY, Connection, TypeDecorator

from jobcrawl import config, private_files
from jobcrawl.domain.errors import InputError, SetupError
from jobcrawl.store.reading.reports import Query

_ROWS_A_GROUP = 10_000


def write(db: Connection, query: Query, path: Path) -> None:
    try:
        import pyarrow as pa
        from pyarrow.parquet import ParquetWriter
    except ImportError:
        raise SetupError("Parquet needs an extra: pip install 'jobcrawl[parquet]'") from None

    moment = pa.timestamp("us", str(config.zone()))
    scalars = {int: pa.int64(), float: pa.float64(), bool: pa.bool_(), str: pa.string()}
    scalars |= {date: pa.date32(), datetime: moment}

    def arrow_type(kind: Any) -> Any:
        if isinstance(kind, ARRAY):
            return pa.list_(arrow_type(kind.item_type))
        return scalars[
            (kind.impl_instance if isinstance(kind, TypeDecorator) else kind).python_type
        ]

    # Declared, not inferred: a column that is empty in the first rows must keep its type.
    schema = pa.schema((name, arrow_type(c.type)) for name, c in query.selected_columns.items())
    rows = db.execute(query.execution_options(yield_per=_ROWS_A_GROUP)).mappings()
    try:
        with (
            private_files.replacing(path) as draft,
            draft.open("ab") as file,
            ParquetWriter(file, schema) as writer,
        ):
            for group in rows.partitions():
                writer.write_table(pa.Table.from_pylist(list(map(dict, group)), schema))
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}") from error
