"""What is true this morning, and the first steps of a new user."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Query, Response
from pydantic import Field
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.alerts import digest, wording
from jobcrawl.domain.alerts.digest import Change, Entry
from jobcrawl.domain.alerts.today import own_at_hand, page_sections
from jobcrawl.services import applications
from jobcrawl.store import channels, database, sources, watches
from jobcrawl.store.reading import activity, backgrounds
from jobcrawl.store.reading.reports import Record
from jobcrawl.web.inputs import Lenient
from jobcrawl.web.pages.overview import overview
from jobcrawl.web.rendering import page

router = APIRouter()

_ROWS_OF_A_DAY, _ROWS_OF_SEVERAL_DAYS, _ROWS_OF_ONE_SECTION = 20, 5, 50


class _View(Lenient):
    days: Annotated[int, Field(ge=1, le=30)] = 1
    section: Literal["closing", "new", "back_in_view", "changed", "reopened", "gone"] | None = None
    on: date | None = None
    skip: Annotated[int, Field(ge=0)] = 0

    @property
    def rows(self) -> int:
        if self.section:
            return _ROWS_OF_ONE_SECTION
        return _ROWS_OF_A_DAY if self.days == 1 else _ROWS_OF_SEVERAL_DAYS


class _Line(NamedTuple):
    job: Record
    day: date
    changes: list[Change]
    ending: str | None


@dataclass(frozen=True)
class _Section:
    total: int
    days: dict[date, int]
    """How many jobs each day brought, the latest first."""
    shown: list[_Line]
    next_skip: int
    rest: int


@router.api_route("/", methods=["GET", "HEAD"])
def today(view: Annotated[_View, Query()]) -> Response:
    with database.reading() as db:
        standing = overview(db)
        now = config.now()
        present = digest.as_things_stand(db, now)
        if not (standing.sources or present.own):
            return _steps(db)
        news = digest.of_today(db, now, view.days, with_unsent=False)
        entries = page_sections(news, present)
        mine = _lines(db, [(now.date(), each) for each in own_at_hand(news, present)])
        idle = watches.load(db, watches.is_idle)
        return page(
            "today",
            overview=standing,
            mine=mine,
            mine_ids={line.job["job_id"] for line in mine},
            sections={
                name: _section(db, entries[name], view, is_dated=name != "closing")
                for name in ([view.section] if view.section else entries)
                if entries[name]
            },
            days=view.days,
            only=view.section,
            on=view.on,
            has_watches=bool(watches.load(db, ~watches.is_idle)),
            idle_watches=[wording.describe_idle_watch(each.name) for each in idle],
            has_channels=bool(channels.find(db)),
        )


@router.get("/start")
def start() -> Response:
    with database.reading() as db:
        return _steps(db)


def _steps(db: Connection) -> Response:
    return page(
        "start",
        sources=[source.name for source in sources.find(db)],
        watches=[watch.name for watch in watches.load(db)],
        channels=[channel.service for channel in channels.find(db)],
    )


def _section(db: Connection, entries: list[Entry], view: _View, *, is_dated: bool) -> _Section:
    job_ids = [entry.job_id or 0 for entry in entries]
    dates = activity.last_news_days(db, job_ids) if is_dated and view.days > 1 else {}
    dated = [(dates.get(entry.job_id or 0, config.today()), entry) for entry in entries]
    dated.sort(key=lambda each: each[0], reverse=True)
    chosen = [each for each in dated if view.on in (None, each[0])]
    end = view.skip + view.rows
    return _Section(
        total=len(entries),
        days=Counter(day for day, _entry in dated),
        shown=_lines(db, chosen[view.skip : end]),
        next_skip=end,
        rest=max(len(chosen) - end, 0),
    )


def _lines(db: Connection, dated: list[tuple[date, Entry]]) -> list[_Line]:
    records = applications.of_jobs(db, [entry.job_id or 0 for _day, entry in dated])
    jobs = {job["job_id"]: job for job in backgrounds.attached(db, list(records.values()))}
    return [_Line(jobs[each.job_id or 0], day, each.changes, each.ending) for day, each in dated]
