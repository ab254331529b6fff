"""Deleting a source, keeping the jobs that an account has marked, and giving those back."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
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

from jobcrawl import config
from jobcrawl.app.accounts import view
from jobcrawl.app.accounts.tables import ME
from jobcrawl.app.applications import service as applications
from jobcrawl.app.following.queries import follows
from jobcrawl.app.following.tables import removed_sources
from jobcrawl.app.search.service import upkeep, watching
from jobcrawl.domain.crawl.descriptors import SourceType
from jobcrawl.domain.postings.posting import EventType
from jobcrawl.domain.sources.source import IDENTITY, JobSource, identity_key
from jobcrawl.store import bodies, links
from jobcrawl.store import postings as posting_store
from jobcrawl.store import sources as source_store
from jobcrawl.store.jobs import survivor_id
from jobcrawl.store.postings import WITH_FACTS, due_at, is_live, is_open
from jobcrawl.store.tables.base import Moment, as_table, is_among, referring_columns
from jobcrawl.store.tables.jobs import jobs
from jobcrawl.store.tables.postings import (
    events,
    positions,
    posting_facts,
    posting_tags,
    postings,
    staged_postings,
)
from jobcrawl.store.tables.runs import attempts, removed_runs, runs
from jobcrawl.store.tables.sources import sources

_TWIN = "twin of "  # Its id at its source, until it has left that.
_is_mine = removed_sources.c.account_id == ME


class Removal(NamedTuple):
    postings: int
    kept: int
    """Of those, the ones that stay because the user has marked their jobs."""
    watches: list[str]
    """The names of those that look at this source alone."""


@view.own
def preview(db: Connection, source_id: int) -> Removal:
    total = db.execute(select(func.count()).where(postings.c.source_id == source_id)).scalar_one()
    watches = [w.name for w in watching.every(db) if w.criteria["source_id"] == source_id]
    return Removal(total, len(_kept(db, source_id)), watches)


def keep_own(db: Connection, source: JobSource, *, is_shared: bool) -> Removal:
    """The acting account is leaving it. Its marked postings become its own, or copies do."""
    removal, kept = preview(db, source.id), _kept(db, source.id)
    if kept:
        _keep(db, source, _copied(db, kept) if is_shared else kept, is_copied=is_shared)
    if removal.kept or removal.watches:
        identity = list(identity_key(vars(source)))
        db.execute(insert(removed_sources).values(id=source.id, identity=identity))
    return removal


def delete_source(db: Connection, source_id: int) -> None:
    """Nobody follows it any longer."""
    its_runs = select(runs.c.id).where(runs.c.source_id == source_id)
    # A crawl that is under way saves its progress without being the writer.
    db.execute(select(attempts.c.id).where(attempts.c.run_id.in_(its_runs)).with_for_update())
    db.execute(delete(staged_postings).where(staged_postings.c.run_id.in_(its_runs)))
    ends = select(*runs.c["run_date", "finished_at"]).filter_by(source_id=source_id)
    unkept = ends.where(runs.c.finished_at.is_not(None)).except_(select(removed_runs))
    db.execute(insert(removed_runs).from_select(removed_runs.c.keys(), unkept))
    delete_postings(db, postings.c.source_id == source_id)
    delete_rows(db, sources, sources.c.id == source_id)


def delete_postings(db: Connection, chosen: ColumnElement[bool]) -> None:
    """Their jobs go on under the copies that remain."""
    job_ids = set(db.scalars(select(postings.c.job_id).where(chosen)))
    remaining = is_among(postings.c.job_id, job_ids) & ~chosen
    db.execute(update(postings).where(remaining).values(representative_id=None))
    delete_rows(db, postings, chosen)
    theirs = is_among(jobs.c.id, job_ids) | is_among(jobs.c.merged_into, job_ids)
    heir = select(func.min(postings.c.id)).where(postings.c.job_id == survivor_id).scalar_subquery()
    delete_rows(db, jobs, theirs & heir.is_(None))
    is_held = exists().where(postings.c.id == jobs.c.holder_id)
    db.execute(update(jobs).where(theirs, ~is_held).values(holder_id=heir))
    links.relink_postings(db, list(db.scalars(select(postings.c.id).where(remaining))))
    upkeep.refresh(db)
    bodies.drop_unused(db)


@view.own
def _kept(db: Connection, source_id: int) -> Sequence[int]:
    theirs = select(postings.c.id).select_from(WITH_FACTS).where(postings.c.source_id == source_id)
    return db.scalars(theirs.where(_is_kept(source_id))).all()


def _is_kept(source_id: int) -> ColumnElement[bool]:
    """A copy that is still being listed can stand in for it, but not for the company's deadline."""
    listed = select(postings.c.job_id).where(
        postings.c.source_id != source_id,
        is_live,
        ~postings.c.manual,
        ~postings.c.stale,
        postings.c.miss_count == 0,
    )
    of_company = exists().where(
        sources.c.id == source_id, sources.c.source_type == SourceType.COMPANY_BOUND
    )
    has_the_date = is_open & of_company & due_at.is_not(None)
    return applications.IS_MARKED & (
        has_the_date | postings.c.job_id.not_in(listed.correlate(None))
    )


def _copied(db: Connection, posting_ids: Sequence[int]) -> list[int]:
    """Twins in the same jobs. To the account, their history begins with how they stand now."""
    pairs = list(zip(posting_ids, posting_store.new_ids(db, len(posting_ids)), strict=True))
    old_id, new_id = as_table(postings.c["id", "job_id"], pairs).c
    differing: dict[str, Any] = {"id": new_id, "posting_id": new_id}
    differing["source_job_id"] = func.concat(_TWIN, postings.c.source_job_id)
    for table in (postings, posting_facts, posting_tags, positions):
        row = select(*(differing.get(each.name, each) for each in table.c))
        theirs = row.where(next(iter(table.primary_key)) == old_id)
        db.execute(insert(table).from_select(table.c.keys(), theirs))
    now = config.now()
    standing = case((is_open, EventType.DISCOVERED.value), else_=EventType.CLOSED.value)
    first, last = (
        select(end(events.c.run_date)).where(events.c.posting_id == old_id).scalar_subquery()
        for end in (func.min, func.max)
    )
    day = func.coalesce(case((is_open, first), else_=last), now.date())
    begun = select(standing, literal(now, Moment), day, true())
    begun = begun.add_columns(*postings.c["source_id", "id"]).where(postings.c.id == new_id)
    columns = ("type", "at", "run_date", "baseline", "source_id", "posting_id")
    db.execute(insert(events).from_select(columns, begun))
    for pair in pairs:
        links.record_verdict(db, *pair, same_job=True)
    return [twin for _, twin in pairs]


def _keep(db: Connection, source: JobSource, kept: Sequence[int], *, is_copied: bool) -> None:
    manual_id, by_hand = follows.manual_id(db), postings.alias()
    pairs = select(postings.c.id, by_hand.c.id).where(
        is_among(postings.c.id, kept),
        by_hand.c.job_id == postings.c.job_id,
        by_hand.c.source_id == manual_id,
    )
    # They are about to share a source, which would part them.
    for one_id, other_id in db.execute(pairs).all():
        links.record_verdict(db, one_id, other_id, same_job=True)
    site_id = func.substr(postings.c.source_job_id, len(_TWIN) + 1 if is_copied else 1)
    # They become postings added by hand, which no crawl looks for.
    _move(
        db,
        kept,
        manual_id,
        source_job_id=func.concat(f"{source.id}:", site_id),
        manual=True,
        removed_source_id=source.id,
        stale=False,
        kept_in_view=False,
    )
    links.relink_postings(db, kept)
    if is_copied:  # Else their matches would be told as the work of new rules.
        upkeep.take_in(db, manual_id)


def delete_rows(db: Connection, table: Table, chosen: ColumnElement[bool]) -> None:
    """The chosen rows, after every row that refers to them."""
    for column, target in referring_columns(table):
        delete_rows(db, column.table, column.in_(select(target).where(chosen).correlate(None)))
    db.execute(delete(table).where(chosen))


def give_back(db: Connection, followed: Iterable[JobSource], *, are_new: bool) -> None:
    """To the acting account, for those of the sources that it once removed."""
    removed = {
        identity_key(dict(zip(IDENTITY, row.identity, strict=True))): row.id
        for row in db.execute(select(removed_sources).where(_is_mine))
    }
    for source in followed:
        if (old_id := removed.get(identity_key(vars(source)))) is None:
            continue
        watching.move_own_to_source(db, old_id, source.id)
        is_kept = (postings.c.removed_source_id == old_id) & follows.is_followed(
            postings.c.source_id
        )
        kept = db.scalars(select(postings.c.id).where(is_kept)).all()
        if are_new:
            _put_back(db, kept, source, len(f"{old_id}:"))
        else:
            _drop_twins(db, kept, source)
        db.execute(delete(removed_sources).filter_by(id=old_id).where(_is_mine))
        upkeep.refresh(db)


def _put_back(db: Connection, kept: Sequence[int], source: JobSource, prefix: int) -> None:
    _move(
        db,
        kept,
        source.id,
        source_job_id=func.substr(postings.c.source_job_id, prefix + 1),
        manual=False,
        removed_source_id=None,
        row_digest=None,
    )
    _give_back_name(db, source)
    if source.given_company:
        posting_store.rename_company(db, source.id, source.given_company)


def _drop_twins(db: Connection, kept: Sequence[int], source: JobSource) -> None:
    """Others have had the source collected meanwhile, so its own postings take over."""
    twin = postings.alias()
    is_same = twin.c.source_job_id == func.concat(
        twin.c.removed_source_id, ":", postings.c.source_job_id
    )
    pairs = select(postings.c.id, twin.c.id).where(
        postings.c.source_id == source.id, is_among(twin.c.id, kept), is_same
    )
    if found := db.execute(pairs).all():
        for pair in found:
            links.record_verdict(db, *pair, same_job=True)
        links.relink_postings(db, twins := [each for _, each in found])
        delete_postings(db, is_among(postings.c.id, twins))


def _give_back_name(db: Connection, source: JobSource) -> None:
    """The one that its postings have kept, unless the user has named it anew."""
    if source.company is None or source.given_company or source.is_named_by_label():
        return
    theirs = select(postings.c.company).filter_by(source_id=source.id)
    name = db.scalar(theirs.order_by(postings.c.last_seen_at.desc()).limit(1))
    if name and name != source.company:
        source.given_company = name
        source_store.save(db, source)


def _move(db: Connection, posting_ids: Sequence[int], source_id: int, **values: object) -> None:
    these = is_among(postings.c.id, posting_ids)
    moved = {"source_id": source_id, "miss_count": 0, "link_pending": True}
    db.execute(update(postings).where(these).values(**moved, **values))
    their_events = is_among(events.c.posting_id, posting_ids)
    db.execute(update(events).where(their_events).values(source_id=source_id))
    posting_store.note_changed(db, posting_store.Change.RULE, these)
