"""Deadlines and the user's dates as an iCalendar file. The user's own jobs come with alarms."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
    PURSUED,
    Stage,
)
from jobcrawl.app.exports import queries
from jobcrawl.app.i18n import _, speaking
from jobcrawl.app.web import links
from jobcrawl.domain.crawl.signatures import digest
from jobcrawl.domain.jobs.standing import deadline_of, live_if_any, may_be_open
from jobcrawl.domain.text import without_tracking
from jobcrawl.store import jobs, reports
from jobcrawl.store.database import Query

_LAST_MINUTE = time(23, 59)
_ALARM_HOUR = timedelta(hours=9)


def calendar(
    db: Connection,
    postings: Query | None,
    *,
    with_own: bool,
    watch: str | None = None,
    served_at: str = "",
) -> str:
    """`with_own` adds the jobs that the user is pursuing, whether or not the query finds them."""
    ids, stamp, whole = accounts.feed_ids(db), config.now().astimezone(UTC), Calendar()
    whole.add("version", "2.0")
    whole.add("prodid", f"-//jobcrawl//{__version__}//EN")
    with speaking(accounts.language(db)):
        name = _("Your jobs") if postings is None else _("Job deadlines")
        whole.add("x-wr-calname", ": ".join(filter(None, (name, watch))))
        events = dict(_own_events(db, ids, served_at)) if with_own else {}
    for job in () if postings is None else reports.stream(db, queries.deadlines(postings)):
        urls = _links(job["job_id"], job["url"], not job["is_live"], served_at)
        # A watch's may be read by a friend, who cannot sign in.
        event = _event(job, urls[::-1] if watch else urls, job["due_at"])
        events.setdefault(ids.deadline(job["job_id"]), event)
    for uid, event in events.items():
        event.add("uid", uid)
        event.add("dtstamp", stamp)
        whole.add_component(event)
    return str(whole.to_ical(), "utf-8")


def version_of(text: str) -> str:
    """It differs when an entry does, whenever the calendar was written."""
    return digest([re.sub(r"\r\nDTSTAMP:\w+", "", text)])


def _links(job_id: int, url: str | None, is_gone: bool, served_at: str) -> list[str]:
    """The job's page, and then its posting while that is up."""
    both = (
        links.to_job(job_id, url, is_gone=is_gone, served_at=served_at),
        "" if is_gone else without_tracking(url),
    )
    return [quote(each, safe=":/?#[]@!$&'()*+,;=%") for each in dict.fromkeys(both) if each]


def _own_events(db: Connection, ids: FeedIds, served_at: str) -> Iterator[tuple[str, Event]]:
    now, pursued = config.now(), applications.marks_in_stages(db, PURSUED)
    for job_id, copies in jobs.copies(db, pursued).items():
        job, content = pursued[job_id], live_if_any(copies)[0].posting.content
        shown = {name: getattr(content, name) for name in ("company", "title", "location")}
        urls = _links(job_id, content.url, not may_be_open(copies), served_at)
        if (due := deadline_of(copies, now).at) and may_be_open(copies):
            alarms = DAYS_BEFORE_DEADLINE if job.stage == Stage.SAVED else ()
            yield ids.deadline(job_id), _event(shown, urls, due, alarms)
        for each in job.dates():
            about = f"[{each.what or _('Next date')}] "
            before = [DAYS_BEFORE_NEXT_DATE]
            end = each.ends_at if _takes_all_day(each.at) else each.end
            event = _event(shown | {"location": None}, urls, each.at, before, about, end)
            yield ids.date(each.id), event


def _event(
    job: Mapping[str, Any],
    urls: Sequence[str],
    at: datetime,
    alarms: Iterable[int] = (),
    prefix: str = "",
    ends_at: datetime | None = None,
) -> Event:
    event, (start, end) = Event(), _span(at, ends_at)
    summary = prefix + ": ".join(filter(None, (job["company"], job["title"])))
    url, description = next(iter(urls), None), "\n".join(urls)
    values = {"summary": summary, "dtstart": start, "dtend": end, "transp": "TRANSPARENT"}
    for name, value in (
        values | {"location": job["location"], "url": url, "description": description}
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


def _takes_all_day(at: datetime) -> bool:
    """A time at the end of the user's day does."""
    return at.astimezone(config.zone()).time() >= _LAST_MINUTE


def _span(at: datetime, ends_at: datetime | None) -> tuple[date, date | None]:
    if _takes_all_day(at):
        first, last = (each.astimezone(config.zone()).date() for each in (at, ends_at or at))
        return first, last + timedelta(days=1)
    return at.astimezone(UTC).replace(second=0), ends_at and ends_at.astimezone(UTC)
