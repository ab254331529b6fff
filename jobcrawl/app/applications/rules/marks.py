"""A job's marks are a list of changes. Its stage and its dates are what the list leads to.

Each change belongs to one of the job's ids (see jobs/identity.py), and goes where that id goes.
So when two marked jobs merge nothing is rewritten, and when they part each has its own again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from functools import cached_property

DAYS_BEFORE_DEADLINE = (7, 3, 1, 0)
DAYS_BEFORE_NEXT_DATE = 1
DAYS_UNANSWERED = 14
EARLIEST_YEAR = 2000
LONGEST_NOTE = 10_000

_USUAL_LENGTH = timedelta(hours=1)


class Stage(StrEnum):
    SAVED = "saved"
    APPLIED = "applied"
    INTERVIEW = "interview"
    OFFER = "offer"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"
    HIDDEN = "hidden"


PURSUED = (Stage.SAVED, Stage.APPLIED, Stage.INTERVIEW, Stage.OFFER)
"""The user's own jobs, of which they hear whatever the watches say."""
DROPPED = (Stage.REJECTED, Stage.WITHDRAWN, Stage.HIDDEN)
"""Of these they hear nothing."""
APPLICATIONS = (Stage.APPLIED, Stage.INTERVIEW, Stage.OFFER, Stage.REJECTED, Stage.WITHDRAWN)
PRECEDENCE = (
    *(Stage.WITHDRAWN, Stage.OFFER, Stage.REJECTED, Stage.INTERVIEW),
    *(Stage.APPLIED, Stage.SAVED, Stage.HIDDEN),
)
"""When two marked jobs merge, the one that has come further gives the stage."""


class Kind(StrEnum):
    STAGE = "stage"
    NOTE = "note"
    NEXT = "next"
    """A date is added, moved or removed."""
    APPLIED = "applied"
    """The day of the application, if not that on which it was marked. With none, it is unknown."""
    RESUME = "resume"


@dataclass(frozen=True, kw_only=True)
class MarkChange:
    job_id: int
    step: int = 0
    """Shared by the changes that one act of the user's made, which are undone together."""
    at: datetime
    kind: str
    stage: str | None = None
    text: str | None = None
    """A note, what a date is for, or a résumé's name."""
    date_id: int | None = None
    next_at: datetime | None = None
    """None removes that date."""
    next_day_only: bool = False
    ends_at: datetime | None = None
    applied_at: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class JobDate:
    """A coding test, an interview, the day of the results. The field names are keys in JSON."""

    id: int = 0
    """It stays when the date is moved."""
    at: datetime
    """23:59 where it takes all day."""
    day_only: bool = False
    ends_at: datetime | None = None
    """Only where the user gave an end or a length."""
    what: str | None = None

    @property
    def end(self) -> datetime:
        usual = timedelta(minutes=1) if self.day_only else _USUAL_LENGTH
        return self.ends_at or self.at + usual

    def has_purpose_of(self, other: "JobDate") -> bool:
        mine, theirs = ("".join((it.what or "").casefold().split()) for it in (self, other))
        return bool(mine) and mine == theirs

    def moved_to(self, new: "JobDate") -> "JobDate":
        """It keeps its purpose and its length, unless `new` has its own."""
        end = self.ends_at if new.day_only == self.day_only else None
        as_long = end and new.at + (end - self.at)
        return replace(new, id=self.id, what=new.what or self.what, ends_at=new.ends_at or as_long)


@dataclass(frozen=True)
class Marks:
    job_id: int
    changes: Sequence[MarkChange] = ()
    """Oldest first."""

    @property
    def stage(self) -> str | None:
        return self._deciding.stage if self._deciding else None

    @property
    def stage_at(self) -> datetime | None:
        return self._deciding.at if self._deciding else None

    @property
    def lead_id(self) -> int:
        """The id under which new changes go."""
        deciding = self._deciding or next(iter(self.changes), None)
        return deciding.job_id if deciding else self.job_id

    def after(self, changes: Sequence[MarkChange]) -> "Marks":
        return Marks(self.job_id, [*self.changes, *changes])

    def history(self, kind: Kind) -> list[MarkChange]:
        return list({each.step: each for each in self.changes if each.kind == kind}.values())

    def applied_at(self) -> datetime | None:
        """None also where that was taken back, or an import did not tell the day."""
        if self.stage not in APPLICATIONS:
            return None
        marked = (each.at for each in self._standing if each.stage in APPLICATIONS)
        return self._given_day if self._latest(Kind.APPLIED) else next(marked)

    def days_applied(self) -> set[date]:
        """That of the application, and any that it had before."""
        given = (self.applied_at(), *(each.applied_at for each in self.changes))
        return {each.date() for each in given if each}

    @property
    def resume(self) -> str | None:
        return next((each.text for each in reversed(self.history(Kind.RESUME))), None)

    def dates(self) -> list[JobDate]:
        """In order of time. One that two merged jobs both had comes once."""
        distinct = {(each.at, each.what): each for each in map(_date_of, self._dated()[::-1])}
        return sorted(distinct.values(), key=lambda each: (each.at, each.id))

    def next_date(self, now: datetime) -> JobDate | None:
        """The first that is not over; failing that, the last that has been."""
        dates = self.dates()
        return next((each for each in dates if each.end > now), dates[-1] if dates else None)

    def settings_of(self, date: JobDate) -> list[MarkChange]:
        """The changes that set it as it is, under any id, even one that was removed since."""
        return [each for each in self.changes if (each.next_at, each.text) == (date.at, date.what)]

    def days_unanswered(self, now: datetime) -> int | None:
        """Since the application or its last date, once that is long enough to ask after it."""
        if self.stage != Stage.APPLIED or self.stage_at is None or not self.applied_at():
            return None
        # Not from when it was first marked so: that may have been a slip, and been taken back.
        since = max([self._given_day or self.stage_at, *(each.at for each in self.dates())])
        days = (now.date() - since.date()).days
        return days if days >= DAYS_UNANSWERED else None

    def moving_to(self, stage: Stage | None, now: datetime) -> list[MarkChange]:
        """Nothing if it is there already, so that a double tap is one change."""
        if stage == self.stage:
            return []
        in_the_way = {
            each.job_id for each in self._latest(Kind.STAGE) if _rank(each.stage) < _rank(stage)
        }
        return [
            MarkChange(job_id=job_id, at=now, kind=Kind.STAGE, stage=stage)
            for job_id in sorted({self.lead_id, *in_the_way})
        ]

    def is_set_back_unseen(self, stage: Stage | None, shown: str) -> bool:
        """By a tap on a page that was loaded before the application, and has `shown` that stage."""
        is_back = stage != self.stage and _rank(stage) >= _rank(Stage.APPLIED)
        return is_back and self.stage in APPLICATIONS and shown not in APPLICATIONS

    def noting(self, text: str, now: datetime) -> list[MarkChange]:
        if self.changes and (self.changes[-1].kind, self.changes[-1].text) == (Kind.NOTE, text):
            return []
        return [MarkChange(job_id=self.lead_id, at=now, kind=Kind.NOTE, text=text)]

    def applying(self, at: datetime | None, resume: str | None, now: datetime) -> list[MarkChange]:
        """None leaves either as it is. A job that has come further keeps its stage."""
        changes = [] if self.stage in APPLICATIONS else self.moving_to(Stage.APPLIED, now)
        marked = self.after(changes).applied_at()
        if at and not (marked and at.date() == marked.date()):
            changes += self.dating(at, now)
        if resume is not None and (resume or None) != self.resume:
            name = resume or None
            changes.append(MarkChange(job_id=self.lead_id, at=now, kind=Kind.RESUME, text=name))
        return changes

    def dating(self, at: datetime | None, now: datetime) -> list[MarkChange]:
        """Give the day of the application. None is one that nobody knows."""
        job_ids = {self.lead_id, *(each.job_id for each in self._latest(Kind.APPLIED))}
        return [
            MarkChange(job_id=job_id, at=now, kind=Kind.APPLIED, applied_at=at)
            for job_id in sorted(job_ids)
        ]

    def date_like(self, date: JobDate) -> JobDate | None:
        """The one that this only repeats, or gives a purpose or an end."""
        same_time = [each for each in self.dates() if each.at == date.at]
        alike = [each for each in same_time if each.what == date.what]
        alike += [each for each in same_time if not (each.what and date.what)]
        return next(iter(alike), None)

    def date_moved_by(self, date: JobDate, now: datetime) -> JobDate | None:
        """The coming one that has the same purpose."""
        coming = (each for each in self.dates() if each.end > now)
        return next((each for each in coming if each.has_purpose_of(date)), None)

    def scheduling(
        self, old: JobDate | None, new: JobDate | None, now: datetime
    ) -> list[MarkChange]:
        """Add, move or remove a date. A job with no stage is saved, or nothing would remind."""
        if old == new:
            return []
        standing = [each for each in self._dated() if old and each in self.settings_of(old)]
        owners = [(each.job_id, each.date_id) for each in standing]
        if new is None:
            return [MarkChange(job_id=job, at=now, kind=Kind.NEXT, date_id=n) for job, n in owners]
        saving = self.moving_to(Stage.SAVED, now) if self.stage is None else []
        return saving + [
            MarkChange(
                job_id=job_id,
                at=now,
                kind=Kind.NEXT,
                text=new.what,
                date_id=date_id,
                next_at=new.at,
                next_day_only=new.day_only,
                ends_at=new.ends_at,
            )
            for job_id, date_id in owners or [(self.lead_id, new.id)]
        ]

    @property
    def _given_day(self) -> datetime | None:
        given = (each.applied_at for each in self._latest(Kind.APPLIED))
        return min(filter(None, given), default=None)

    @property
    def _deciding(self) -> MarkChange | None:
        return min(self._latest(Kind.STAGE), key=lambda each: _rank(each.stage), default=None)

    def _latest(self, kind: Kind) -> list[MarkChange]:
        return list({each.job_id: each for each in self._standing if each.kind == kind}.values())

    @cached_property
    def _standing(self) -> list[MarkChange]:
        """To save or clear a job takes its application back, and that one's day with it."""
        restarts = {
            each.job_id: at
            for at, each in enumerate(self.changes)
            if each.kind == Kind.STAGE and each.stage in (Stage.SAVED, None)
        }
        return [each for at, each in enumerate(self.changes) if at >= restarts.get(each.job_id, 0)]

    def _dated(self) -> list[MarkChange]:
        """The latest change of each date that still stands."""
        latest = {each.date_id: each for each in self.changes if each.kind == Kind.NEXT}
        return [each for each in latest.values() if each.next_at]


def _date_of(change: MarkChange) -> JobDate:
    assert change.next_at
    return JobDate(
        id=change.date_id or 0,
        at=change.next_at,
        day_only=change.next_day_only,
        ends_at=change.ends_at,
        what=change.text,
    )


def _rank(stage: str | None) -> int:
    return PRECEDENCE.index(Stage(stage)) if stage else len(PRECEDENCE)
