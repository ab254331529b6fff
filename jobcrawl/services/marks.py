"""Marking jobs. Each function works within the caller's writing(), and takes any id of a job.

Each returns the number of its change, for `undo`, or None when things already stood so.
"""

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.marks.marks import DROPPED, MarkChange, Marks, Stage
from jobcrawl.domain.marks.typed_dates import NextDate, read_date
from jobcrawl.domain.text import clean_line, clean_text
from jobcrawl.i18n import _
from jobcrawl.store import jobs, marks

LONGEST_NOTE = 10_000
LONGEST_PURPOSE = 200


def set_stage(db: Connection, job_id: int, stage: Stage | None) -> int | None:
    """None clears the stage. Notes, the history and the kept text stay."""
    job = _marks(db, job_id)
    return marks.record(db, job, job.moving_to(stage, config.now()))


def add_note(db: Connection, job_id: int, text: str) -> int | None:
    job = _marks(db, job_id)
    text = "\n".join(clean_text(_within(text, LONGEST_NOTE)).strip().splitlines())
    if not text:
        raise InputError(_("the note is empty"))
    return marks.record(db, job, job.noting(text, config.now()))


def set_next(db: Connection, job_id: int, when: str, what: str = "") -> tuple[int | None, NextDate]:
    """`when` is as the user typed it, and `what` such as "1차 면접". Returns the reading too."""
    job, now = _marks(db, job_id), config.now()
    date = read_date(clean_line(_within(when, LONGEST_PURPOSE)), now, config.zone().key)
    purpose = clean_line(_within(what, LONGEST_PURPOSE)) or date.purpose
    if not all(word in purpose.lower() for word in date.purpose.split()):
        date = date._replace(left_out=[*date.left_out, date.purpose])
    if date.at.date() < now.date():
        raise InputError(_("%(day)s has passed; give a day to come", day=date.at.date()))
    if not date.day_only and date.at < now.replace(second=0, microsecond=0):
        time = date.at.strftime("%H:%M")
        raise InputError(_("%(time)s today has passed; give a time to come", time=time))
    if job.stage in DROPPED:
        raise InputError(
            _("this job is hidden or over, so nothing would remind you; change its stage first")
        )
    return marks.record(db, job, job.scheduling(date.at, date.day_only, purpose or None, now)), date


def clear_next(db: Connection, job_id: int) -> int | None:
    job = _marks(db, job_id)
    return marks.record(db, job, job.scheduling(None, False, None, config.now()))


def undo(db: Connection, job_id: int, change: int | None = None) -> list[MarkChange]:
    """Take back that change, or the latest. Returns what went: nothing, if it had gone already."""
    job = _marks(db, job_id)
    step = job.changes[-1].step if change is None and job.changes else change
    undone = [each for each in job.changes if each.step == step]
    marks.take_back(db, undone)
    return undone


def _marks(db: Connection, job_id: int) -> Marks:
    return marks.of_job(db, jobs.resolve(db, job_id))


def _within(text: str, limit: int) -> str:
    if len(text) > limit:
        raise InputError(_("that is longer than %(limit)s characters", limit=limit))
    return text
