"""What a row adds to its job: only what the job has never had.

So what the user has changed here since an import stands.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from datetime import date, datetime, time

from jobcrawl.app.applications.rules.marks import (
    APPLICATIONS,
    LONGEST_NOTE,
    PRECEDENCE,
    JobDate,
    Kind,
    MarkChange,
    Marks,
    Stage,
)
from jobcrawl.app.spreadsheets.rules.entries import Entry
from jobcrawl.domain.text import clean_line, clean_text

Step = list[MarkChange]


def additions(
    entry: Entry,
    job: Marks,
    listed: Collection[JobDate],
    now: datetime,
    new_date_id: Callable[[], int],
) -> tuple[list[Step], Marks]:
    """The steps, and the job after them. `listed` are its dates in the file, which do not move."""
    steps: list[Step] = []
    had = job.changes

    def take(changes: Step) -> None:
        nonlocal job
        if changes:
            steps.append([replace(each, step=-len(job.changes) - 1) for each in changes])
            job = job.after(steps[-1])

    take(_application(entry, job, now))
    for new in entry.dates:
        if not any(it.next_at == new.at and new.what in (None, it.text) for it in had):
            old = job.date_like(new) or _moved_in_the_sheet(new, job, listed, now)
            stored = old.moved_to(new) if old else replace(new, id=new_date_id())
            take(job.scheduling(old, stored, now))
    for text, at in _notes(entry, job, now):
        take(job.noting(text, at))
    return steps, job


def _application(entry: Entry, job: Marks, now: datetime) -> Step:
    is_further = job.stage is None or (
        PRECEDENCE.index(entry.stage) < PRECEDENCE.index(Stage(job.stage))
    )
    is_new = is_further and entry.stage not in {each.stage for each in job.changes}
    changes = job.moving_to(entry.stage, now) if is_new else []
    moved = job.after(changes)
    if moved.stage not in APPLICATIONS:
        return changes
    day = entry.applied_on
    if job.stage not in APPLICATIONS or (day and day not in job.days_applied()):
        changes += moved.dating(_start_of(day, now) if day else None, now)
    if entry.resume not in {"", *(each.text for each in job.history(Kind.RESUME))}:
        changes += moved.applying(None, entry.resume, now)
    return changes


def _moved_in_the_sheet(
    new: JobDate, job: Marks, listed: Collection[JobDate], now: datetime
) -> JobDate | None:
    """A date that has passed never takes the place of a coming one."""
    times = {each.at for each in listed}
    for old in reversed(job.dates()):
        if old.has_purpose_of(new) and old.at not in times and not new.end <= now < old.end:
            return old
    return None


def _notes(entry: Entry, job: Marks, now: datetime) -> Iterator[tuple[str, datetime]]:
    noted = {line for each in job.history(Kind.NOTE) for line in _lines(each.text or "")}
    for text, day in entry.notes:
        is_part_of_one = _lines(f"{day} {text}") <= noted
        if _lines(text) <= noted or is_part_of_one:
            continue
        whole = "\n".join(clean_text(text).splitlines())
        for start in range(0, len(whole), LONGEST_NOTE):
            if piece := whole[start : start + LONGEST_NOTE].strip():
                yield piece, _start_of(day, now) if day else now


def _start_of(day: date, now: datetime) -> datetime:
    return datetime.combine(day, time(), now.tzinfo)


def _lines(text: str) -> set[str]:
    return set(map(clean_line, text.splitlines())) - {""}
