"""The records of marked jobs as a spreadsheet's cells, in spellings that the import reads."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from jobcrawl.app.i18n import _
from jobcrawl.domain.facts.deadline import DeadlineState
from jobcrawl.files import csv_cells
from jobcrawl.store.database import Record

_FOR_PROGRAMS = (
    *("job_id", "stage", "company", "title", "location", "status", "deadline_at"),
    *("stage_at", "applied_at", "next_at", "next_what", "notes", "platform", "url"),
    *("resume", "dates", "deadline_state"),
)


def as_csv(records: Sequence[Record]) -> Iterator[str]:
    """For programs: headed by the keys of the JSON, and with its times."""

    def row(job: Record) -> Record:
        job = job | {"notes": notes_cell(job), "dates": dates_cell(job)}
        return {name: job[name] for name in _FOR_PROGRAMS}

    return csv_cells.as_csv(_FOR_PROGRAMS, map(row, records))


def date_cell(at: datetime | None, day_only: bool) -> str:
    """Excel takes this for a date in any language, and nothing that has an offset."""
    return at.strftime("%Y-%m-%d" if day_only else "%Y-%m-%d %H:%M") if at else ""


def deadline_cell(state: str, at: datetime | None, day_only: bool) -> str:
    return _("always open") if state == DeadlineState.OPEN_ENDED else date_cell(at, day_only)


def notes_cell(job: Record) -> str:
    return "\n".join(f"{note['at']:%Y-%m-%d} {note['text']}" for note in job["notes"])


def dates_cell(job: Record) -> str:
    return "\n".join(" · ".join(filter(None, (_span(it), it["what"]))) for it in job["dates"])


def _span(date: Record) -> str:
    start, end = date_cell(date["at"], date["day_only"]), date["ends_at"]
    if end is None:
        return start
    if end.date() == date["at"].date():
        return f"{start}~{end:%H:%M}"
    return f"{start} ~ {date_cell(end, day_only=False)}"
