"""Loading the jobs that a digest may have to speak of, each with all its copies."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cache, partial

from sqlalchemy import Connection, exists, func, select, union

from jobcrawl import config
from jobcrawl.domain.alerts.news import last_closing_day
from jobcrawl.domain.alerts.storyline import Belief, Bookmark, Happening, Storyline, Told
from jobcrawl.domain.marks.marks import DROPPED, PURSUED
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.store import marks, watches
from jobcrawl.store import postings as posting_store
from jobcrawl.store import sources as source_store
from jobcrawl.store.postings import CONTENT_COLUMNS, is_live, is_open
from jobcrawl.store.tables.alerts import channel_ledger, late_matches, rule_matches
from jobcrawl.store.tables.alerts import watches as watch_table
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import events, postings, revisions
from jobcrawl.store.tables.sources import sources

_BATCH = 2_000


def bookmark_at(db: Connection, moment: datetime, *, has_ledger: bool) -> Bookmark:
    event_id, late_match_id, rule_match_id = (
        db.scalar(select(func.max(table.c.id)).where(table.c.at <= moment)) or 0
        for table in (events, late_matches, rule_matches)
    )
    is_older = func.coalesce(watch_table.c.added_at, moment) <= moment
    watch_id = db.scalar(select(func.max(watch_table.c.id)).where(is_older)) or 0
    return Bookmark(event_id, late_match_id, moment, has_ledger, rule_match_id, watch_id)


def newest_bookmark(db: Connection, now: datetime) -> Bookmark:
    """The end of all that `db` can see, whatever the clocks of those who wrote it."""
    event_id, late_match_id, rule_match_id, watch_id = (
        db.scalar(select(func.max(table.c.id))) or 0
        for table in (events, late_matches, rule_matches, watch_table)
    )
    return Bookmark(event_id, late_match_id, now, True, rule_match_id, watch_id)


def matched_by_new_rules(db: Connection, bookmark: Bookmark) -> set[int]:
    """The open jobs that meet a watch only because a rule has moved since the bookmark."""
    recent = select(rule_matches.c.posting_id).where(rule_matches.c.id > bookmark.rule_match_id)
    wanted = select(postings.c.job_id).where(is_live, watches.matching(), marks.not_hidden())
    job_ids = set(db.scalars(wanted.where(postings.c.id.in_(recent))))
    by_other_copies = wanted.where(
        is_among(postings.c.job_id, job_ids),
        ~recent.where(rule_matches.c.posting_id == postings.c.id).exists(),
    )
    return job_ids - set(db.scalars(by_other_copies))


def jobs_in_question(
    db: Connection, bookmark: Bookmark, channel_id: int | None, now: datetime
) -> Iterator[list[Storyline]]:
    return _load(db, _job_ids(db, bookmark, channel_id, now), bookmark, channel_id)


def as_they_stand(
    db: Connection, job_ids: Sequence[int], now: datetime
) -> Iterator[list[Storyline]]:
    """For a reader who has missed nothing."""
    return _load(db, job_ids, newest_bookmark(db, now), None)


def _load(
    db: Connection, job_ids: Sequence[int], bookmark: Bookmark, channel_id: int | None
) -> Iterator[list[Storyline]]:
    source = cache(partial(source_store.get, db))
    is_wanted = watches.matching() | postings.c.manual
    for start in range(0, len(job_ids), _BATCH):
        batch = job_ids[start : start + _BATCH]
        loaded = posting_store.load(db, is_among(postings.c.job_id, batch))
        ids = [posting.id or 0 for posting in loaded]
        these = select(postings.c.id).where(is_among(postings.c.id, ids))
        wanted = set(db.scalars(these.where(is_wanted, ~marks.in_stage(*DROPPED))))
        is_late = exists().where(
            late_matches.c.posting_id == postings.c.id, late_matches.c.id > bookmark.late_match_id
        )
        late = set(db.scalars(these.where(is_late)))
        told, histories = _ledger(db, channel_id, ids), _histories(db, bookmark, ids)
        jobs = defaultdict(list)
        for posting_id, posting in zip(ids, loaded, strict=True):
            jobs[posting.job_id].append(
                Storyline(
                    posting=posting,
                    source=source(posting.source_id),
                    bookmark=bookmark,
                    is_wanted=posting_id in wanted,
                    matched_late=posting_id in late,
                    told=told.get(posting_id),
                    history=histories[posting_id],
                )
            )
        yield from jobs.values()


def _job_ids(
    db: Connection, bookmark: Bookmark, channel_id: int | None, now: datetime
) -> Sequence[int]:
    horizon = config.start_of(last_closing_day(now) + timedelta(days=1))
    just_disabled = select(sources.c.id).where(sources.c.disabled_at >= bookmark.read_at)
    active = select(sources.c.id).where(sources.c.disabled_at.is_(None))
    still_open = select(postings.c.id).where(is_open)
    in_question = union(
        select(postings.c.id).where(marks.in_stage(*PURSUED)),
        select(events.c.posting_id).where(events.c.id > bookmark.event_id, ~events.c.baseline),
        select(late_matches.c.posting_id).where(late_matches.c.id > bookmark.late_match_id),
        still_open.where(postings.c.deadline_at < horizon),
        still_open.where(postings.c.body_deadline_at.between(now, horizon)),
        # Turning stale, being disabled and coming back from either leave no event.
        still_open.where(postings.c.stale, postings.c.last_seen_at > bookmark.stale_since),
        still_open.where(postings.c.source_id.in_(just_disabled)),
        still_open.join(channel_ledger).where(
            channel_ledger.c.channel_id == channel_id,
            channel_ledger.c.belief != Belief.OPEN,
            ~postings.c.stale,
            postings.c.source_id.in_(active),
        ),
    ).subquery()
    jobs = select(postings.c.job_id).join(in_question, in_question.c[0] == postings.c.id)
    return sorted(db.scalars(jobs.distinct()))


def _ledger(db: Connection, channel_id: int | None, ids: Sequence[int]) -> dict[int, Told]:
    rows = db.execute(
        select(channel_ledger).where(
            channel_ledger.c.channel_id == channel_id, is_among(channel_ledger.c.posting_id, ids)
        )
    )
    return {row.posting_id: Told(Belief(row.belief), row.warned_for) for row in rows}


def _histories(
    db: Connection, bookmark: Bookmark, ids: Sequence[int]
) -> dict[int, list[Happening]]:
    """Every event, oldest first; those after the bookmark come with the posting as it was."""
    is_recent_revision = (revisions.c.id == events.c.revision_id) & (
        events.c.id > bookmark.event_id
    )
    rows = db.execute(
        select(*events.c["posting_id", "id", "type", "run_date", "baseline", "fields"])
        .add_columns(*revisions.c[*CONTENT_COLUMNS])
        .outerjoin_from(events, revisions, is_recent_revision)
        .where(is_among(events.c.posting_id, ids))
        .order_by(events.c.id)
    )
    histories = defaultdict(list)
    for posting_id, event_id, kind, run_date, baseline, fields, *values in rows:
        old = dict(zip(CONTENT_COLUMNS, values, strict=True))
        before = None if old["title"] is None else PostingContent(**old)
        histories[posting_id].append(Happening(event_id, kind, run_date, baseline, fields, before))
    return histories
