"""What is wrong with this machine and its sources, and the command that settles it."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from shlex import quote

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.following.service import status as source_status
from jobcrawl.app.following.service.status import Finding, finding
from jobcrawl.app.operating.rules.stalls import QueueTimes, Stall, stall_of
from jobcrawl.app.operating.service import backups
from jobcrawl.app.search.service import watching
from jobcrawl.crawl.machine_reading import find_tesseract
from jobcrawl.domain.sources import health as rules
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.domain.sources.state import State
from jobcrawl.store import platforms, postings, reports, runs, sources
from jobcrawl.store.database import Record

every_source, active_sources = sources.find, sources.active
runs_query, with_stats, run_detail = reports.runs_query, reports.runs_with_stats, runs.run_detail
progress, count_runs, stat_totals = runs.progress, runs.count_runs, runs.stat_totals


def runs_of(db: Connection, day: date) -> list[Record]:
    return list(reports.stream(db, runs_query(db, day=day)))


def latest_runs(
    db: Connection, source_id: int | None, last: int | None, *, stats: bool
) -> Iterable[Record]:
    """Oldest first."""
    query = runs_query(db, source_id)
    if last:
        run = query.selected_columns
        newest = query.order_by(None).order_by(run.run_date.desc(), run.id.desc())
        query = query.where(
            run.id.in_(newest.with_only_columns(run.id).limit(last).correlate(None))
        )
    return with_stats(db, query) if stats else reports.stream(db, query)


def findings(db: Connection, now: datetime) -> list[Finding]:
    """What stops every source, then each source's own trouble, then what only waits."""
    active = sources.active(db)
    return [
        *_stalled(db, now),
        *(_backups() if acting.is_owner() else ()),
        *_offline(active, now),
        *source_status.source_findings(db, now),
        *_moves_and_stand_ins(db),
        *_idle_watches(db),
        *(_waits(db, now) if acting.is_owner() else ()),
        *_unread_pictures(db),
    ]


def needs_person(found: Sequence[Finding]) -> bool:
    return any(each["needs_person"] for each in found)


def _offline(active: Sequence[JobSource], now: datetime) -> Iterator[Finding]:
    if starts := [source.offline_since for source in active if source.offline_since]:
        cause = f"{len(starts)} of {len(active)} sources not reached since {_when(min(starts))}"
        is_long = now - min(starts) > rules.LONGEST_SILENCE
        yield finding(State.OFFLINE, "this machine", cause, "jobcrawl run", urgent=is_long)


def _moves_and_stand_ins(db: Connection) -> Iterator[Finding]:
    by_id = {source.id: source for source in sources.find(db)}
    for source in filter(JobSource.is_active, by_id.values()):
        is_passed_on = source.moved_to and by_id[source.moved_to].move_command
        if source.move_command and not is_passed_on:
            cause = f"its jobs seem to be on {source.offered_platform} now"
            yield finding("new_address", source, cause, source.move_command, urgent=True)
        if source.moved_to:
            cause = f"its jobs stay open until source {source.moved_to} takes them over"
            yield finding("moving", source, cause, f"jobcrawl source show {source.moved_to}")
        if source.stands_in_for:
            cause = f"followed on {source.platform} meanwhile, as source {source.id}"
            yield finding("stand_in", by_id[source.stands_in_for], cause, None)


def _idle_watches(db: Connection) -> Iterator[Finding]:
    for watch in watching.idle(db):
        cause = "its source was removed, so it is ignored until that is added again"
        command = f"jobcrawl watch edit {quote(watch.name)} --source ''"
        yield finding("idle_watch", watch.name, cause, command)


def _backups() -> Iterator[Finding]:
    if failure := backups.daily_failure():
        cause = f"at {_when(failure.at)}: {failure.cause}"
        command = "jobcrawl db backup FILE"
        yield finding("backup_failing", "the daily backup", cause, command, urgent=True)


def _waits(db: Connection, now: datetime) -> Iterator[Finding]:
    for host, pause in sorted(platforms.load_pauses(db, now).items()):
        yield finding("host_paused", host, f"until {_when(pause.until)}: {pause.reason}", None)
    for name, until in sorted(platforms.down_until(db, now).items()):
        cause = f"declared down until {_when(until)}"
        down = finding("downtime", name, cause, "jobcrawl platform downtime list")
        yield down | {"platform": name}


def _unread_pictures(db: Connection) -> Iterator[Finding]:
    if (count := postings.count_awaiting_tesseract(db)) and not find_tesseract():
        cause = f"Tesseract with Korean is not installed; postings with unread pictures: {count}"
        command = "sudo apt install tesseract-ocr tesseract-ocr-kor"
        yield finding("no_tesseract", "this machine", cause, command)


def stall(db: Connection, now: datetime) -> Stall | None:
    queue = QueueTimes(
        runs.last_activity(db),
        runs.due_since(db, now),
        runs.running_since(db),
        runs.staged_since(db),
    )
    return stall_of(queue, sources.active(db), now, config.daily_hour(), config.attempt_budget())


def _stalled(db: Connection, now: datetime) -> Iterator[Finding]:
    if found := stall(db, now):
        cause = f"{found.what} since {_when(found.since)}"
        yield finding("stalled", "the schedule", cause, "jobcrawl up", urgent=True)


def _when(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M}"
