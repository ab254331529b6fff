"""Deadlines and next dates as an iCalendar file. The user's own jobs come with alarms."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import cache

from sqlalchemy import Connection

from jobcrawl import __version__, config
from jobcrawl.alerts import ical
from jobcrawl.domain.alerts.feed_ids import FeedIds
from jobcrawl.domain.alerts.links import without_tracking
from jobcrawl.domain.alerts.news import entry_of
from jobcrawl.domain.alerts.own import may_be_open
from jobcrawl.domain.alerts.reminders import DAYS_BEFORE_DEADLINE, DAYS_BEFORE_NEXT_DATE
from jobcrawl.domain.crawl.signatures import digest
from jobcrawl.domain.marks.marks import DROPPED, PURSUED, Stage
from jobcrawl.i18n import _, speaking
from jobcrawl.store import marks
from jobcrawl.store.reading import feed_ids, reports, storylines
from jobcrawl.store.reading.reports import Record

_LAST_MINUTE = time(23, 59)
_ALARM_HOUR = timedelta(hours=9)


def calendar(
    db: Connection, postings: reports.Query, *, with_own: bool, name: str | None = None
) -> Iterator[str]:
    """`with_own` adds the jobs that the user is pursuing, whether or not the query finds them."""
    ids, stamp = feed_ids.load(db), ical.moment("DTSTAMP", config.now())
    with speaking(config.language()):
        title = ": ".join(filter(None, (_("Job deadlines"), name)))
        own = dict(_own_events(db, ids)) if with_own else {}
    yield f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//jobcrawl//{__version__}//EN\r\n"
    yield ical.text("X-WR-CALNAME", title)
    for uid, lines in own.items():
        yield ical.component("VEVENT", [ical.text("UID", uid), stamp, *lines])
    when = cache(_when)  # Many jobs share a deadline.
    wanted = reports.deadlines_query(postings.where(~marks.in_stage(*DROPPED)))
    for job in reports.stream(db, wanted):
        if (uid := ids.deadline(job["job_id"])) not in own:
            lines = [ical.text("UID", uid), stamp, when(job["due_at"]), *_about(job)]
            yield ical.component("VEVENT", lines)
    yield "END:VCALENDAR\r\n"


def version_of(text: str) -> str:
    """It differs when an entry does, whenever the calendar was written."""
    stamp = re.search(r"\r\nDTSTAMP:\w+", text)
    return digest([text.replace(stamp[0], "") if stamp else text])


def _own_events(db: Connection, ids: FeedIds) -> Iterator[tuple[str, list[str]]]:
    now, pursued = config.now(), marks.of_stages(db, PURSUED)
    for copies in storylines.as_they_stand(db, sorted(pursued), now):
        entry = entry_of(copies)
        job, shown = pursued[entry.job_id or 0], vars(entry) | {"url": entry.source.url}
        if entry.deadline_at and may_be_open(copies):
            alarms = DAYS_BEFORE_DEADLINE if job.stage == Stage.SAVED else ()
            yield ids.deadline(job.job_id), _with_alarms(shown, entry.deadline_at, alarms)
        if coming := job.next_date(now.date()):
            about = f"[{coming.what or _('Next date')}] "
            shown |= {"location": None}
            lines = _with_alarms(shown, coming.at, [DAYS_BEFORE_NEXT_DATE], about)
            yield ids.next_date(job.lead_id), lines


def _summary(job: Record, prefix: str) -> str:
    return prefix + ": ".join(filter(None, (job["company"], job["title"])))


def _about(job: Record, prefix: str = "") -> Iterator[str]:
    yield ical.text("SUMMARY", _summary(job, prefix))
    yield "TRANSP:TRANSPARENT\r\n"
    if job["location"]:
        yield ical.text("LOCATION", job["location"])
    url = job["url"] or ""
    # Taking an address apart is the slowest step of an entry, and most have no query.
    if url := ical.encoded(without_tracking(url) if "?" in url else url):
        yield ical.uri("URL", url) + ical.text("DESCRIPTION", url)


def _when(at: datetime) -> str:
    start, end = _span(at)
    return ical.moment("DTSTART", start) + (ical.moment("DTEND", end) if end else "")


def _with_alarms(job: Record, at: datetime, alarms: Iterable[int], prefix: str = "") -> list[str]:
    lines = [_when(at), *_about(job, prefix)]
    start = _span(at)[0]
    begins = start if isinstance(start, datetime) else config.start_of(start)
    words = ical.text("DESCRIPTION", _summary(job, prefix))
    for days in alarms:
        morning = config.start_of(at.date() - timedelta(days)) + _ALARM_HOUR
        rings = min(morning, at - timedelta(hours=1)).replace(second=0)
        trigger = ical.duration("TRIGGER", rings - begins)
        lines.append(ical.component("VALARM", ["ACTION:DISPLAY\r\n", words, trigger]))
    return lines


def _span(at: datetime) -> tuple[date, date | None]:
    """A time at the end of the user's day takes that whole day; any other is a moment."""
    local = at.astimezone(config.zone())
    if local.time() >= _LAST_MINUTE:
        return local.date(), local.date() + timedelta(days=1)
    return at.astimezone(UTC).replace(second=0), None
