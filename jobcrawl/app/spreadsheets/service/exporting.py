"""The applications as a spreadsheet for people, in the current language."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection

from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.cells import date_cell, dates_cell, deadline_cell, notes_cell
from jobcrawl.app.applications.rules.marks import Stage
from jobcrawl.app.i18n import N_, _, pgettext
from jobcrawl.app.web.words import name_of
from jobcrawl.domain.postings.posting import Status
from jobcrawl.files import csv_cells
from jobcrawl.store.database import Record

_HEADINGS = (
    *(N_("Company"), N_("Title"), N_("Stage"), N_("Day of the application"), N_("Résumé sent")),
    *(N_("Deadline"), N_("Next date"), N_("Dates"), N_("Notes"), N_("Location"), N_("Job link")),
    N_("Posting status"),
)


def as_csv(db: Connection, stages: Sequence[Stage]) -> Iterator[str]:
    records = applications.listing(db, stages or applications.SHOWN)
    return csv_cells.as_csv(map(_, _HEADINGS), map(_row, records))


def _row(job: Record) -> Record:
    is_open = job["status"] == Status.OPEN
    cells = (
        job["company"],
        job["title"],
        name_of(job["stage"], "stage"),
        date_cell(job["applied_at"], day_only=True),
        job["resume"],
        deadline_cell(job["deadline_state"], job["deadline_at"], job["deadline_day_only"]),
        date_cell(job["next_at"], job["next_day_only"]),
        dates_cell(job),
        notes_cell(job),
        job["location"],
        job["url"],
        pgettext("posting", "Open") if is_open else pgettext("posting", "Closed"),
    )
    return dict(zip(_HEADINGS, cells, strict=True))
