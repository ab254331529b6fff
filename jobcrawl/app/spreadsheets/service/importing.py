"""Importing applications. The keys of the records are public."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from enum import StrEnum

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.cells import date_cell
from jobcrawl.app.applications.rules.marks import APPLICATIONS, Marks
from jobcrawl.app.postings import service as postings
from jobcrawl.app.spreadsheets import queries
from jobcrawl.app.spreadsheets.rules import matching, words
from jobcrawl.app.spreadsheets.rules.entries import Entry, Note, read_entries
from jobcrawl.app.spreadsheets.rules.matching import Additions, Candidate, Clues
from jobcrawl.domain.errors import InputError
from jobcrawl.files import sheets
from jobcrawl.files.sheets import Row
from jobcrawl.store import aliases
from jobcrawl.store.database import Record

LARGEST_FILE = 5 * 1024 * 1024

Sheets = Mapping[str, Sequence[Row]]


class Status(StrEnum):
    ADDED = "added"
    """As a job added by hand."""
    JOINED = "joined"
    """To a job that was there."""
    UNCHANGED = "unchanged"
    REFUSED = "refused"


def read(data: bytes, name: str, encoding: str | None = None) -> Sheets:
    if len(data) > LARGEST_FILE:
        most = LARGEST_FILE >> 20
        raise InputError(f"a file has at most {most} MB", code="large_sheet", most=most)
    try:
        return sheets.read_as_typed(data, name, encoding, lambda it: bool(words.meaning_of(it)))
    except InputError as error:
        raise InputError(error, code="unreadable_sheet") from None


def import_rows(db: Connection, cells: Sheets, *, dry_run: bool) -> tuple[list[Record], list[str]]:
    """A record for each row, and remarks on the file. Unless `dry_run`, it needs writing()."""
    entries, remarks = read_entries(cells, config.now(), config.zone().key)
    names = aliases.in_force(db)
    clues = [Clues.of(each, names) for each in entries]
    candidates = queries.candidates(db, clues)
    return [_import(db, each, candidates, dry_run) for each in clues], remarks


def _import(db: Connection, clues: Clues, candidates: list[Candidate], dry_run: bool) -> Record:
    """A job that it adds becomes one of the `candidates`, for the rows after it."""
    entry = clues.entry
    if not entry.is_usable:
        return _record(entry, Status.REFUSED, None)
    if (job_id := clues.job_among(candidates)) is None:
        if not dry_run:
            candidates.append(_add_by_hand(db, entry, clues.namesakes(candidates)))
            job = applications.marks_of(db, job_id := candidates[-1].job_id)
            _store(db, job, entry, matching.additions(entry, job))
        return _record(entry, Status.ADDED, job_id)

    if clues.has_other_address_than(job_id, candidates):
        entry.notes.insert(0, Note(entry.url))
    job, undated = applications.marks_of(db, job_id), clues.lacking_its_deadline(job_id, candidates)
    new = matching.additions(entry, job)
    if not dry_run:
        _store(db, job, entry, new)
        for posting_id in undated:
            postings.edit_by_hand(db, posting_id, deadline=_typed_deadline(entry))
    return _record(entry, Status.JOINED if new or undated else Status.UNCHANGED, job_id)


def _typed_deadline(entry: Entry) -> str | None:
    return (date_cell(due.at, due.day_only) or "상시") if (due := entry.deadline) else None


def _add_by_hand(db: Connection, entry: Entry, apart_from: Sequence[int]) -> Candidate:
    posting, _ = postings.add_by_hand(
        db,
        title=matching.title_by_hand(entry),
        company=entry.company,
        url=entry.url,
        location=entry.location,
        deadline=_typed_deadline(entry),
        apart_from=apart_from,
    )
    assert posting.id
    if matching.is_over(entry, config.now()):
        postings.close_by_hand(db, posting.id)
    return queries.candidate(db, posting.id)


def _store(db: Connection, job: Marks, entry: Entry, new: Additions) -> None:
    job_id = job.job_id
    if new.stage:
        applications.set_stage(db, job_id, new.stage)
    if new.stage in APPLICATIONS and job.stage not in APPLICATIONS and not entry.applied_on:
        applications.forget_day(db, job_id)
    if new.has_day or new.resume:
        day = entry.applied_on if new.has_day else None
        applications.record_application(db, job_id, day, new.resume)
    for date in new.dates:
        applications.record_date(db, job_id, date)
    for text, day in new.notes:
        for start in range(0, len(text), applications.LONGEST_NOTE):
            if piece := text[start : start + applications.LONGEST_NOTE].strip():
                applications.add_note(db, job_id, piece, config.start_of(day) if day else None)


def _record(entry: Entry, status: Status, job_id: int | None) -> Record:
    return {
        "sheet": entry.sheet or None,
        "row": entry.row,
        "status": status,
        "job_id": job_id,
        "company": entry.company or None,
        "title": entry.title or None,
        "url": entry.url or None,
        "stage": entry.stage if entry.is_usable else None,
        "applied_on": entry.applied_on,
        "resume": entry.resume or None,
        "deadline_at": entry.deadline and entry.deadline.at,
        "dates": [{k: v for k, v in asdict(each).items() if k != "id"} for each in entry.dates],
        "notes": [each.text for each in entry.notes],
        "problems": entry.problems,
    }
