"""Adding sources in bulk, removing one, giving back what it left behind, and handing jobs over."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    update,
)

from jobcrawl.app.applications import service as applications
from jobcrawl.app.search.service import upkeep, watching
from jobcrawl.domain.crawl.descriptors import SourceType
from jobcrawl.domain.jobs.copies import Copy
from jobcrawl.domain.jobs.pairing import Pair
from jobcrawl.domain.postings.posting import REPOST_WINDOW, EventType, JobPosting
from jobcrawl.domain.sources import moves
from jobcrawl.domain.sources.source import IDENTITY, JobSource, identity_key
from jobcrawl.store import bodies, database, links
from jobcrawl.store import postings as posting_store
from jobcrawl.store import sources as source_store
from jobcrawl.store.crawl import queue
from jobcrawl.store.jobs import survivor_id
from jobcrawl.store.postings import WITH_FACTS, due_at, is_live, is_open
from jobcrawl.store.tables.base import Moment, as_table, is_among, referring_columns
from jobcrawl.store.tables.jobs import jobs
from jobcrawl.store.tables.postings import bodies as body_table
from jobcrawl.store.tables.postings import events, posting_tags, postings, staged_postings
from jobcrawl.store.tables.runs import attempts, list_memos, removed_runs, runs
from jobcrawl.store.tables.sources import removed_sources, source_log, sources

Key = tuple[str, ...]

MADE_FOR_A_MOVE = "added for a move"
STAND_IN_ENDED = "stand-in ended"

_POSTINGS_SAMPLED = 20
_DETAILS = (
    "source_type",
    "label",
    "given_company",
    "names_affiliates",
    "extra_hosts",
    "disabled_at",
)


class Removal(NamedTuple):
    postings: int
    kept: int
    """Of those, the ones that stay because the user has marked their jobs."""
    watches: list[str]
    """The names of those that look at this source alone."""


def preview_removal(db: Connection, source_id: int) -> Removal:
    counts = select(func.count(), func.count().filter(_is_kept(source_id)))
    total, kept = db.execute(
        counts.select_from(WITH_FACTS).where(postings.c.source_id == source_id)
    ).one()
    return Removal(
        total, kept, [w.name for w in watching.every(db) if w.criteria["source_id"] == source_id]
    )


def remove_source(db: Connection, source_id: int) -> Removal:
    for stand_in in stand_ins_of(db, source_id):
        remove_source(db, stand_in.id)
    for old in moved_to(db, source_id):
        if not old.is_active():  # Its postings left with the move, so it would begin anew.
            old.last_success_at = None
        moves.point_to(old, None)
        source_store.save(db, old)
    removal = preview_removal(db, source_id)
    its_own = postings.c.source_id == source_id
    job_ids = set(db.scalars(select(postings.c.job_id).where(its_own)))
    source = source_store.get(db, source_id)
    if removal.kept:
        _keep_marked(db, source)
    if removal.kept or removal.watches:
        identity = list(identity_key(vars(source)))
        db.execute(insert(removed_sources).values(id=source.id, identity=identity))
    remaining = is_among(postings.c.job_id, job_ids) & ~its_own
    db.execute(update(postings).where(remaining).values(representative_id=None))
    its_runs = select(runs.c.id).where(runs.c.source_id == source_id)
    # A crawl that is under way saves its progress without being the writer.
    db.execute(select(attempts.c.id).where(attempts.c.run_id.in_(its_runs)).with_for_update())
    db.execute(delete(staged_postings).where(staged_postings.c.run_id.in_(its_runs)))
    ends = select(*runs.c["run_date", "finished_at"]).filter_by(source_id=source_id)
    unkept = ends.where(runs.c.finished_at.is_not(None)).except_(select(removed_runs))
    db.execute(insert(removed_runs).from_select(removed_runs.c.keys(), unkept))
    _delete(db, sources, sources.c.id == source_id)

    theirs = is_among(jobs.c.id, job_ids) | is_among(jobs.c.merged_into, job_ids)
    heir = select(func.min(postings.c.id)).where(postings.c.job_id == survivor_id).scalar_subquery()
    _delete(db, jobs, theirs & heir.is_(None))
    is_held = exists().where(postings.c.id == jobs.c.holder_id)
    db.execute(update(jobs).where(theirs, ~is_held).values(holder_id=heir))
    links.relink_postings(db, list(db.scalars(select(postings.c.id).where(remaining))))
    upkeep.refresh(db)
    bodies.drop_unused(db)
    return removal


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


def _keep_marked(db: Connection, source: JobSource) -> None:
    kept = (
        select(postings.c.id)
        .select_from(WITH_FACTS)
        .where(postings.c.source_id == source.id, _is_kept(source.id))
    )
    by_hand = postings.alias()
    pairs = kept.join(by_hand, (by_hand.c.job_id == postings.c.job_id) & by_hand.c.manual)
    # They are about to share a source, which would part them.
    for one_id, other_id in db.execute(pairs.add_columns(by_hand.c.id)).all():
        links.record_verdict(db, one_id, other_id, same_job=True)
    # They become postings added by hand, which no crawl looks for.
    _move(
        db,
        list(db.scalars(kept)),
        source_store.manual_id(db),
        source_job_id=func.concat(f"{source.id}:", postings.c.source_job_id),
        manual=True,
        removed_source_id=source.id,
        stale=False,
    )


def _delete(db: Connection, table: Table, chosen: ColumnElement[bool]) -> None:
    """The chosen rows, after every row that refers to them."""
    for column, target in referring_columns(table):
        _delete(db, column.table, column.in_(select(target).where(chosen).correlate(None)))
    db.execute(delete(table).where(chosen))


def give_back(db: Connection, added: Iterable[JobSource]) -> None:
    """To those of the new sources that were once removed."""
    removed = {
        identity_key(dict(zip(IDENTITY, row.identity, strict=True))): row.id
        for row in db.execute(select(removed_sources))
    }
    for source in added:
        if (old_id := removed.get(identity_key(vars(source)))) is None:
            continue
        watching.move_to_source(db, old_id, source.id)
        _move(
            db,
            list(db.scalars(select(postings.c.id).filter_by(removed_source_id=old_id))),
            source.id,
            source_job_id=func.substr(postings.c.source_job_id, len(f"{old_id}:") + 1),
            manual=False,
            removed_source_id=None,
            row_digest=None,
        )
        _give_back_name(db, source)
        if source.given_company:
            posting_store.rename_company(db, source.id, source.given_company)
        db.execute(delete(removed_sources).filter_by(id=old_id))
        upkeep.refresh(db)


def _give_back_name(db: Connection, source: JobSource) -> None:
    """The one that its postings have kept, unless the user has named it anew."""
    if source.company is None or source.given_company or source.is_named_by_label():
        return
    theirs = select(postings.c.company).filter_by(source_id=source.id)
    name = db.scalar(theirs.order_by(postings.c.last_seen_at.desc()).limit(1))
    if name and name != source.company:
        source.given_company = name
        source_store.save(db, source)


def _move(db: Connection, posting_ids: list[int], source_id: int, **values: object) -> None:
    these = is_among(postings.c.id, posting_ids)
    moved = {"source_id": source_id, "miss_count": 0, "link_pending": True}
    db.execute(update(postings).where(these).values(**moved, **values))
    their_events = is_among(events.c.posting_id, posting_ids)
    db.execute(update(events).where(their_events).values(source_id=source_id))
    posting_store.note_changed(db, posting_store.Change.RULE, these)


def stored(db: Connection) -> dict[Key, tuple[int, str]]:
    """Each source's id and label."""
    columns = sources.c["id", "label", *IDENTITY]
    rows = db.execute(select(*columns).order_by(sources.c.id.desc())).mappings()
    return {identity_key(row): (row["id"], row["label"]) for row in rows}


def added_because(db: Connection, detail: str) -> set[int]:
    return set(db.scalars(select(source_log.c.source_id).filter_by(action="added", detail=detail)))


def disabled_ids(db: Connection) -> set[int]:
    return set(db.scalars(posting_store.disabled_sources))


def add_all(db: Connection, new: Sequence[Mapping[str, Any]], now: datetime) -> None:
    """Store, log and enqueue sources that do not exist yet. The caller is the only writer."""
    is_new = sources.c.id > db.scalar(select(func.coalesce(func.max(sources.c.id), 0)))
    columns = (*IDENTITY, *_DETAILS)
    rows = (tuple(each.get(name, "") for name in columns) for each in new)
    database.copy_rows(db, sources.name, columns, rows)
    added = select(sources.c.id, literal(now, Moment), literal("added"), literal("imported"))
    logged = ("source_id", "at", "action", "detail")
    db.execute(insert(source_log).from_select(logged, added.where(is_new)))
    created = source_store.find(db, is_new)
    give_back(db, created)
    queue.enqueue(db, [source for source in created if source.is_active()], now)


def waiting_moves(db: Connection) -> list[JobSource]:
    return source_store.find(db, sources.c.moved_to.is_not(None), sources.c.disabled_at.is_(None))


def moved_to(db: Connection, source_id: int) -> list[JobSource]:
    return source_store.find(db, sources.c.moved_to == source_id)


def is_made_for_a_move(db: Connection, source_id: int) -> bool:
    """The user follows it for no other reason, and that move is not complete."""
    actions = {line["action"] for line in source_store.history(db, source_id)}
    return MADE_FOR_A_MOVE in actions and "moved" not in actions


def in_outage(db: Connection) -> list[JobSource]:
    """Those for which something was done that their recovery undoes."""
    return source_store.find(db, func.coalesce(*sources.c["stood_in_at", "looked_at"]).is_not(None))


def stand_ins_of(db: Connection, source_id: int) -> list[JobSource]:
    return source_store.find(db, sources.c.stands_in_for == source_id)


def keep_in_view(db: Connection) -> None:
    """Settle which postings outlast their stand-in: its news that the employer has not listed."""
    site, present, other = sources.alias(), sources.alias(), postings.alias()
    latest = select(source_log.c.action).where(
        source_log.c.source_id == sources.c.id,
        source_log.c.action.in_([STAND_IN_ENDED, "enabled", "disabled"]),
    )
    ended = (
        select(sources.c.id)
        .join(site, site.c.id == sources.c.stands_in_for)
        .join(present, present.c.id == func.coalesce(site.c.moved_to, site.c.id))
        .where(present.c.disabled_at.is_(None), sources.c.disabled_at.is_not(None))
        .where(latest.order_by(source_log.c.id.desc()).limit(1).scalar_subquery() == STAND_IN_ENDED)
    )
    own_sites = select(site.c.id).where(site.c.source_type == SourceType.COMPANY_BOUND)
    has_copy = exists().where(other.c.job_id == postings.c.job_id, other.c.source_id.in_(own_sites))
    are = select(postings.c.id).where(postings.c.source_id.in_(ended), ~postings.c.baseline)
    were = select(postings.c.id).where(postings.c.kept_in_view)
    if turned := set(db.scalars(are.where(~has_copy))) ^ set(db.scalars(were)):
        these = is_among(postings.c.id, turned)
        db.execute(update(postings).where(these).values(kept_in_view=~postings.c.kept_in_view))
        posting_store.note_changed(db, posting_store.Change.STATE, these)


def recent_postings(db: Connection, source_id: int, now: datetime) -> list[JobPosting]:
    """Also those that closed long ago by their deadline, and that its site has left up."""
    last_read = select(sources.c.last_success_at).filter_by(id=source_id).scalar_subquery()
    is_left_up = posting_store.met_deadline & (postings.c.last_seen_at >= last_read - REPOST_WINDOW)
    is_recent = is_open | (postings.c.closed_at >= now - REPOST_WINDOW) | is_left_up
    return posting_store.load(db, postings.c.source_id == source_id, is_recent)


def open_baseline(db: Connection, source_id: int) -> list[JobPosting]:
    return posting_store.load(db, postings.c.source_id == source_id, is_open, postings.c.baseline)


def body_texts(db: Connection, copies: Iterable[Copy]) -> dict[int, str]:
    texts = select(postings.c.id, body_table.c.body_text).join(body_table)
    theirs = texts.where(is_among(postings.c.id, [copy.id for copy in copies]))
    return {row.id: row.body_text for row in db.execute(theirs)}


def latest_links_and_bodies(db: Connection, source_id: int) -> tuple[list[str], list[str]]:
    latest = (
        select(postings.c.url, body_table.c.body)
        .outerjoin(body_table)
        .where(postings.c.source_id == source_id)
        .order_by(postings.c.id.desc())
        .limit(_POSTINGS_SAMPLED)
    )
    rows = db.execute(latest).all()
    return [row.url for row in rows if row.url], [row.body for row in rows if row.body]


def absorb(db: Connection, pairs: Sequence[Pair]) -> None:
    """Give each old posting the body, the tags and the job ids of its twin, and delete the twin.

    One that has carried its own body or tags over keeps them.
    """
    olds, twins = [each.old.id for each in pairs], [each.new.id for each in pairs]
    for old, new in pairs:
        links.record_verdict(db, old.id, new.id, same_job=True)
    links.relink_postings(db, olds)

    def taking(column: str) -> list[int]:
        value = attrgetter(f"posting.content.{column}")
        return [old.id for old, new in pairs if value(old) == value(new)]

    rows = [(old.id, new.id, new.source.id) for old, new in pairs]
    paired = as_table(postings.c["id", "representative_id", "source_id"], rows)
    old_id, twin_id, source_id = paired.c
    twin = postings.alias()
    reworded = update(postings).where(postings.c.id == old_id, twin.c.id == twin_id)
    db.execute(reworded.where(old_id.in_(taking("body_hash"))).values(body_key=twin.c.body_key))
    retagged = taking("tags_hash")
    db.execute(delete(posting_tags).where(is_among(posting_tags.c.posting_id, retagged)))
    their_tags = update(posting_tags).where(posting_tags.c.posting_id == twin_id)
    db.execute(their_tags.where(old_id.in_(retagged)).values(posting_id=old_id))
    db.execute(update(events).where(events.c.posting_id == old_id).values(source_id=source_id))
    db.execute(update(jobs).where(jobs.c.holder_id == twin_id).values(holder_id=old_id))
    shown_by_twin = update(postings).where(is_among(postings.c.representative_id, twins))
    db.execute(shown_by_twin.values(representative_id=None))
    _delete(db, postings, is_among(postings.c.id, twins))


def uncount(db: Connection, posting_ids: Sequence[int]) -> None:
    """The runs that found these took them for new jobs."""
    found = (
        select(*events.c["source_id", "run_date"], func.count().label("postings"))
        .where(is_among(events.c.posting_id, posting_ids), events.c.type == EventType.DISCOVERED)
        .group_by(*events.c["source_id", "run_date"])
        .subquery()
    )
    theirs = (runs.c.source_id == found.c.source_id) & (runs.c.run_date == found.c.run_date)
    counted = update(runs).where(theirs, runs.c.discovered >= found.c.postings)
    db.execute(counted.values(discovered=runs.c.discovered - found.c.postings))


def make_news(db: Connection, posting_ids: Sequence[int], now: datetime) -> None:
    """Of those that came with a baseline. Readers have passed that event, so it is made anew."""
    these = is_among(postings.c.id, posting_ids) & postings.c.baseline
    db.execute(delete(events).where(events.c.posting_id == postings.c.id, these, events.c.baseline))
    found = select(
        *(literal(EventType.DISCOVERED.value), literal(now, Moment), literal(now.date())),
        *postings.c["source_id", "id", "source_job_id"],
    )
    columns = ("type", "at", "run_date", "source_id", "posting_id", "source_job_id")
    db.execute(insert(events).from_select(columns, found.where(these).order_by(postings.c.id)))
    db.execute(update(postings).where(these).values(baseline=False))


def judge_again(db: Connection, source_id: int) -> None:
    """For the watches that have just come to look at that source."""
    posting_store.note_changed(db, posting_store.Change.RULE, postings.c.source_id == source_id)


def forget_list(db: Connection, source_id: int) -> None:
    db.execute(delete(list_memos).where(list_memos.c.source_id == source_id))
