"""Composing a digest. Nothing here writes; `db` should be one view, as `database.reading()` is."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from jobcrawl import config
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.rules.marks import PURSUED, Stage
from jobcrawl.app.digest.queries import channels, news
from jobcrawl.app.digest.rules.digest import OWN, SECTIONS, Digest, Entry
from jobcrawl.app.digest.rules.history import Bookmark, Told
from jobcrawl.app.digest.rules.news import (
    deadline_for,
    entry_of,
    last_closing_day,
    report_on,
    to_record,
)
from jobcrawl.app.digest.rules.reminders import report_on_own, still_needed
from jobcrawl.app.digest.rules.shortening import best_first
from jobcrawl.app.digest.rules.troubles import (
    OFFLINE_KEY,
    LeftJob,
    Trouble,
    broken_key,
    help_keys,
    idle_key,
    is_broken,
    offline_names,
    partly_read_key,
    repaired_key,
    standing_troubles,
    troubles_to_tell,
    unmatched_key,
)
from jobcrawl.app.fit import service as fit
from jobcrawl.app.following.service import holds, status
from jobcrawl.app.search.rules.criteria import Watch
from jobcrawl.app.search.service import searching, watching
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.postings.posting import EventType
from jobcrawl.domain.sources.runs import RunState
from jobcrawl.domain.sources.source import JobSource, is_repair
from jobcrawl.domain.sources.state import State
from jobcrawl.store import jobs as job_store
from jobcrawl.store import sources
from jobcrawl.store.tables.postings import events
from jobcrawl.store.tables.runs import removed_runs, runs

_INTEGRATED_WITHIN = timedelta(hours=1)
_OF_HOLDS = ("held", "held_and_closed", "changes_held", "changes_accepted")


@dataclass(frozen=True)
class Edition:
    """A channel's digest, and what its ledger must say once that is accepted."""

    digest: Digest
    bookmark: Bookmark
    troubles: list[str]
    told: dict[int, Told]
    reminded: list[str]
    language: str


class _Standing(NamedTuple):
    """How the sources and the watches are doing."""

    active: list[JobSource]
    to_tell_of: list[JobSource]
    """With the members' sources that wait for the owner."""
    partly_read: list[Trouble]
    idle: list[Watch]


def of_today(db: Connection, now: datetime, days: int = 1, *, with_unsent: bool = True) -> Digest:
    """What has happened since the last day's collection, whatever was sent to channels today."""
    start = _end_of_collection(db, now, days)
    bookmark = _unless_unsent(db, start) if with_unsent else start
    known = [*_broken_at(db, bookmark), *_unmatched_at(db, bookmark), *_repaired_at(db, bookmark)]
    standing = _standing(db, now)
    known += [key for each in standing.active for key in help_keys(each, bookmark.read_at)]
    digest = _blank(db, standing, known, now)
    _fill(db, digest, bookmark, None, set(), now)
    digest.openings = list(news.openings_since(db, start, standing.active))
    return digest


def as_things_stand(db: Connection, now: datetime) -> Digest:
    """What is true now, whoever has been told. It has no news, only these three lists.

    `own` is every job being pursued, `closing` every watched or saved job that closes soon and
    has not been applied for, and `trouble` every source that is failing, broken or held.
    """
    digest = _blank(db, _standing(db, now), (), now)
    pursued = applications.marks_in_stages(db, PURSUED)
    for copies in news.jobs_in_question(db, news.newest_bookmark(db, now), None, now):
        entry, due = entry_of(copies), deadline_for(copies)
        if job := pursued.get(entry.job_id or 0):
            entry = replace(entry, stage=job.stage).with_dates(job.next_date(now))
            digest.own.append(entry)
        is_wanted = job.stage == Stage.SAVED if job else any(each.is_wanted for each in copies)
        is_soon = due.at and due.at.date() <= last_closing_day(now) and not due.has_passed(now)
        if is_wanted and is_soon and any(each.is_live() for each in copies):
            digest.closing.append(entry)
    _add_positions(db, digest)
    _add_ranks(db, digest, now)
    _sort(digest, now)
    return digest


def for_channel(db: Connection, channel: channels.Channel, now: datetime) -> Edition:
    reminded, standing = still_needed(channel.reminded, now.date()), _standing(db, now)
    digest = _blank(db, standing, channel.troubles, now)
    told = _fill(db, digest, channel.bookmark, channel.id, reminded, now)
    digest.openings = list(news.openings_since(db, channel.bookmark, standing.active))
    troubles = standing_troubles(standing.to_tell_of, standing.idle, channel.troubles)
    troubles += map(partly_read_key, standing.partly_read)
    bookmark = news.newest_bookmark(db, now)
    return Edition(digest, bookmark, troubles, told, sorted(reminded), accounts.language(db))


def _fill(
    db: Connection,
    digest: Digest,
    bookmark: Bookmark,
    channel_id: int | None,
    reminded: set[str],
    now: datetime,
) -> dict[int, Told]:
    """With the news of jobs. `reminded` gains the reminders among it."""
    pursued = applications.marks_in_stages(db, PURSUED)
    told: dict[int, Told] = {}
    for copies in news.jobs_in_question(db, bookmark, channel_id, now):
        if job := pursued.get(copies[0].posting.job_id or 0):
            report, keys = report_on_own(copies, job, reminded, now)
            reminded |= keys
        else:
            report = report_on(copies, now)
        if report.section and report.entry:
            digest.section(report.section).append(report.entry)
        told |= to_record(report, copies)
    new = {each.job_id for each in digest.new_jobs()}
    digest.newly_matched = len(news.matched_by_new_rules(db, bookmark) - new)
    _add_backgrounds(db, digest)
    _add_positions(db, digest)
    _add_ranks(db, digest, now)
    _sort(digest, now)
    return told


def _standing(db: Connection, now: datetime) -> _Standing:
    active = sources.active(db)
    to_tell_of = [*active, *holds.awaiting_owner(db)]
    return _Standing(active, to_tell_of, _partly_read(db, now), watching.idle(db))


def _blank(
    db: Connection, standing: _Standing, known_troubles: Collection[str], now: datetime
) -> Digest:
    today = config.start_of(now.date())
    active, to_tell_of, partly_read, idle = standing
    stakes = {each.id: holds.stake(db, each) for each in active if each.is_holding()}
    troubles = troubles_to_tell(to_tell_of, known_troubles, partly_read)
    return Digest(
        date=now.date(),
        sources=len(active),
        collected=sum(bool(s.last_success_at and s.last_success_at >= today) for s in active),
        broken=sum(map(is_broken, active)),
        trouble=[
            replace(each, stake=stakes.get(each.source_id), left_on_board=_left_on_board(db, each))
            for each in troubles
        ],
        offline=[] if OFFLINE_KEY in known_troubles else offline_names(active),
        idle_watches=[watch.name for watch in idle if idle_key(watch) not in known_troubles],
    )


def _left_on_board(db: Connection, trouble: Trouble) -> list[LeftJob]:
    if trouble.kind is not State.RECOVERED:
        return []
    left = searching.left_on_board(db, trouble.source_id)
    return [LeftJob(each["job_id"], each["title"], each["url"]) for each in left]


def _partly_read(db: Connection, now: datetime) -> list[Trouble]:
    """A watch may pass by a job whose place or text is not read, so silence would mislead."""
    return [
        Trouble(
            kind=it["kind"],
            source_id=it["source_id"],
            platform=it["platform"],
            label=it["subject"],
            detail=it["cause"],
            name=it["name"],
            cause=it["cause"] if it["kind"] is State.FIELD_LOST else None,
        )
        for it in status.source_findings(db, now)
        if it["needs_person"] and it["kind"] in (State.DETAILS_FAILING, State.FIELD_LOST)
    ]


def _add_backgrounds(db: Connection, digest: Digest) -> None:
    sections = [digest.section(name) for name in SECTIONS]
    found = job_store.ages(db, [entry.job_id or 0 for each in sections for entry in each])
    for entries in sections:
        entries[:] = [e.with_background(found[e.job_id or 0], digest.date) for e in entries]


def _add_positions(db: Connection, digest: Digest) -> None:
    def copies(entry: Entry) -> list[int]:
        return [each.posting_id or 0 for each in (entry.source, *entry.also_on)]

    sections = [digest.section(name) for name in SECTIONS]
    ids = [each for entries in sections for entry in entries for each in copies(entry)]
    found = searching.watched_positions(db, ids)
    for entries in sections:
        for index, entry in enumerate(entries):
            matches = (found[each] for each in copies(entry) if each in found)
            if match := min(matches, key=lambda each: each.has_roles_unstated, default=None):
                entries[index] = replace(
                    entry,
                    positions=match.positions,
                    positions_machine_read=match.is_machine_read,
                    roles_not_stated=match.has_roles_unstated,
                )


def _add_ranks(db: Connection, digest: Digest, now: datetime) -> None:
    entries = [*digest.closing, *digest.new]
    job_ids = [each.job_id or 0 for each in entries]
    fits = fit.of_jobs(db, job_ids)
    scores = {key: each.score for key, each in fits.items()} or watching.closeness(db, job_ids, now)
    ranked = {
        each.job_id: replace(each, rank=rank, fit=fits.get(each.job_id or 0))
        for rank, each in enumerate(best_first(entries, scores, now))
    }
    for section in (digest.closing, digest.new):
        section[:] = [ranked[each.job_id] for each in section]


def _sort(digest: Digest, now: datetime) -> None:
    def urgency(entry: Entry) -> tuple[bool, datetime]:
        dates = (entry.next_at, entry.deadline_at if entry.stage == Stage.SAVED else None)
        coming = [each for each in dates if each and each >= now]
        return not coming, min(coming, default=now)

    for name in (OWN, *SECTIONS):
        digest.section(name).sort(key=lambda entry: (entry.company or "", entry.title))
    digest.closing.sort(key=lambda entry: entry.deadline_at or now)
    digest.closing.sort(key=lambda entry: not entry.is_promising)
    digest.new.sort(key=lambda entry: entry.rank)
    digest.own.sort(key=urgency)


def _end_of_collection(db: Connection, now: datetime, days: int) -> Bookmark:
    """Where a reader with no ledger stopped: after the last collection before those days."""
    first_day = now.date() - timedelta(days=days - 1)
    midnight = config.start_of(first_day) - timedelta.resolution
    ends = select(*runs.c["run_date", "finished_at"]).union_all(select(removed_runs)).subquery().c
    earlier = ends.run_date < first_day, ends.finished_at <= midnight
    finished_at = db.scalar(select(func.max(ends.finished_at)).where(*earlier))
    moment = min(finished_at + _INTEGRATED_WITHIN, midnight) if finished_at else midnight
    return news.bookmark_at(db, moment)


def _unless_unsent(db: Connection, bookmark: Bookmark) -> Bookmark:
    """While no channel has been served since then, show all that `--send` would deliver."""
    served = max(channels.find(db), key=lambda channel: channel.read_at, default=None)
    if served and served.event_id < bookmark.event_id and served.read_at < bookmark.read_at:
        return replace(served.bookmark, has_ledger=False)
    return bookmark


def _unmatched_at(db: Connection, bookmark: Bookmark) -> list[str]:
    since = {source.id: source.unmatched_since for source in sources.find(db)}
    return [unmatched_key(each) for each, at in since.items() if at and at <= bookmark.read_at]


def _repaired_at(db: Connection, bookmark: Bookmark) -> list[str]:
    def last_caveat(source_id: int) -> str:
        """A failure or a hold does not show how the list was read."""
        earlier = (
            select(runs.c.error)
            .filter_by(source_id=source_id, state=RunState.SUCCEEDED)
            .where(runs.c.coverage != Coverage.DEGRADED, runs.c.finished_at <= bookmark.read_at)
        )
        caveats = (each or "" for each in db.scalars(earlier.order_by(runs.c.run_date.desc())))
        return next((each for each in caveats if Cause.of(each).code not in _OF_HOLDS), "")

    repaired = (source.id for source in sources.active(db) if source.is_repaired())
    return [repaired_key(each) for each in repaired if is_repair(last_caveat(each))]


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
