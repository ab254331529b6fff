"""Deadlines and next dates as an iCalendar file. The user's own jobs come with alarms."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from urllib.parse import quote

from icalendar import vDuration
from sqlalchemy import Connection

from jobcrawl import __version__, config
from jobcrawl.app import i18n
from jobcrawl.app.accounts import queries as accounts_queries
from jobcrawl.app.accounts.rules import FeedIds
from jobcrawl.app.applications import queries as applications_queries
from jobcrawl.app.applications.rules.marks import (
    DAYS_BEFORE_DEADLINE,
    DAYS_BEFORE_NEXT_DATE,
    DROPPED,
    PURSUED,
    Stage,
)
from jobcrawl.app.digest.queries import news
from jobcrawl.app.digest.rules.news import entry_of
from jobcrawl.app.digest.rules.reminders import may_be_open
from jobcrawl.app.i18n import _, speaking
from jobcrawl.domain.crawl.signatures import digest
from jobcrawl.domain.text import without_tracking
from jobcrawl.store import reports
from jobcrawl.store.reports import Record

_LAST_MINUTE = time(23, 59)
_ALARM_HOUR = timedelta(hours=9)

_LONGEST_LINE = 75
_NOT_IN_A_URL = re.compile(r"[^\w.~:/?#\[\]@!$&'()*+,;=%-]+", re.ASCII)


def calendar(
    db: Connection, postings: reports.Query, *, with_own: bool, name: str | None = None
) -> Iterator[str]:
    """`with_own` adds the jobs that the user is pursuing, whether or not the query finds them."""
    ids, stamp = accounts_queries.feed_ids(db), moment("DTSTAMP", config.now())
    with speaking(i18n.configured_language()):
        title = ": ".join(filter(None, (_("Job deadlines"), name)))
        own = dict(_own_events(db, ids)) if with_own else {}
    yield f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//jobcrawl//{__version__}//EN\r\n"
    yield text("X-WR-CALNAME", title)
    for uid, lines in own.items():
        yield component("VEVENT", [text("UID", uid), stamp, *lines])
    when = cache(_when)  # Many jobs share a deadline.
    wanted = reports.deadlines_query(postings.where(~applications_queries.in_stage(*DROPPED)))
    for job in reports.stream(db, wanted):
        if (uid := ids.deadline(job["job_id"])) not in own:
            lines = [text("UID", uid), stamp, when(job["due_at"]), *_about(job)]
            yield component("VEVENT", lines)
    yield "END:VCALENDAR\r\n"


def version_of(text: str) -> str:
    """It differs when an entry does, whenever the calendar was written."""
    stamp = re.search(r"\r\nDTSTAMP:\w+", text)
    return digest([text.replace(stamp[0], "") if stamp else text])


def _own_events(db: Connection, ids: FeedIds) -> Iterator[tuple[str, list[str]]]:
    now, pursued = config.now(), applications_queries.of_stages(db, PURSUED)
    for copies in news.as_they_stand(db, sorted(pursued), now):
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
    yield text("SUMMARY", _summary(job, prefix))
    yield "TRANSP:TRANSPARENT\r\n"
    if job["location"]:
        yield text("LOCATION", job["location"])
    url = job["url"] or ""
    # Taking an address apart is the slowest step of an entry, and most have no query.
    if url := encoded(without_tracking(url) if "?" in url else url):
        yield uri("URL", url) + text("DESCRIPTION", url)


def _when(at: datetime) -> str:
    start, end = _span(at)
    return moment("DTSTART", start) + (moment("DTEND", end) if end else "")


def _with_alarms(job: Record, at: datetime, alarms: Iterable[int], prefix: str = "") -> list[str]:
    lines = [_when(at), *_about(job, prefix)]
    start = _span(at)[0]
    begins = start if isinstance(start, datetime) else config.start_of(start)
    words = text("DESCRIPTION", _summary(job, prefix))
    for days in alarms:
        morning = config.start_of(at.date() - timedelta(days)) + _ALARM_HOUR
        rings = min(morning, at - timedelta(hours=1)).replace(second=0)
        trigger = duration("TRIGGER", rings - begins)
        lines.append(component("VALARM", ["ACTION:DISPLAY\r\n", words, trigger]))
    return lines


def _span(at: datetime) -> tuple[date, date | None]:
    """A time at the end of the user's day takes that whole day; any other is a moment."""
    local = at.astimezone(config.zone())
    if local.time() >= _LAST_MINUTE:
        return local.date(), local.date() + timedelta(days=1)
    return at.astimezone(UTC).replace(second=0), None


def component(name: str, lines: Iterable[str]) -> str:
    return f"BEGIN:{name}\r\n{''.join(lines)}END:{name}\r\n"


def text(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace(";", "\\;").replace(",", "\\,")
    return _folded(f"{name}:" + escaped.replace("\r", "").replace("\n", "\\n"))


def uri(name: str, encoded_url: str) -> str:
    return _folded(f"{name}:{encoded_url}")


def encoded(url: str) -> str:
    return _NOT_IN_A_URL.sub(lambda found: quote(found[0]), url)


def moment(name: str, at: date) -> str:
    if isinstance(at, datetime):
        return f"{name}:{at.astimezone(UTC):%Y%m%dT%H%M%SZ}\r\n"
    return f"{name};VALUE=DATE:{at:%Y%m%d}\r\n"


def duration(name: str, length: timedelta) -> str:
    return f"{name}:{vDuration(length).to_ical().decode()}\r\n"  # type: ignore[no-untyped-call]


def _folded(line: str) -> str:
    """A line goes on after a break and a space. It is counted in bytes, and cut between letters."""
    data = line.encode()
    if len(data) <= _LONGEST_LINE:
        return line + "\r\n"
    pieces, start = [], 0
    while start < len(data):
        pieces.append(data[start : start + _LONGEST_LINE - 1].decode(errors="ignore"))
        start += len(pieces[-1].encode())
    return "\r\n ".join(pieces) + "\r\n"
