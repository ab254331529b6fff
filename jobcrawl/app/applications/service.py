"""Marking jobs, and showing the marked ones. The keys of the records are public.

A change works within the caller's writing() and takes any id of a job. It returns its number, for
`undo`, or None when things already stood so.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, select

from jobcrawl import config
from jobcrawl.app.accounts import view
from jobcrawl.app.applications import queries
from jobcrawl.app.applications.rules.kept import KEPT_CONTENT, Kept
from jobcrawl.app.applications.rules.marks import (
    APPLICATIONS,
    DROPPED,
    EARLIEST_YEAR,
    LONGEST_NOTE,
    JobDate,
    Kind,
    MarkChange,
    Marks,
    Stage,
)
from jobcrawl.app.applications.rules.typed_dates import read_date, read_past_day
from jobcrawl.app.i18n import _
from jobcrawl.domain.errors import Cause, InputError, NotFoundError
from jobcrawl.domain.jobs.standing import Ending, Listed, deadline_of, endings
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.postings.posting import Status
from jobcrawl.domain.text import clean_line, clean_text
from jobcrawl.store import aliases, bodies, jobs, reports, sources
from jobcrawl.store import postings as posting_store
from jobcrawl.store.database import Record
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import postings

# For the queries of other features, and for integrate.
STAGE, IS_MARKED, IS_MARKED_BY_ANY = queries.stage, queries.is_marked, queries.is_marked_by_any
in_stage, not_hidden = queries.in_stage, queries.not_hidden
marks_in_stages, forget_all = queries.of_stages, queries.forget_all
resume_names, forget, keep_anew = queries.resume_names, queries.forget, queries.keep_anew
hide_comebacks, keep_late_bodies = queries.hide_comebacks, queries.keep_late_bodies
marks_of_jobs, record_all, new_date_id = queries.of_jobs, queries.record_all, queries.new_date_id

LONGEST_LINE = 200
# A date that is older is more likely a slip in its year.
_LONGEST_AGO = timedelta(days=180)

SHOWN = tuple(stage for stage in Stage if stage != Stage.HIDDEN)


class Scheduled(NamedTuple):
    change: int | None
    date: JobDate
    left_out: list[str]
    """What was typed and is not kept."""
    moved_from: JobDate | None
    is_past: bool


def set_stage(db: Connection, job_id: int, stage: Stage | None) -> int | None:
    """None clears the stage. Notes, the history and the kept text stay."""
    job = marks_of(db, job_id)
    return queries.record(db, job, job.moving_to(stage, config.now()))


def add_note(db: Connection, job_id: int, text: str) -> int | None:
    job = marks_of(db, job_id)
    text = "\n".join(clean_text(_within_limit(text, LONGEST_NOTE, "text")).strip().splitlines())
    if not text:
        raise InputError(_("the note is empty"), field="text")
    return queries.record(db, job, job.noting(text, config.now()))


def apply(db: Connection, job_id: int, on: str = "", resume: str | None = None) -> int | None:
    """The job becomes applied, unless it has come further. `on` is the day as the user typed it.

    With none, the day stays as it is. So does the résumé's name with None, and "" takes it away.
    """
    job, now = marks_of(db, job_id), config.now()
    day = read_past_day(typed, now, config.zone().key) if (typed := _line(on, "when")) else None
    if day and day > now.date():
        raise InputError(_("%(day)s is still to come; give a day that was", day=day), field="when")
    if day and day.year < EARLIEST_YEAR:
        raise _too_long_ago(day)
    at, name = config.start_of(day) if day else None, resume and _line(resume, "resume")
    return queries.record(db, job, job.applying(at, name, now))


def set_next(
    db: Connection, job_id: int, when: str, what: str = "", date_id: int | None = None
) -> Scheduled:
    """Add a date, or move the one with that id, which keeps its purpose and its length.

    `when` is as the user typed it, and `what` such as "1차 면접". With no id, a coming date
    moves another that has the same purpose.
    """
    job, now = marks_of(db, job_id), config.now()
    old = None if date_id is None else _date(job, date_id)
    new, left_out = read_date(
        _line(when, "when"), now, config.zone().key, old.at.date() if old else None
    )
    if purpose := _line(what, "what"):
        if new.what and not all(word in purpose.lower() for word in new.what.split()):
            left_out.append(new.what)
        new = replace(new, what=purpose)
    if new.at < now - _LONGEST_AGO and not (old and old.at.date() == new.at.date()):
        raise _too_long_ago(new.at.date())
    new = old.moved_to(new) if old else new
    is_past = (new.ends_at or new.at) < now.replace(second=0, microsecond=0)
    if job.stage in DROPPED and not is_past:
        raise InputError(
            _("this job is hidden or over, so nothing would remind you; change its stage first"),
            field="when",
        )
    old = old or job.date_like(new) or (None if is_past else job.date_moved_by(new, now))
    new = old.moved_to(new) if old else replace(new, id=queries.new_date_id(db))
    change = queries.record(db, job, job.scheduling(old, new, now))
    return Scheduled(change, new, left_out, old if old and old.at != new.at else None, is_past)


def _too_long_ago(day: date) -> InputError:
    return InputError(_("%(day)s is too long ago; check the year", day=day), field="when")


def clear_next(
    db: Connection, job_id: int, date_id: int | None = None
) -> tuple[int | None, JobDate | None]:
    """Remove the date with that id, or else the next one. Returns that date too."""
    job, now = marks_of(db, job_id), config.now()
    old = job.next_date(now) if date_id is None else _date(job, date_id)
    return queries.record(db, job, job.scheduling(old, None, now)), old


def _date(job: Marks, date_id: int) -> JobDate:
    for each in job.dates():
        if each.id == date_id:
            return each
    raise NotFoundError(f"job {job.job_id} has no date {date_id}")


def undo(db: Connection, job_id: int, change: int | None = None) -> list[MarkChange]:
    """Take back that change, or the latest. Returns what went: nothing, if it had gone already."""
    job = marks_of(db, job_id)
    step = job.changes[-1].step if change is None and job.changes else change
    undone = [each for each in job.changes if each.step == step]
    queries.take_back(db, undone)
    return undone


@view.own
def marks_of(db: Connection, job_id: int) -> Marks:
    return queries.of_job(db, jobs.resolve(db, job_id))


def _line(text: str, field: str) -> str:
    return clean_line(_within_limit(text, LONGEST_LINE, field))


def _within_limit(text: str, limit: int, field: str) -> str:
    if len(text) > limit:
        raise InputError(Cause("too_long", what="the text", most=f"{limit:,}"), field=field)
    return text


def listing(db: Connection, stages: Sequence[Stage] = SHOWN) -> list[Record]:
    """By stage; within one, the nearest next date or deadline first, then the latest marked."""
    now = config.now()

    def urgency(record: Record) -> tuple[int, bool, float]:
        dates = (record["next_at"], record["stage"] == Stage.SAVED and record["deadline_at"])
        coming = [each.timestamp() for each in dates if each and each.date() >= now.date()]
        since = (record["stage"] == Stage.APPLIED and record["applied_at"]) or record["stage_at"]
        order = min(coming, default=-since.timestamp())
        return list(Stage).index(record["stage"]), not coming, order

    return sorted(_records(db, queries.of_stages(db, stages)), key=urgency)


def of_jobs(db: Connection, job_ids: Sequence[int]) -> dict[int, Record]:
    """By job id: any jobs, marked or not, as `listing` shows them and with their ages."""
    records = jobs.with_ages(db, list(_records(db, queries.of_jobs(db, job_ids))))
    return {each["job_id"]: each for each in records}


def show_all(db: Connection) -> list[Record]:
    """Every job that has a stage, a note or a history of either."""
    return [show(db, each) for each in jobs.copies(db, queries.of_every_job(db))]


@view.own
def show(db: Connection, job_id: int) -> Record:
    """Any job, marked or not. `kept.body` is the site's own, and is not sanitised."""
    job = queries.of_job(db, jobs.resolve(db, job_id))
    (record,) = _records(db, {job.job_id: job})
    kept = queries.kept(db, job)
    copies = reports.postings_query(db, "all").where(postings.c.job_id == job.job_id)
    listed = list(reports.stream(db, copies.order_by(None).order_by(postings.c.rank_in_job)))
    return record | {
        "stages": [
            {"change": each.step, "at": each.at, "stage": each.stage}
            for each in job.history(Kind.STAGE)
        ],
        "kept": kept and _kept_record(kept),
        "edits": _edits(db, kept, listed) if kept else [],
        "earlier_applications": _earlier(db, job, [each["company"] for each in listed]),
        "postings": listed,
    }


def keys_of_copies(shown: Record, copies: Sequence[Listed]) -> Record:
    """Another copy than the one that is shown may give the job's deadline, or tell how it ended."""
    is_closed = shown["status"] != Status.OPEN
    due = deadline_of(copies, now := config.now())
    return {
        "deadline_at": due.at,
        "deadline_state": due.state,
        "deadline_day_only": due.day_only,
        "deadline_unconfirmed": not is_closed and due.has_passed(now),
        "left_search": is_closed and set(endings(copies).values()) == {Ending.LEFT_SEARCH},
    }


def with_posting(db: Connection, *, job_id: int = 0, posting_id: int = 0) -> Record:
    """The `job`, the `posting` whose text is shown, its `source`, and the user's `resumes`."""
    posting = reports.posting_detail(db, posting_id or show(db, job_id)["id"])
    (job,) = jobs.with_ages(db, [show(db, posting["job_id"])])
    source = sources.get(db, posting["source_id"])
    return {"job": job, "posting": posting, "source": source, "resumes": resume_names(db)}


def _records(db: Connection, marked: Mapping[int, Marks]) -> Iterator[Record]:
    """The keys of the posting that shows each job, with the deadline that any copy gives."""
    now = config.now()
    shown = reports.postings_query(db, "all").where(is_among(postings.c.job_id, marked))
    by_job = {each["job_id"]: each for each in reports.stream(db, jobs.one_a_job(shown))}
    for job_id, copies in jobs.copies(db, sorted(marked)).items():
        job = marked[job_id]
        coming = job.next_date(now)
        yield by_job[job_id] | {
            **keys_of_copies(by_job[job_id], copies),
            "stage": job.stage,
            "stage_at": job.stage_at,
            "applied_at": job.applied_at(),
            "resume": job.resume,
            "days_unanswered": job.days_unanswered(now),
            "dates": [asdict(each) for each in job.dates()],
            "next_at": coming and coming.at,
            "next_day_only": bool(coming and coming.day_only),
            "next_what": coming and coming.what,
            "notes": [
                {"change": each.step, "at": each.at, "text": each.text}
                for each in job.history(Kind.NOTE)
            ],
        }


def _kept_record(kept: Kept) -> Record:
    record = asdict(kept)
    content = record.pop("content")
    return {name: content[name] for name in KEPT_CONTENT} | record


def _edits(db: Connection, kept: Kept, copies: Sequence[Record]) -> list[Record]:
    """Against the same site's posting only: that another site words it otherwise is no edit."""
    same = [each for each in copies if each["id"] == kept.posting_id] or [
        each for each in copies if each["source_id"] == kept.source_id
    ]
    if not same:
        return []
    posting = posting_store.get(db, same[0]["id"])
    text = select(bodies.part_for(postings.c.body_key)).where(postings.c.id == posting.id)
    if posting.id == kept.posting_id:
        # An upgrade may turn the same body into another text, which is no edit.
        text = text.where(posting_store.had_body_edited(kept.kept_at))
    return [each._asdict() for each in kept.edits(posting.content, db.scalar(text))]


def _earlier(db: Connection, job: Marks, companies: Sequence[str | None]) -> list[Record]:
    """The user's other applications to that company, the latest first."""
    others = queries.of_stages(db, APPLICATIONS)
    others.pop(job.job_id, None)
    if not others:
        return []
    known_as = aliases.in_force(db)
    keys = set(map(company_key, companies)) - {""}
    keys = keys.union(*(known_as.get(key, ()) for key in keys))
    named = select(*postings.c["job_id", "company"]).where(is_among(postings.c.job_id, others))
    same = {
        job_id: others[job_id]
        for job_id, company in db.execute(named.distinct())
        if company_key(company) in keys
    }
    return sorted(
        _records(db, same), key=lambda each: each["applied_at"] or each["stage_at"], reverse=True
    )
