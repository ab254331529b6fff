"""The user's marked jobs, as the command line and the web show them. The keys here are public."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from sqlalchemy import Connection, select

from jobcrawl import config
from jobcrawl.domain.alerts.news import deadline_of
from jobcrawl.domain.marks.kept import KEPT_CONTENT, Kept
from jobcrawl.domain.marks.marks import APPLICATIONS, Kind, Marks, Stage
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.services import exports
from jobcrawl.store import aliases, jobs, marks
from jobcrawl.store import postings as posting_store
from jobcrawl.store.reading import reports, storylines
from jobcrawl.store.reading.reports import Record
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import posting_bodies, postings

SHOWN = tuple(stage for stage in Stage if stage != Stage.HIDDEN)
_EXPORTED = (
    *("job_id", "stage", "company", "title", "location", "status", "deadline_at"),
    *("stage_at", "applied_at", "next_at", "next_what", "notes", "platform", "url"),
)


def listing(db: Connection, stages: Sequence[Stage] = SHOWN) -> list[Record]:
    """By stage; within one, the nearest next date or deadline first, then the latest marked."""
    now = config.now()

    def urgency(record: Record) -> tuple[int, bool, float]:
        dates = (record["next_at"], record["stage"] == Stage.SAVED and record["deadline_at"])
        coming = [each.timestamp() for each in dates if each and each.date() >= now.date()]
        order = min(coming, default=-record["stage_at"].timestamp())
        return list(Stage).index(record["stage"]), not coming, order

    return sorted(_records(db, marks.of_stages(db, stages)), key=urgency)


def of_jobs(db: Connection, job_ids: Sequence[int]) -> dict[int, Record]:
    """By job id: any jobs, marked or not, as `listing` shows them."""
    return {each["job_id"]: each for each in _records(db, marks.of_jobs(db, job_ids))}


def as_csv(records: Sequence[Record]) -> Iterator[str]:
    def row(record: Record) -> Record:
        notes = "\n".join(f"{note['at']:%Y-%m-%d} {note['text']}" for note in record["notes"])
        return {name: notes if name == "notes" else record[name] for name in _EXPORTED}

    return exports.as_csv(_EXPORTED, map(row, records))


def show(db: Connection, job_id: int) -> Record:
    """Any job, marked or not. `kept.body` is the site's own, and is not sanitised."""
    job = marks.of_job(db, jobs.resolve(db, job_id))
    (record,) = _records(db, {job.job_id: job})
    kept = marks.kept(db, job)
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


def _records(db: Connection, marked: Mapping[int, Marks]) -> Iterator[Record]:
    """The keys of the posting that shows each job, with the deadline that any copy gives."""
    now = config.now()
    shown = reports.postings_query(db, "all").where(is_among(postings.c.job_id, marked))
    by_job = {each["job_id"]: each for each in reports.stream(db, jobs.one_a_job(shown))}
    for copies in storylines.as_they_stand(db, list(marked), now):
        job = marked[copies[0].posting.job_id or 0]
        deadline, coming = deadline_of(copies), job.next_date(now.date())
        yield by_job[job.job_id] | {
            "deadline_at": deadline.at,
            "deadline_state": deadline.state,
            "deadline_day_only": deadline.day_only,
            "stage": job.stage,
            "stage_at": job.stage_at,
            "applied_at": job.applied_at(),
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
    text = select(posting_bodies.c.body_text).where(posting_bodies.c.posting_id == posting.id)
    return [each._asdict() for each in kept.edits(posting.content, db.scalar(text))]


def _earlier(db: Connection, job: Marks, companies: Sequence[str | None]) -> list[Record]:
    """The user's other applications to that company, the latest first."""
    others = marks.of_stages(db, APPLICATIONS)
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
    return sorted(_records(db, same), key=lambda each: each["applied_at"], reverse=True)
