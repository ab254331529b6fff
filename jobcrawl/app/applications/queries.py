"""Marks on jobs, and conditions on them for queries of `postings`.

Callers that write are the writer, or have taken their turn to tell: see `locks`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, fields
from datetime import datetime
from functools import cache, partial
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    case,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    true,
    update,
)
from sqlalchemy.dialects.postgresql import distinct_on

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.accounts import view
from jobcrawl.app.accounts.tables import ME
from jobcrawl.app.applications.rules.hiding import is_back
from jobcrawl.app.applications.rules.kept import KEPT_CONTENT, Kept
from jobcrawl.app.applications.rules.marks import (
    PRECEDENCE,
    PURSUED,
    Kind,
    MarkChange,
    Marks,
    Stage,
)
from jobcrawl.app.applications.tables import date_ids, mark_changes, marks
from jobcrawl.domain.jobs.copies import Copy
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.store import aliases
from jobcrawl.store import jobs as job_store
from jobcrawl.store import postings as posting_store
from jobcrawl.store import sources as source_store
from jobcrawl.store.bodies import PARTS as BODY_PARTS
from jobcrawl.store.jobs import survivor_id
from jobcrawl.store.links import Newcomers
from jobcrawl.store.tables.base import Moment, is_among
from jobcrawl.store.tables.jobs import jobs
from jobcrawl.store.tables.postings import bodies, postings
from jobcrawl.store.tables.sources import sources

_CHANGE = tuple(each.name for each in fields(MarkChange))
_precedence = case({str(name): n for n, name in enumerate(PRECEDENCE)}, value=marks.c.stage)
_is_mine, _is_my_change = marks.c.account_id == ME, mark_changes.c.account_id == ME
_marked_by_any = select(survivor_id.label("job_id")).join_from(marks, jobs).correlate(None)
_marked = _marked_by_any.where(_is_mine)
_stages = (
    _marked.add_columns(marks.c.stage)
    .ext(distinct_on(survivor_id))
    .order_by(survivor_id, _precedence)
    .subquery("stages")
)
_stage_of_job = (
    select(marks.c.stage)
    .join_from(marks, jobs)
    .where(_is_mine)
    .where((jobs.c.id == postings.c.job_id) | (jobs.c.merged_into == postings.c.job_id))
    .order_by(_precedence)
    .limit(1)
    .correlate(postings)
    .scalar_subquery()
)

is_marked = postings.c.job_id.in_(_marked)
"""Its job has a stage, a note or a history of either."""
is_marked_by_any = postings.c.job_id.in_(_marked_by_any)
stage = case((is_marked, _stage_of_job)).label("stage")
"""A column: its job's stage, or NULL."""


def in_stage(job_id: ColumnElement[int], *stages: str) -> ColumnElement[bool]:
    return job_id.in_(_ids_in_stage(stages))


def not_hidden(job_id: ColumnElement[int] = postings.c.job_id) -> ColumnElement[bool]:
    return ~in_stage(job_id, Stage.HIDDEN)


def _ids_in_stage(stages: Iterable[str]) -> Select[Any]:
    return select(_stages.c.job_id).where(_stages.c.stage.in_(stages))


def of_job(db: Connection, job_id: int) -> Marks:
    return _load(db, survivor_id == job_id).get(job_id) or Marks(job_id)


def of_jobs(db: Connection, job_ids: Collection[int]) -> dict[int, Marks]:
    marked = _load(db, is_among(survivor_id, job_ids))
    return {job_id: marked.get(job_id) or Marks(job_id) for job_id in job_ids}


def of_stages(db: Connection, stages: Iterable[str]) -> dict[int, Marks]:
    """By job id."""
    return _load(db, survivor_id.in_(_ids_in_stage(stages)))


def of_every_job(db: Connection) -> dict[int, Marks]:
    return _load(db, true())


def _load(db: Connection, which: ColumnElement[bool]) -> dict[int, Marks]:
    query = select(survivor_id, *mark_changes.c[*_CHANGE]).where(_is_my_change, which)
    query = query.join_from(mark_changes, jobs, jobs.c.id == mark_changes.c.job_id)
    changes = defaultdict(list)
    for job_id, *values in db.execute(query.order_by(mark_changes.c.id)):
        changes[job_id].append(MarkChange(**dict(zip(_CHANGE, values, strict=True))))
    return {job_id: Marks(job_id, own) for job_id, own in changes.items()}


def kept(db: Connection, job: Marks) -> Kept | None:
    row = db.execute(select(marks).filter_by(job_id=job.lead_id).where(_is_mine)).mappings().first()
    if row is None:
        return None
    content = PostingContent(**{name: row[name] for name in KEPT_CONTENT})
    return Kept(content=content, **{f.name: row[f.name] for f in fields(Kept) if f.name in row})


def record(db: Connection, job: Marks, changes: Sequence[MarkChange]) -> int | None:
    """Store the changes as one step, and return its number."""
    return record_all(db, [(job, [changes])])[0] if changes else None


def record_all(
    db: Connection, steps_of_jobs: Iterable[tuple[Marks, Sequence[Sequence[MarkChange]]]]
) -> list[int]:
    """Each job comes once. Its first step keeps the posting's text. Returns the steps' numbers."""
    number = select(func.nextval(func.pg_get_serial_sequence(mark_changes.name, "id")))
    numbers: list[int] = []
    rows: list[dict[str, Any]] = []
    for job, steps in steps_of_jobs:
        is_first = bool(steps) and not job.changes
        own = {"job_id": _keep_text(db, job.job_id, steps[0][0].at)} if is_first else {}
        for changes in steps:
            numbers.append(db.execute(number).scalar_one())
            rows += [asdict(each) | own | {"step": numbers[-1]} for each in changes]
    if rows:
        db.execute(insert(mark_changes), rows)
        _settle(db, {each["job_id"] for each in rows})
    return numbers


def new_date_id(db: Connection) -> int:
    return db.execute(select(date_ids.next_value())).scalar_one()


def resume_names(db: Connection) -> list[str]:
    """Those that stand, the latest used first."""
    named = mark_changes.c.kind == Kind.RESUME
    latest = select(func.max(mark_changes.c.id)).where(_is_my_change, named)
    standing = mark_changes.c.id.in_(latest.group_by(mark_changes.c.job_id).correlate(None))
    names = select(mark_changes.c.text).where(standing).order_by(mark_changes.c.id.desc())
    return list(dict.fromkeys(filter(None, db.scalars(names))))


def take_back(db: Connection, changes: Sequence[MarkChange]) -> None:
    job_ids, steps = {each.job_id for each in changes}, {each.step for each in changes}
    theirs = is_among(mark_changes.c.job_id, job_ids) & is_among(mark_changes.c.step, steps)
    db.execute(delete(mark_changes).where(_is_my_change, theirs))
    _settle(db, job_ids)


def forget_all(db: Connection) -> None:
    _forget(db, true())


def forget(db: Connection, job_id: int) -> None:
    _forget(db, mark_changes.c.job_id.in_(select(jobs.c.id).where(survivor_id == job_id)))


def _forget(db: Connection, which: ColumnElement[bool]) -> None:
    changed = delete(mark_changes).where(_is_my_change, which).returning(mark_changes.c.job_id)
    _settle(db, set(db.scalars(changed)))


def keep_anew(db: Connection, posting_id: int) -> None:
    """The user has corrected their own posting, which is not a site's edit to be pointed out."""
    text = select(*postings.c[*KEPT_CONTENT], *bodies.c[*BODY_PARTS])
    text = text.select_from(postings.outerjoin(bodies)).where(postings.c.id == posting_id)
    kept_from_it = update(marks).filter_by(posting_id=posting_id).where(_is_mine)
    db.execute(kept_from_it.values(dict(db.execute(text).mappings().one())))


def keep_late_bodies(db: Connection) -> None:
    """For jobs that were marked before their description had been fetched."""
    lacking = update(marks).where(
        func.coalesce(marks.c.body_text, "") == "",
        postings.c.id == marks.c.posting_id,
        postings.c.body_key == bodies.c.key,
        bodies.c.body_text != "",
    )
    db.execute(lacking.values({name: bodies.c[name] for name in BODY_PARTS}))


def _keep_text(db: Connection, job_id: int, now: datetime) -> int:
    """Returns the id for the job's marks: should it be split, they stay with what the user read."""
    with_bodies = postings.join(sources).outerjoin(bodies)
    best = select(postings.c.id).select_from(with_bodies).where(postings.c.job_id == job_id)
    best = best.order_by(func.coalesce(bodies.c.body_text, "") == "", postings.c.rank_in_job)
    with view.within(db):
        posting_id = db.execute(best.limit(1)).scalar_one()
    if db.scalar(_marked_by_any.where(survivor_id == job_id).limit(1)):
        # Others' marks are bound to the job's ids as those are held now.
        held = select(func.min(jobs.c.id)).where(jobs.c.holder_id == posting_id)
        job_id = db.scalar(held.where(survivor_id == job_id)) or job_id
    else:
        job_store.hand_to(db, job_id, posting_id)
    columns = (
        literal(job_id).label("job_id"),
        *postings.c["source_id", *KEPT_CONTENT],
        *bodies.c[*BODY_PARTS],
        sources.c.platform,
        postings.c.id.label("posting_id"),
        literal(now, Moment).label("kept_at"),
    )
    text = select(*columns).select_from(with_bodies).where(postings.c.id == posting_id)
    db.execute(insert(marks).from_select([each.name for each in columns], text))
    return job_id


def _settle(db: Connection, job_ids: Collection[int]) -> None:
    these = _is_mine & is_among(marks.c.job_id, job_ids)
    its_own = _is_my_change & (mark_changes.c.job_id == marks.c.job_id)
    latest = select(mark_changes.c.stage).where(its_own, mark_changes.c.kind == Kind.STAGE)
    latest = latest.order_by(mark_changes.c.id.desc()).limit(1)
    db.execute(update(marks).where(these).values(stage=latest.scalar_subquery()))
    db.execute(delete(marks).where(these, ~exists().where(its_own)))
    is_pursued = exists().where(marks.c.job_id == jobs.c.id, marks.c.stage.in_(PURSUED))
    db.execute(update(jobs).where(is_among(jobs.c.id, job_ids)).values(is_followed=is_pursued))


def hide_comebacks(db: Connection, arrived: Newcomers) -> None:
    """For each account. A posting is judged once, on arrival, so that the user's word stands."""
    hiders = select(marks.c.account_id).where(marks.c.stage == Stage.HIDDEN).distinct()
    for account_id in db.scalars(hiders).all():
        with acting.acting_as(account_id):
            for job in map(Marks, sorted(_comebacks(db, arrived))):
                record(db, job, job.moving_to(Stage.HIDDEN, config.now()))


@view.own
def _comebacks(db: Connection, arrived: Newcomers) -> set[int]:
    after_id, which = arrived
    source = cache(partial(source_store.get, db))
    names = aliases.in_force(db)

    def copies(*conditions: ColumnElement[bool]) -> list[Copy]:
        loaded = posting_store.load(db, *conditions)
        return [Copy.of(each, source(each.source_id), names) for each in loaded]

    hidden = copies(in_stage(postings.c.job_id, Stage.HIDDEN))
    has_title = is_among(postings.c.dedup_key, {key for copy in hidden for key in copy.keys})
    by_key = defaultdict(list)
    for copy in copies(has_title, not_hidden()):
        by_key[copy.key].append(copy)
    # One that is linked to an older job is that job, which the user has left alone.
    unmarked = select(postings.c.id).where(has_title, postings.c.job_id > after_id, ~is_marked)
    newcomers = set(db.scalars(unmarked.where(postings.c.id > after_id, which, ~postings.c.manual)))
    if not newcomers:
        return set()
    texts = select(postings.c.id, bodies.c.body_text).join(bodies).where(has_title)
    text_of = dict(db.execute(texts).all())
    back: set[int] = set()
    for copy in hidden:
        namesakes = [other for key in copy.keys for other in by_key[key]]
        back |= {
            other.posting.job_id or 0
            for other in namesakes
            if other.id in newcomers
            and other.posting.job_id not in back
            and is_back(copy, other, namesakes, text_of)
        }
    return back
