"""Importing applications. The keys of the records are public."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.cells import date_cell
from jobcrawl.app.applications.rules.marks import Marks
from jobcrawl.app.postings.service import by_hand
from jobcrawl.app.spreadsheets import queries
from jobcrawl.app.spreadsheets.rules import words
from jobcrawl.app.spreadsheets.rules.additions import Step, additions
from jobcrawl.app.spreadsheets.rules.entries import Entry, read_entries
from jobcrawl.app.spreadsheets.rules.matching import Clues
from jobcrawl.app.spreadsheets.rules.plan import Outcome, Plan, dates_in
from jobcrawl.domain.errors import InputError
from jobcrawl.files import sheets
from jobcrawl.files.sheets import Row
from jobcrawl.store import aliases, jobs
from jobcrawl.store.database import Record

LARGEST_FILE = 5 * 1024 * 1024

Sheets = Mapping[str, Sequence[Row]]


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
    marks = applications.marks_of_jobs(db, {each.job_id for each in candidates})
    plan = Plan(candidates, marks, config.now())
    outcomes = plan.place(clues)
    job_ids = {} if dry_run else _store(db, plan)
    for each in outcomes:
        if each.job_id and each.job_id < 0:
            each.job_id = job_ids.get(each.job_id)
    return list(map(_record, outcomes)), remarks


def _store(db: Connection, plan: Plan) -> dict[int, int]:
    """All at once, since everyone's taps wait meanwhile. Returns the ids of the new jobs."""
    added = by_hand.add_all(db, plan.postings, plan.apart)
    posting_ids = {number: each.id or 0 for number, each in added.items()}
    job_ids = {number: each.job_id or 0 for number, each in added.items()}
    rows = defaultdict[int, list[Entry]](list)
    for job_id, entries in plan.rows.items():
        rows[jobs.resolve(db, job_id) if job_id > 0 else job_ids[job_id]] += entries
    marks = applications.marks_of_jobs(db, rows)
    applications.record_all(db, [(job, _steps(db, job, rows[n])) for n, job in marks.items()])
    for posting_id, due in plan.deadlines.items():
        typed = date_cell(due.at, due.day_only)
        by_hand.edit(db, posting_ids.get(posting_id, posting_id), deadline=typed)
    for posting_id, company in plan.companies.items():
        by_hand.edit(db, posting_id, company=company)
    return job_ids


def _steps(db: Connection, job: Marks, entries: Sequence[Entry]) -> list[Step]:
    steps, new_date_id = [], partial(applications.new_date_id, db)
    for at, entry in enumerate(entries, start=1):
        new, job = additions(entry, job, dates_in(entries[:at]), config.now(), new_date_id)
        steps += new
    return steps


def _record(outcome: Outcome) -> Record:
    entry = outcome.entry
    return {
        "sheet": entry.sheet or None,
        "row": entry.row,
        "status": outcome.status,
        "job_id": outcome.job_id,
        "added_as": outcome.added_as,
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
