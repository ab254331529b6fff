"""What to tell a reader about a job that they are pursuing, whatever their watches say."""

from collections.abc import Sequence, Set
from dataclasses import replace
from datetime import datetime

from jobcrawl.domain.alerts import reminders
from jobcrawl.domain.alerts.digest import CLOSING_DAYS, OWN, News
from jobcrawl.domain.alerts.news import Report, belief_of, deadline_of, entry_of, report_on
from jobcrawl.domain.alerts.reminders import Reminder
from jobcrawl.domain.alerts.storyline import Belief, Storyline, Told, endings
from jobcrawl.domain.marks.marks import Marks


def report_on_own(
    copies: Sequence[Storyline], job: Marks, reminded: Set[str], now: datetime
) -> tuple[Report, set[str]]:
    """One entry for all that there is to say, and the keys of the reminders in it."""
    news = _news(copies, job.changes[0].at, now)
    entry = news.entry if news.entry and news.entry.news else None
    closes, comes = (
        each if each and each.keys(job).isdisjoint(reminded) else None
        for each in (
            _deadline_reminder(copies, job, now),
            reminders.of_next_date(job, copies[0].bookmark, now),
        )
    )
    if not (entry or closes or comes):
        watched = report_on(copies, now).entry
        if watched and watched.news is News.NEW:
            return Report(news.told, News.NEW, replace(watched, stage=job.stage)), set()
        return Report(news.told), set()

    entry = replace(entry or entry_of(copies), stage=job.stage)
    if closes:
        entry = replace(entry, days_left=(closes.due_on - now.date()).days)
    if comes:
        entry = entry.with_next(job.next_date(now.date()))
    keys = {key for each in (closes, comes) if each for key in each.keys(job)}
    return Report(news.told, OWN, entry), keys


def _news(copies: Sequence[Storyline], marked_at: datetime, now: datetime) -> Report:
    """The user saw the job when they marked it, whether or not a digest had brought it up."""
    known = [
        replace(copy, is_wanted=True, matched_late=False, marked_on=marked_at.date())
        for copy in copies
    ]
    ends = [copy.ended_at for copy in endings(copies)]
    if ends and max(ends) < marked_at and not any(copy.is_live() for copy in copies):
        return Report(Told(Belief.GONE))
    return report_on(known, now, Belief.OPEN if belief_of(known) is Belief.UNHEARD else None)


def may_be_open(copies: Sequence[Storyline]) -> bool:
    """A job that jobcrawl has only lost sight of still has its deadline."""
    return any(copy.is_live() for copy in copies) or not endings(copies)


def _deadline_reminder(copies: Sequence[Storyline], job: Marks, now: datetime) -> Reminder | None:
    reminder = reminders.of_deadline(job, deadline_of(copies), copies[0].bookmark, now)
    if reminder is None or not may_be_open(copies):
        return None
    # Saved on the strength of that morning's notice.
    is_repeat = reminder.days_before == CLOSING_DAYS and any(
        copy.told and copy.told.warned_for == reminder.due_on for copy in copies
    )
    return None if is_repeat else reminder
