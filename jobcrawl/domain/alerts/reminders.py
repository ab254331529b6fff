"""When the user is reminded of a saved job's deadline, and of a job's next date."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from jobcrawl.domain.alerts.storyline import Bookmark
from jobcrawl.domain.fields.deadline import Deadline
from jobcrawl.domain.marks.marks import Marks, Stage

DAYS_BEFORE_DEADLINE = (7, 3, 1, 0)
DAYS_BEFORE_NEXT_DATE = 1


class Reminder(NamedTuple):
    due_on: date
    days_before: int
    subject: str

    @property
    def day(self) -> date:
        return self.due_on - timedelta(self.days_before)

    def keys(self, job: Marks) -> set[str]:
        """What a channel remembers of it: under each of the job's ids, for a merge or a split."""
        return {f"{self.due_on}/{self.days_before}/{self.subject}/{c.job_id}" for c in job.changes}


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


def of_next_date(job: Marks, read: Bookmark, now: datetime) -> Reminder | None:
    """On the day itself, if it was missed or the date was set after the digest before it."""
    coming = job.next_date(now.date())
    if coming is None or coming.at < now:
        return None
    reminder = Reminder(coming.at.date(), DAYS_BEFORE_NEXT_DATE, f"{coming.at:%H%M}")
    is_unsaid = (
        read.has_ledger or reminder.day > read.read_at.date() or coming.set_at > read.read_at
    )
    is_late = reminder.day < now.date() and is_unsaid
    return reminder if reminder.day == now.date() or is_late else None


def still_needed(keys: Iterable[str], today: date) -> set[str]:
    return {key for key in keys if key >= today.isoformat()}
