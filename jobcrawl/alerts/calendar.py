"""Deadlines and next dates as an iCalendar file. The user's own jobs come with alarms."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta

from icalendar import Alarm, Calendar, Event
from sqlalchemy import Connection

from jobcrawl import __version__, config
from jobcrawl.domain.alerts.links import without_tracking
from jobcrawl.domain.alerts.news import entry_of
from jobcrawl.domain.alerts.own import may_be_open
from jobcrawl.domain.alerts.reminders import DAYS_BEFORE_DEADLINE, DAYS_BEFORE_NEXT_DATE
from jobcrawl.domain.marks.marks import DROPPED, PURSUED, Stage
from jobcrawl.i18n import _, speaking
from jobcrawl.store import marks
from jobcrawl.store.reading import reports, storylines
from jobcrawl.store.reading.reports import Record

_LAST_MINUTE = time(23, 59)
_ALARM_HOUR = timedelta(hours=9)


def calendar(
    db: Connection, postings: reports.Query, *, with_own: bool, name: str | None = None
) -> Iterator[str]:
    """`with_own` adds the jobs that the user is pursuing, whether or not the query finds them."""
    with speaking(config.language()):
        frame = Calendar()
        frame.add("prodid", f"-//jobcrawl//{__version__}//EN")
        frame.add("version", "2.0")
        frame.add("x-wr-calname", ": ".join(filter(None, (_("Job deadlines"), name))))
        own = {str(event["uid"]): event for event in _own_events(db)} if with_own else {}
    head, end, tail = frame.to_ical().decode().rpartition("END:")
    yield head
    yield from (event.to_ical().decode() for event in own.values())
    wanted = reports.deadlines_query(postings.where(~marks.in_stage(*DROPPED)))
    for job in reports.stream(db, wanted):
        if (uid := _uid("job", job["job_id"])) not in own:
            yield _event(uid, job, job["deadline_at"] or job["body_deadline_at"]).to_ical().decode()
    yield end + tail


def _own_events(db: Connection) -> Iterator[Event]:
    now, pursued = config.now(), marks.of_stages(db, PURSUED)
    for copies in storylines.as_they_stand(db, sorted(pursued), now):
        entry = entry_of(copies)
        job, shown = pursued[entry.job_id or 0], vars(entry) | {"url": entry.source.url}
        if entry.deadline_at and may_be_open(copies):
            alarms = DAYS_BEFORE_DEADLINE if job.stage == Stage.SAVED else ()
            yield _event(_uid("job", job.job_id), shown, entry.deadline_at, alarms)
        if coming := job.next_date(now.date()):
            about = f"[{coming.what or _('Next date')}] "
            uid = _uid("next", job.lead_id)
            yield _event(uid, shown | {"location": None}, coming.at, [DAYS_BEFORE_NEXT_DATE], about)


def _uid(kind: str, job_id: int) -> str:
    return f"{kind}-{job_id}@jobcrawl"


def _event(
    uid: str, job: Record, at: datetime, alarms: Iterable[int] = (), prefix: str = ""
) -> Event:
    summary = prefix + ": ".join(filter(None, (job["company"], job["title"])))
    event = Event()
    event.add("uid", uid)
    event.add("dtstamp", config.now().astimezone(UTC))
    event.add("summary", summary)
    start, end = _span(at)
    event.add("dtstart", start)
    if end:
        event.add("dtend", end)
    event.add("transp", "TRANSPARENT")
    url = without_tracking(job["url"])
    for name, value in (("location", job["location"]), ("url", url), ("description", url)):
        if value:
            event.add(name, value)
    begins = start if isinstance(start, datetime) else config.start_of(start)
    for days in alarms:
        morning = config.start_of(at.date() - timedelta(days)) + _ALARM_HOUR
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", summary)
        alarm.add("trigger", min(morning, at - timedelta(hours=1)).replace(second=0) - begins)
        event.add_component(alarm)
    return event


def _span(at: datetime) -> tuple[date, date | None]:
    """A time at the end of the user's day takes that whole day; any other is a moment."""
    local = at.astimezone(config.zone())
    if local.time() >= _LAST_MINUTE:
        return local.date(), local.date() + timedelta(days=1)
    return at.astimezone(UTC).replace(second=0), None
