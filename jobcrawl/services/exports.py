"""Records as CSV, JSON Lines or a calendar, a piece of text at a time. Encode it as UTF-8."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from datetime import date
from enum import StrEnum
from itertools import chain

from sqlalchemy import Connection

from jobcrawl.alerts.calendar import calendar
from jobcrawl.domain import spreadsheet
from jobcrawl.store.reading import reports
from jobcrawl.store.reading.reports import Record


class Format(StrEnum):
    CSV = "csv"
    JSONL = "jsonl"
    ICS = "ics"
    PARQUET = "parquet"


MEDIA_TYPES = {
    Format.CSV: "text/csv; charset=utf-8",
    Format.JSONL: "application/x-ndjson",
    Format.ICS: "text/calendar; charset=utf-8",
}


def export(
    db: Connection, query: reports.Query, form: Format, *, with_own: bool = False
) -> Iterator[str]:
    """A calendar needs a reports.postings_query. `db` must stay open until the last piece."""
    if form is Format.ICS:
        return calendar(db, query, with_own=with_own)
    records = reports.stream(db, query)
    if form is Format.CSV:
        return as_csv(query.selected_columns.keys(), records)
    return (json.dumps(each, ensure_ascii=False, default=_cell) + "\n" for each in records)


def as_csv(columns: Iterable[str], records: Iterable[Record]) -> Iterator[str]:
    yield "\ufeff"  # Without this mark Excel reads the file in the machine's code page.
    for row in chain([columns], (map(_cell, record.values()) for record in records)):
        line = io.StringIO()
        csv.writer(line).writerow(row)
        yield line.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bool):
        return str(value).lower()
    text = "; ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    return spreadsheet.as_text(text)
