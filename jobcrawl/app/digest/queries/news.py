"""Loading the jobs, watches and sources that a digest may have to speak of."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, or_, select, union
from sqlalchemy.dialects.postgresql import aggregate_order_by

from jobcrawl import config
from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.rules.marks import DROPPED, PURSUED
from jobcrawl.app.digest.rules import gaps
from jobcrawl.app.digest.rules.digest import Opening, career_site
from jobcrawl.app.digest.rules.history import Belief, Bookmark, PastEvent, PostingHistory, Told
from jobcrawl.app.digest.rules.news import last_closing_day
from jobcrawl.app.digest.tables import channel_ledger
from jobcrawl.app.following.service import followers
from jobcrawl.app.search.service import watching
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import jobs as job_store
from jobcrawl.store.postings import CONTENT_COLUMNS, Change, is_live, is_open
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import events, posting_facts, postings, revisions
from jobcrawl.store.tables.sources import sources

_BATCH = 2_000


def bookmark_at(db: Connection, moment: datetime) -> Bookmark:
    """For a reader who has no ledger, and read the digest then."""
    event_id = db.scalar(select(func.max(events.c.id)).where(events.c.at <= moment)) or 0
    event_id = max(event_id, gaps.last_end(followers.gaps(db), moment))
    match_id, watch_id = watching.last_ids(db, moment)
    return Bookmark(event_id, match_id, moment, False, watch_id)


def newest_bookmark(db: Connection, now: datetime) -> Bookmark:
    """The end of all that `db` can see, whatever the clocks of those who wrote it."""
    match_id, watch_id = watching.last_ids(db)
    event_id = max(db.scalar(select(func.max(events.c.id))) or 0, gaps.last_end(followers.gaps(db)))
    return Bookmark(event_id, match_id, now, True, watch_id)


def matched_by_new_rules(db: Connection, bookmark: Bookmark) -> set[int]:
    """The open jobs that meet a watch only because a rule has moved since the bookmark."""
    is_by_rule = watching.first_matched(Change.RULE, bookmark.match_id)
    wanted = select(postings.c.job_id).where(
        is_live, watching.matching(db), applications.not_hidden()
    )
    job_ids = set(db.scalars(wanted.where(is_by_rule)))
    return job_ids - set(
        db.scalars(wanted.where(is_among(postings.c.job_id, job_ids), ~is_by_rule))
    )


def jobs_in_question(
    db: Connection, bookmark: Bookmark, channel_id: int | None, now: datetime
) -> Iterator[list[PostingHistory]]:
    missed = gaps.Missed(followers.gaps(db), bookmark)
    is_dropped = applications.in_stage(postings.c.job_id, *DROPPED)
    is_wanted = (watching.matching(db) | postings.c.manual) & ~is_dropped
    is_late = watching.first_matched(Change.TEXT, bookmark.match_id)
    for source_id, heard in missed.resumed.items():
        unheard = select(func.min(events.c.at)).where(
            events.c.source_id == source_id, events.c.id > heard
        )
        if began := db.scalar(unheard):
            match_id, _ = watching.last_ids(db, began - timedelta.resolution)
            is_late |= (postings.c.source_id == source_id) & watching.first_matched(
                Change.TEXT, match_id
            )
    job_ids = _job_ids(db, missed, is_wanted, channel_id, now)
    for start in range(0, len(job_ids), _BATCH):
        jobs = job_store.copies(db, job_ids[start : start + _BATCH]).values()
        ids = [each.posting.id or 0 for copies in jobs for each in copies]
        these = select(postings.c.id).where(is_among(postings.c.id, ids))
        wanted, late = (set(db.scalars(these.where(each))) for each in (is_wanted, is_late))
        told, histories = (
            _ledger(db, channel_id, ids),
            _histories(db, missed.earliest_event_id, ids),
        )
        for copies in jobs:
            yield [
                PostingHistory(
                    **vars(each),
                    bookmark=missed.bookmark_for(each.source.id),
                    is_wanted=each.posting.id in wanted,
                    matched_late=each.posting.id in late,
                    told=told.get(each.posting.id or 0),
                    history=missed.as_heard(each.source.id, histories[each.posting.id or 0]),
                )
                for each in copies
            ]


def _job_ids(
    db: Connection,
    missed: gaps.Missed,
    is_wanted: ColumnElement[bool],
    channel_id: int | None,
    now: datetime,
) -> Sequence[int]:
    bookmark = missed.bookmark
    is_unread = or_(
        events.c.id > bookmark.event_id,
        *(
            (events.c.source_id == each) & (events.c.id > after)
            for each, after in missed.resumed.items()
        ),
    )
    is_pursued = applications.in_stage(postings.c.job_id, *PURSUED)
    is_doubted = postings.c.id.in_(
        select(channel_ledger.c.posting_id).where(
            channel_ledger.c.channel_id == channel_id, channel_ledger.c.belief != Belief.OPEN
        )
    )
    horizon = config.start_of(last_closing_day(now) + timedelta(days=1))
    just_disabled = select(sources.c.id).where(sources.c.disabled_at >= bookmark.read_at)
    active = select(sources.c.id).where(sources.c.disabled_at.is_(None))
    still_open = select(postings.c.id).where(is_open)
    in_question = union(
        select(postings.c.id).where(is_pursued),
        select(events.c.posting_id).where(is_unread, ~events.c.baseline),
        select(postings.c.id).where(watching.first_matched(Change.TEXT, bookmark.match_id)),
        still_open.where(postings.c.deadline_at < horizon),
        still_open.join(posting_facts).where(
            posting_facts.c.body_deadline_at.between(now, horizon)
        ),
        # Turning stale, being disabled and coming back from either leave no event.
        still_open.where(postings.c.stale, postings.c.last_seen_at > bookmark.stale_since),
        still_open.where(postings.c.source_id.in_(just_disabled)),
        still_open.where(is_doubted, ~postings.c.stale, postings.c.source_id.in_(active)),
    ).subquery()
    jobs = select(postings.c.job_id).join(in_question, in_question.c[0] == postings.c.id)
    theirs = select(postings.c.job_id).where(is_among(postings.c.job_id, db.scalars(jobs)))
    # Of any other job there is nothing to say or to note.
    return sorted(set(db.scalars(theirs.where(is_wanted | is_pursued | is_doubted))))


def _ledger(db: Connection, channel_id: int | None, ids: Sequence[int]) -> dict[int, Told]:
    rows = db.execute(
        select(channel_ledger).where(
            channel_ledger.c.channel_id == channel_id, is_among(channel_ledger.c.posting_id, ids)
        )
    )
    return {row.posting_id: Told(Belief(row.belief), row.warned_for) for row in rows}


def _histories(db: Connection, after_id: int, ids: Sequence[int]) -> dict[int, list[PastEvent]]:
    """Every event, oldest first; those after that one come with the posting as it was."""
    is_recent_revision = (revisions.c.id == events.c.revision_id) & (events.c.id > after_id)
    rows = db.execute(
        select(*events.c["posting_id", "id", "type", "run_date", "baseline", "fields"])
        .add_columns(*revisions.c["body_deadline_at", *CONTENT_COLUMNS])
        .outerjoin_from(events, revisions, is_recent_revision)
        .where(is_among(events.c.posting_id, ids))
        .order_by(events.c.id)
    )
    histories = defaultdict(list)
    for posting_id, event_id, kind, run_date, baseline, fields, stated, *values in rows:
        old = dict(zip(CONTENT_COLUMNS, values, strict=True))
        before = None if old["title"] is None else PostingContent(**old)
        histories[posting_id].append(
            PastEvent(event_id, kind, run_date, baseline, fields, before, stated)
        )
    return histories


def openings_since(
    db: Connection, bookmark: Bookmark, active: Sequence[JobSource]
) -> Iterator[Opening]:
    sources = {source.id: source for source in active}
    every_watch = [watch for watch in watching.every(db) if not watch.is_idle]

    def opening(which: ColumnElement[bool], page: str, **about: Any) -> Opening:
        found = _tally(db, which)
        source = sources.get(found.source_id) if found.sources == 1 else None
        site = source and found.url and career_site(source, found.url)
        own_pages = config.public_url()
        url = f"{own_pages}/postings?{page}" if own_pages else site or found.url
        is_one_job = bool(url) and not (own_pages or site)
        return Opening(open=found.jobs, url=url, url_is_one_job=is_one_job, **about)

    for watch in every_watch:
        if watch.id > bookmark.watch_id:
            page = f"watch_id={watch.id}"
            yield opening(
                watching.matching(db, watch_id=watch.id), page, name=watch.name, watch_id=watch.id
            )
    begun = select(events.c.source_id).where(events.c.id > bookmark.event_id, events.c.baseline)
    added = {source.id for source in active if not source.stands_in_for}
    missed = gaps.Missed(followers.gaps(db), bookmark)
    # How many meet the watches is known only with the details, and is told then.
    read = (s.id for s in active if s.details_read_at and s.details_read_at > bookmark.read_at)
    counted = read if every_watch else ()
    for source_id in sorted(added & {*db.scalars(begun.distinct()), *missed.joined, *counted}):
        its_own = postings.c.source_id == source_id
        is_known = every_watch and not sources[source_id].awaits_details()
        yield opening(
            its_own,
            f"source_id={source_id}",
            name=sources[source_id].name,
            source_id=source_id,
            matching=_tally(db, its_own & watching.matching(db)).jobs if is_known else None,
        )


def _tally(db: Connection, which: ColumnElement[bool]) -> Row[*tuple[Any, ...]]:
    urls = func.array_agg(aggregate_order_by(postings.c.url, postings.c.id.desc()))
    query = select(
        func.count(postings.c.job_id.distinct()).label("jobs"),
        func.count(postings.c.source_id.distinct()).label("sources"),
        func.min(postings.c.source_id).label("source_id"),
        urls[1].label("url"),
    )
    return db.execute(query.where(which, is_live, applications.not_hidden())).one()
