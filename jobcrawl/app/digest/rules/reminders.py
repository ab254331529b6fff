"""What a reader is told and reminded of about the jobs that they are pursuing."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

from jobcrawl.app.applications.rules.marks import (
    DAYS_BEFORE_DEADLINE,
    DAYS_BEFORE_NEXT_DATE,
    DAYS_UNANSWERED,
    JobDate,
    Marks,
    Stage,
)
from jobcrawl.app.digest.rules.digest import OWN, News
from jobcrawl.app.digest.rules.history import Belief, Bookmark, PostingHistory, Told
from jobcrawl.app.digest.rules.news import Report, belief_of, deadline_for, entry_of, report_on
from jobcrawl.domain.facts.deadline import Deadline
from jobcrawl.domain.jobs.standing import CLOSING_DAYS, endings, may_be_open

# A silence that is entered later than this is old news.
_DAYS_TO_TELL_OF_SILENCE = 7


class Reminder(NamedTuple):
    due_on: date
    days_before: int
    subject: str

    @property
    def day(self) -> date:
        return self.due_on - timedelta(self.days_before)

    def keys(self, ids: Iterable[int | None]) -> set[str]:
        """What a channel remembers of it: under each of its ids, for a merge or a split."""
        return {f"{self.due_on}/{self.days_before}/{self.subject}/{each}" for each in ids}


def of_deadline(job: Marks, deadline: Deadline, read: Bookmark, now: datetime) -> Reminder | None:
    """One whose morning was missed comes late, until the next has its turn."""
    if job.stage != Stage.SAVED or deadline.at is None or deadline.has_passed(now):
        return None
    days_left = (deadline.at.date() - now.date()).days
    if not (reached := [days for days in DAYS_BEFORE_DEADLINE if days >= days_left]):
        return None
    reminder = Reminder(deadline.at.date(), min(reached), "deadline")
    was_missed = reminder.day > max(read.read_at, job.stage_at or now).date()
    return reminder if reminder.day == now.date() or was_missed else None


def of_date(coming: JobDate, set_at: datetime, read: Bookmark, now: datetime) -> Reminder | None:
    """On the day itself, if it was missed or the date was set after the digest before it."""
    if coming.at < now:
        return None
    reminder = Reminder(coming.at.date(), DAYS_BEFORE_NEXT_DATE, f"{coming.at:%H%M}")
    return reminder if _is_due(reminder.day, set_at, read, now) else None


def of_silence(job: Marks, read: Bookmark, now: datetime) -> Reminder | None:
    if (days := job.days_unanswered(now)) is None:
        return None
    day = now.date() - timedelta(days - DAYS_UNANSWERED)
    last_day = day + timedelta(_DAYS_TO_TELL_OF_SILENCE)
    set_at = max(each.at for each in job.changes if each.stage or each.applied_at)
    # A reader who was not away has had their turn, or began when the silence was old already.
    is_old = now.date() > last_day and not _was_away(day, set_at, read)
    if set_at.date() > last_day or is_old or not _is_due(day, set_at, read, now):
        return None
    return _silences(job)[-1]


def _silences(job: Marks) -> list[Reminder]:
    """After the application, and after each date that was known before its own silence.

    They never expire, so correcting the day of the application does not bring one back.
    """
    days = [
        f"-{each.at.date()}"
        for each in job.dates()
        if job.settings_of(each)[0].at < each.at + timedelta(DAYS_UNANSWERED)
    ]
    return [Reminder(date.max, 0, f"unanswered{day}") for day in ("", *days)]


def _is_due(day: date, set_at: datetime, read: Bookmark, now: datetime) -> bool:
    is_unsaid = read.has_ledger or _was_away(day, set_at, read)
    return day == now.date() or (day < now.date() and is_unsaid)


def _was_away(day: date, set_at: datetime, read: Bookmark) -> bool:
    return day > read.read_at.date() or set_at > read.read_at


def still_needed(keys: Iterable[str], today: date) -> set[str]:
    return {key for key in keys if key >= today.isoformat()}


def report_on_own(
    copies: Sequence[PostingHistory], job: Marks, reminded: Set[str], now: datetime
) -> tuple[Report, set[str]]:
    """One entry for all that there is to say, and the keys of the reminders in it."""
    news = _news(copies, job.changes[0].at, now)
    entry = news.entry if news.entry and news.entry.news else None
    read, job_ids, keys = copies[0].bookmark, {each.job_id for each in job.changes}, set[str]()

    def unless_told(reminder: Reminder | None, ids: Iterable[int | None]) -> Reminder | None:
        if reminder is None or not (own := reminder.keys(ids)).isdisjoint(reminded):
            return None
        keys.update(own)
        return reminder

    closes = unless_told(_deadline_reminder(copies, job, now), job_ids)
    is_unanswered = unless_told(of_silence(job, read, now), job_ids)
    if is_unanswered:  # Or removing its last date would bring the silence before that one.
        keys.update(*(each.keys(job_ids) for each in _silences(job)))
    coming = []
    for each in job.dates():
        settings = job.settings_of(each)
        if unless_told(of_date(each, settings[-1].at, read, now), [s.date_id for s in settings]):
            coming.append(each)
    if not (entry or keys):
        watched = report_on(copies, now).entry
        if watched and watched.news is News.NEW:
            return Report(news.told, News.NEW, replace(watched, stage=job.stage)), set()
        return Report(news.told), set()

    entry = replace(entry or entry_of(copies), stage=job.stage).with_dates(*coming)
    if closes:
        entry = replace(entry, days_left=(closes.due_on - now.date()).days)
    if is_unanswered:
        entry = replace(entry, days_unanswered=job.days_unanswered(now))
    return Report(news.told, OWN, entry), keys


def _news(copies: Sequence[PostingHistory], marked_at: datetime, now: datetime) -> Report:
    """The user saw the job when they marked it, whether or not a digest had brought it up."""
    known = [
        replace(copy, is_wanted=True, matched_late=False, marked_on=marked_at.date())
        for copy in copies
    ]
    ends = [copy.shown_open_until() for copy in endings(copies)]
    if ends and max(ends) < marked_at and not any(copy.is_live() for copy in copies):
        return Report(Told(Belief.GONE))
    return report_on(known, now, Belief.OPEN if belief_of(known) is Belief.UNHEARD else None)


def _deadline_reminder(
    copies: Sequence[PostingHistory], job: Marks, now: datetime
) -> Reminder | None:
    reminder = of_deadline(job, deadline_for(copies), copies[0].bookmark, now)
    if reminder is None or not may_be_open(copies):
        return None
    # Saved on the strength of that morning's notice.
    is_repeat = reminder.days_before == CLOSING_DAYS and any(
        copy.told and copy.told.warned_for == reminder.due_on for copy in copies
    )
    return None if is_repeat else reminder
