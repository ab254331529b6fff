"""Hiding the new postings that are a hidden job come back. The caller is the writer."""

from collections import defaultdict
from functools import cache, partial

from sqlalchemy import ColumnElement, Connection, select

from jobcrawl import config
from jobcrawl.domain.jobs.copies import Copy
from jobcrawl.domain.marks.hiding import is_back
from jobcrawl.domain.marks.marks import Marks, Stage
from jobcrawl.store import aliases, marks, sources
from jobcrawl.store import postings as posting_store
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import posting_bodies, postings


def hide_comebacks(db: Connection, after_id: int) -> None:
    """Each posting is judged once, on arrival, so that the user's word on it stands."""
    if not db.scalar(select(postings.c.id).where(marks.in_stage(Stage.HIDDEN)).limit(1)):
        return
    source = cache(partial(sources.get, db))
    names = aliases.in_force(db)

    def copies(*conditions: ColumnElement[bool]) -> list[Copy]:
        loaded = posting_store.load(db, *conditions)
        return [Copy.of(each, source(each.source_id), names) for each in loaded]

    hidden = copies(marks.in_stage(Stage.HIDDEN))
    has_title = is_among(postings.c.dedup_key, {key for copy in hidden for key in copy.keys})
    by_key = defaultdict(list)
    for copy in copies(has_title, marks.not_hidden()):
        by_key[copy.key].append(copy)
    # One that is linked to an older job is that job, which the user has left alone.
    unmarked = select(postings.c.id).where(
        has_title, postings.c.job_id > after_id, ~marks.is_marked
    )
    newcomers = set(db.scalars(unmarked.where(postings.c.id > after_id, ~postings.c.manual)))
    if not newcomers:
        return
    texts = select(*posting_bodies.c["posting_id", "body_text"]).join(postings).where(has_title)
    bodies = {posting_id: text for posting_id, text in db.execute(texts)}  # noqa: C416
    back: set[int] = set()
    for copy in hidden:
        namesakes = [other for key in copy.keys for other in by_key[key]]
        back |= {
            other.posting.job_id or 0
            for other in namesakes
            if other.id in newcomers
            and other.posting.job_id not in back
            and is_back(copy, other, namesakes, bodies)
        }
    for job in map(Marks, sorted(back)):
        marks.record(db, job, job.moving_to(Stage.HIDDEN, config.now()))
