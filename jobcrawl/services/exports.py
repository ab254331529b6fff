"""Postings as CSV, JSON Lines or a calendar, a piece of text at a time. Encode it as UTF-8."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from itertools import chain

from icalendar import Calendar, Event
from sqlalchemy import Connection

from jobcrawl import __version__, config
from jobcrawl.domain import spreadsheet
from jobcrawl.store import marks
from jobcrawl.store.reading import reports
from jobcrawl.store.reading.reports import Record

_LAST_MINUTE = time(23, 59)


class Format(StrEnum):
    CSV = "csv"
    JSONL = "jsonl"
    ICS = "ics"


MEDIA_TYPES = {
    Format.CSV: "text/csv; charset=utf-8",
    Format.JSONL: "application/x-ndjson",
    Format.ICS: "text/calendar; charset=utf-8",
}


def export(db: Connection, postings: reports.Query, form: Format) -> Iterator[str]:
    """`postings` is a reports.postings_query. `db` must stay open until the last piece."""
    if form is Format.ICS:
        return _calendar(
            reports.stream(db, reports.deadlines_query(postings.where(marks.not_hidden())))
        )
    records = reports.stream(db, postings)
    if form is Format.CSV:
        return as_csv(postings.selected_columns.keys(), records)
    return (json.dumps(each, ensure_ascii=False, default=_cell) + "\n" for each in records)


def as_csv(columns: Iterable[str], records: Iterable[Record]) -> Iterator[str]:
    yield "\ufeff"  # Without this mark Excel reads the file in the machine's code page.
    for row in chain([columns], (map(_cell, record.values()) for record in records)):
        line = io.StringIO()
        csv.writer(line).writerow(row)
        yield line.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, bool):
        return str(value).lower()
    text = "; ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    return spreadsheet.as_text(text)


def _calendar(deadlines: Iterable[Record]) -> Iterator[str]:
    calendar = Calendar()
    calendar.add("prodid", f"-//jobcrawl//{__version__}//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Job deadlines")
    head, end, tail = calendar.to_ical().decode().rpartition("END:")
    now = config.now().astimezone(UTC)
    yield head
    yield from (_entry(record, now).to_ical().decode() for record in deadlines)
    yield end + tail


def _entry(record: Record, now: datetime) -> Event:
    entry = Event()
    entry.add("uid", f"job-{record['job_id']}@jobcrawl")
    entry.add("dtstamp", now)
    entry.add("summary", ": ".join(filter(None, (record["company"], record["title"]))))
    start, end = _span(record["deadline_at"] or record["body_deadline_at"])
    entry.add("dtstart", start)
    if end:
        entry.add("dtend", end)
    entry.add("transp", "TRANSPARENT")
    for name, key in (("location", "location"), ("url", "url"), ("description", "url")):
        if record[key]:
            entry.add(name, record[key])
    return entry


def _span(deadline: datetime) -> tuple[date, date | None]:
    """A deadline at the end of the user's day takes that whole day; any other is a moment."""
    local = deadline.astimezone(config.zone())
    if local.time() >= _LAST_MINUTE:
        return local.date(), local.date() + timedelta(days=1)
    return deadline.astimezone(UTC).replace(second=0), None
