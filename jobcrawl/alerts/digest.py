"""Composing a digest. Nothing here writes; `db` should be one view, as `database.reading()` is."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from jobcrawl import config
from jobcrawl.domain.alerts.digest import SECTIONS, Digest, News
from jobcrawl.domain.alerts.news import report_on
from jobcrawl.domain.alerts.storyline import Bookmark, Told
from jobcrawl.domain.alerts.trouble import broken_key, standing_troubles, troubles_to_tell
from jobcrawl.domain.postings.events import EventType
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import channels, sources
from jobcrawl.store.reading import storylines
from jobcrawl.store.tables.postings import events
from jobcrawl.store.tables.runs import runs

_INTEGRATED_WITHIN = timedelta(hours=1)


@dataclass(frozen=True)
class Edition:
    """A channel's digest, and what its ledger must say once that is accepted."""

    digest: Digest
    bookmark: Bookmark
    troubles: list[str]
    told: dict[int, Told]


def of_today(db: Connection, now: datetime, days: int = 1) -> Digest:
    """What has happened since the last day's collection, whatever was sent to channels today."""
    bookmark = _end_of_collection(db, now, days)
    return _compose(db, bookmark, None, _broken_at(db, bookmark), now)[0]


def for_channel(db: Connection, channel: channels.Channel, now: datetime) -> Edition:
    digest, told = _compose(db, channel.bookmark, channel.id, channel.troubles, now)
    troubles = standing_troubles(_active_sources(db))
    return Edition(digest, storylines.newest_bookmark(db, now), troubles, told)


def _compose(
    db: Connection,
    bookmark: Bookmark,
    channel_id: int | None,
    known_troubles: Collection[str],
    now: datetime,
) -> tuple[Digest, dict[int, Told]]:
    active = _active_sources(db)
    today = config.start_of(now.date())
    digest = Digest(
        date=now.date(),
        sources=len(active),
        collected=sum(bool(s.last_success_at and s.last_success_at >= today) for s in active),
        broken=sum(source.health.broken for source in active),
        trouble=troubles_to_tell(active, known_troubles),
    )
    told: dict[int, Told] = {}
    for copies in storylines.jobs_in_question(db, bookmark, channel_id, now):
        report = report_on(copies, now)
        if report.section and report.entry:
            digest.section(report.section).append(report.entry)
        if report.told:
            told |= {c.posting.id or 0: report.told for c in copies if c.told != report.told}
    new = {each.job_id for each in (*digest.new, *digest.closing) if each.news is News.NEW}
    digest.newly_matched = len(storylines.matched_by_new_rules(db, bookmark) - new)
    for name in SECTIONS:
        digest.section(name).sort(key=lambda entry: (entry.company or "", entry.title))
    digest.closing.sort(key=lambda entry: entry.deadline_at or now)
    return digest, told


def _active_sources(db: Connection) -> list[JobSource]:
    return [source for source in sources.find(db) if source.is_active()]


def _end_of_collection(db: Connection, now: datetime, days: int) -> Bookmark:
    """Where a reader with no ledger stopped: after the last collection before those days."""
    first_day = now.date() - timedelta(days=days - 1)
    midnight = config.start_of(first_day) - timedelta.resolution
    earlier = runs.c.run_date < first_day, runs.c.finished_at <= midnight
    finished_at = db.scalar(select(func.max(runs.c.finished_at)).where(*earlier))
    moment = min(finished_at + _INTEGRATED_WITHIN, midnight) if finished_at else midnight
    bookmark = storylines.bookmark_at(db, moment, has_ledger=False)
    # While no channel has been served since then, show all that `--send` would deliver.
    served = max(channels.find(db), key=lambda channel: channel.read_at, default=None)
    if served and served.event_id < bookmark.event_id and served.read_at < moment:
        return replace(served.bookmark, has_ledger=False)
    return bookmark


def _broken_at(db: Connection, bookmark: Bookmark) -> list[str]:
    latest = (
        select(*events.c["source_id", "episode", "type"])
        .where(events.c.posting_id.is_(None), events.c.id <= bookmark.event_id)
        .order_by(events.c.id)
    )
    return [
        broken_key(row.source_id, row.episode)
        for row in {row.source_id: row for row in db.execute(latest)}.values()
        if row.type == EventType.SOURCE_BROKEN
    ]
