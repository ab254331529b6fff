"""The jobs that the acting account's digests only counted, and which of them it has seen."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta

from sqlalchemy import ColumnElement, Connection, case, delete, exists, func, insert, select, update

from jobcrawl.app.accounts.tables import ME
from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.rules.marks import DROPPED, PURSUED
from jobcrawl.app.digest.rules.digest import BACK_IN_VIEW, Change, Entry, News
from jobcrawl.app.digest.rules.shortening import Counted
from jobcrawl.app.digest.tables import counted_jobs
from jobcrawl.store.jobs import survivor_id
from jobcrawl.store.postings import is_live
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.jobs import jobs
from jobcrawl.store.tables.postings import postings

_LINK_LASTS = timedelta(days=30)
"""After that, only the open jobs that have not been seen are kept."""

_row = counted_jobs.c
_is_mine, _is_its_job = _row.account_id == ME, jobs.c.id == _row.job_id
_is_listed = exists().where(postings.c.job_id == survivor_id).correlate(jobs)
_is_live = _is_listed.where(is_live, ~postings.c.stale)
# A copy that cannot be read does not keep a job from being told as gone, so it brings none back.
_is_back = _is_live.where(~postings.c.access_restricted, postings.c.removed_source_id.is_(None))


def keep(db: Connection, today: date, sections: Mapping[str, Sequence[Entry]]) -> None:
    """In the order given, which is the one in which they are shown."""
    is_done = _row.shown_until.is_not(None) | _row.ending.is_not(None) | ~_is_live
    old = delete(counted_jobs).where(_is_mine, _row.counted_on < today - _LINK_LASTS)
    db.execute(old.where(_is_its_job, is_done))
    # A job may have been archived since the digest was composed.
    job_ids = [entry.job_id for entries in sections.values() for entry in entries]
    remaining = select(jobs.c.id).where(is_among(jobs.c.id, job_ids))
    held = set(db.scalars(remaining.with_for_update(read=True, key_share=True)))
    if rows := [
        {
            "job_id": entry.job_id,
            "counted_on": today,
            "section": section,
            "ending": entry.ending,
            "fields": [each.field for each in entry.changes],
            "olds": [each.old for each in entry.changes],
            "news": [each.new for each in entry.changes],
        }
        for section, entries in sections.items()
        for entry in entries
        if entry.job_id in held
    ]:
        db.execute(insert(counted_jobs), rows)


def of_digest(db: Connection, day: date, section: str) -> list[Counted]:
    return _still_true(db, _row.counted_on == day, _row.section == section)


def unseen(db: Connection, today: date) -> list[Counted]:
    """With those seen today, so that a list holds still while it is read."""
    was_new = _row.section.in_([News.NEW, BACK_IN_VIEW])
    is_taken_up = was_new & applications.in_stage(survivor_id, *PURSUED)
    return _still_true(db, func.coalesce(_row.shown_until, today) >= today, ~is_taken_up)


def _still_true(db: Connection, *conditions: ColumnElement[bool]) -> list[Counted]:
    """Each job once, the latest digest's first. `db` is within the account's view."""
    rows = db.execute(
        select(survivor_id, *_row["counted_on", "section", "ending", "fields", "olds", "news"])
        .where(_is_mine, _is_its_job, _is_listed, *conditions)
        .where(case((_row.ending.is_(None), _is_live), else_=~_is_back))
        .where(~applications.in_stage(survivor_id, *DROPPED))
        .order_by(_row.counted_on.desc(), _row.id)
    )
    found: dict[int, Counted] = {}
    for job_id, day, section, ending, *values in rows:
        found.setdefault(job_id, Counted(job_id, day, section, ending, [*map(Change, *values)]))
    return list(found.values())


def last_id(db: Connection) -> int | None:
    found: int | None = db.scalar(select(func.max(_row.id)).where(_is_mine))
    return found


def show_until(db: Connection, job_ids: Collection[int], up_to_id: int, day: date) -> None:
    theirs = _is_mine, _is_its_job, is_among(survivor_id, job_ids), _row.id <= up_to_id
    sooner = func.least(_row.shown_until, day)
    db.execute(update(counted_jobs).where(*theirs).values(shown_until=sooner))
