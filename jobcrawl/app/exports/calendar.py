"""Deadlines and next dates as an iCalendar file. The user's own jobs come with alarms."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from urllib.parse import quote

from icalendar import Alarm, Calendar, Event
from sqlalchemy import Connection

from jobcrawl import __version__, config
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.accounts.rules import FeedIds
from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.rules.marks import (
    DAYS_BEFORE_DEADLINE,
    DAYS_BEFORE_NEXT_DATE,
    DROPPED,
    PURSUED,
    Stage,
)
from jobcrawl.app.i18n import _, speaking
from jobcrawl.domain.crawl.signatures import digest
from jobcrawl.domain.jobs.standing import deadline_of, live_if_any, may_be_open
from jobcrawl.domain.text import without_tracking
from jobcrawl.store import jobs, reports
from jobcrawl.store.database import Query

_LAST_MINUTE = time(23, 59)
_ALARM_HOUR = timedelta(hours=9)


def calendar(db: Connection, postings: Query, *, with_own: bool, name: str | None = None) -> str:
    """`with_own` adds the jobs that the user is pursuing, whether or not the query finds them."""
    ids, stamp, whole = accounts.feed_ids(db), config.now().astimezone(UTC), Calendar()
    whole.add("version", "2.0")
    whole.add("prodid", f"-//jobcrawl//{__version__}//EN")
    with speaking(accounts.language(db)):
        whole.add("x-wr-calname", ": ".join(filter(None, (_("Job deadlines"), name))))
        events = dict(_own_events(db, ids)) if with_own else {}
    wanted = postings.where(~applications.in_stage(postings.selected_columns.job_id, *DROPPED))
    for job in reports.stream(db, reports.deadlines_query(wanted)):
        events.setdefault(ids.deadline(job["job_id"]), _event(job, job["due_at"]))
    for uid, event in events.items():
        event.add("uid", uid)
        event.add("dtstamp", stamp)
        whole.add_component(event)
    return str(whole.to_ical(), "utf-8")


def version_of(text: str) -> str:
    """It differs when an entry does, whenever the calendar was written."""
    return digest([re.sub(r"\r\nDTSTAMP:\w+", "", text)])


def _own_events(db: Connection, ids: FeedIds) -> Iterator[tuple[str, Event]]:
    now, pursued = config.now(), applications.marks_in_stages(db, PURSUED)
    for job_id, copies in jobs.copies(db, pursued).items():
        job, content = pursued[job_id], live_if_any(copies)[0].posting.content
        shown = {name: getattr(content, name) for name in ("company", "title", "location", "url")}
        if (due := deadline_of(copies, now).at) and may_be_open(copies):
            alarms = DAYS_BEFORE_DEADLINE if job.stage == Stage.SAVED else ()
            yield ids.deadline(job_id), _event(shown, due, alarms)
        if coming := job.next_date(now.date()):
            about = f"[{coming.what or _('Next date')}] "
            event = _event(shown | {"location": None}, coming.at, [DAYS_BEFORE_NEXT_DATE], about)
            yield ids.next_date(job.lead_id), event


def _event(
    job: Mapping[str, Any], at: datetime, alarms: Iterable[int] = (), prefix: str = ""
) -> Event:
    event, (start, end) = Event(), _span(at)
    summary = prefix + ": ".join(filter(None, (job["company"], job["title"])))
    url = (link := without_tracking(job["url"])) and quote(link, safe=":/?#[]@!$&'()*+,;=%")
    values = {"summary": summary, "dtstart": start, "dtend": end, "transp": "TRANSPARENT"}
    for name, value in (
        values | {"location": job["location"], "url": url, "description": url}
    ).items():
        if value:
            event.add(name, value)
    begins = start if isinstance(start, datetime) else config.start_of(start)
    for days in alarms:
        morning = config.start_of(at.date() - timedelta(days)) + _ALARM_HOUR
        rings = min(morning, at - timedelta(hours=1)).replace(second=0)
        event.add_component(alarm := Alarm())
        alarm.add("action", "DISPLAY")
        alarm.add("description", summary)
        alarm.add("trigger", rings - begins)
    return event


def _span(at: datetime) -> tuple[date, date | None]:
    """A time at the end of the user's day takes that whole day; any other is a moment."""
    local = at.astimezone(config.zone())
    if local.time() >= _LAST_MINUTE:
        return local.date(), local.date() + timedelta(days=1)
    return at.astimezone(UTC).replace(second=0), None
