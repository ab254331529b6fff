"""A job's marks are a list of changes. Its stage and its next date are what the list leads to.

Each change belongs to one of the job's ids (see jobs/identity.py), and goes where that id goes.
So when two marked jobs merge nothing is rewritten, and when they part each has its own again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

DAYS_BEFORE_DEADLINE = (7, 3, 1, 0)
DAYS_BEFORE_NEXT_DATE = 1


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


@dataclass(frozen=True, kw_only=True)
class MarkChange:
    job_id: int
    step: int = 0
    """Shared by the changes that one act of the user's made, which are undone together."""
    at: datetime
    kind: str
    stage: str | None = None
    text: str | None = None
    """A note, or what the next date is for."""
    next_at: datetime | None = None
    next_day_only: bool = False


class NextDate(NamedTuple):
    at: datetime
    day_only: bool
    what: str | None
    set_at: datetime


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

    def history(self, kind: Kind) -> list[MarkChange]:
        return list({each.step: each for each in self.changes if each.kind == kind}.values())

    def applied_at(self) -> datetime | None:
        """None also where that was taken back."""
        applied = (each.at for each in self.changes if each.stage in APPLICATIONS)
        return next(applied, None) if self.stage in APPLICATIONS else None

    def next_date(self, today: date) -> NextDate | None:
        """The first that is still to come; failing that, the last that has been."""
        dates = [
            NextDate(each.next_at, each.next_day_only, each.text, each.at)
            for each in self._latest(Kind.NEXT)
            if each.next_at
        ]
        dates.sort(key=lambda each: each.at)
        return next(
            (each for each in dates if each.at.date() >= today), dates[-1] if dates else None
        )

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

    def noting(self, text: str, now: datetime) -> list[MarkChange]:
        if self.changes and (self.changes[-1].kind, self.changes[-1].text) == (Kind.NOTE, text):
            return []
        return [MarkChange(job_id=self.lead_id, at=now, kind=Kind.NOTE, text=text)]

    def scheduling(
        self, at: datetime | None, day_only: bool, what: str | None, now: datetime
    ) -> list[MarkChange]:
        """A job with a next date is saved too if it has no stage, or nothing would remind of it."""
        standing = [each for each in self._latest(Kind.NEXT) if each.next_at]
        if {(each.next_at, each.text) for each in standing} == ({(at, what)} if at else set()):
            return []
        saving = self.moving_to(Stage.SAVED, now) if at and self.stage is None else []
        return saving + [
            MarkChange(
                job_id=job_id, at=now, kind=Kind.NEXT, text=what, next_at=at, next_day_only=day_only
            )
            for job_id in sorted({self.lead_id, *(each.job_id for each in standing)})
        ]

    @property
    def _deciding(self) -> MarkChange | None:
        return min(self._latest(Kind.STAGE), key=lambda each: _rank(each.stage), default=None)

    def _latest(self, kind: Kind) -> list[MarkChange]:
        return list({each.job_id: each for each in self.changes if each.kind == kind}.values())


def _rank(stage: str | None) -> int:
    return PRECEDENCE.index(Stage(stage)) if stage else len(PRECEDENCE)
