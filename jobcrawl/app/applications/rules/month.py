"""A month of the user's deadlines and dates."""

from calendar import SUNDAY, Calendar
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from jobcrawl.domain.postings.posting import ClosedReason


class Item(NamedTuple):
    at: datetime
    job: Mapping[str, Any]
    date: Mapping[str, Any] | None
    """None for the job's deadline."""


@dataclass(frozen=True)
class Month:
    first: date

    @property
    def previous(self) -> date:
        return (self.first - timedelta(1)).replace(day=1)

    @property
    def following(self) -> date:
        return (self.first + timedelta(31)).replace(day=1)

    def weeks(self) -> list[list[date]]:
        """From Sunday, as Korean calendars are, with the days of its neighbours that fill them."""
        return Calendar(SUNDAY).monthdatescalendar(self.first.year, self.first.month)

    def items_by_day(self, jobs: Iterable[Mapping[str, Any]]) -> dict[date, list[Item]]:
        items = []
        for job in jobs:
            items += [Item(each["at"], job, each) for each in job["dates"]]
            # One that was taken down early has no deadline any more.
            if job["deadline_at"] and job["closed_reason"] in (None, ClosedReason.DEADLINE_PASSED):
                items.append(Item(job["deadline_at"], job, None))
        items = [each for each in items if self.first <= each.at.date() < self.following]
        items.sort(key=lambda each: each.at)
        return {day: list(those) for day, those in groupby(items, lambda each: each.at.date())}
