"""Today, and the first steps of a new user."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal, NamedTuple

from fastapi import Query, Response
from pydantic import Field
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app.accounts import view
from jobcrawl.app.applications import service as applications
from jobcrawl.app.digest.pages.settings import channels_context
from jobcrawl.app.digest.rules.digest import Change, Entry, own_at_hand, page_sections
from jobcrawl.app.digest.rules.sending import MOST_DAYS_SHOWN
from jobcrawl.app.digest.service import composing
from jobcrawl.app.digest.wording import positions_of
from jobcrawl.app.following.service import holds
from jobcrawl.app.following.service.employers import LISTS
from jobcrawl.app.following.service.status import overview
from jobcrawl.app.following.wording import describe_silence
from jobcrawl.app.search import wording
from jobcrawl.app.search.service import searching, watching
from jobcrawl.app.web import forms
from jobcrawl.app.web.inputs import Lenient
from jobcrawl.app.web.rendering import page
from jobcrawl.domain.sources.state import State
from jobcrawl.store.database import Record

_ROWS_OF_A_DAY, _ROWS_OF_SEVERAL_DAYS, _ROWS_OF_ONE_SECTION = 20, 5, 50

router = forms.router()


class _View(Lenient):
    days: Annotated[int, Field(ge=1, le=MOST_DAYS_SHOWN)] = 1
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
def today(asked: Annotated[_View, Query()]) -> Response:
    with view.reading() as db:
        standing = overview(db)
        now = config.now()
        present = composing.as_things_stand(db, now)
        if not (standing.sources or present.own):
            return _steps(db)
        news = composing.of_today(db, now, asked.days, with_unsent=False)
        entries = page_sections(news, present)
        mine = _lines(db, [(now.date(), each) for each in own_at_hand(news, present)])
        watches = watching.every(db)
        return page(
            "digest/today",
            overview=standing,
            silence=describe_silence(standing.sources),
            undecided=holds.awaiting_owner(db),
            redesigned=[each for each in news.trouble if each.kind is State.REPAIRED],
            mine=mine,
            mine_ids={line.job["job_id"] for line in mine},
            sections={
                name: _section(db, entries[name], asked, is_dated=name != "closing")
                for name in ([asked.section] if asked.section else entries)
                if entries[name]
            },
            days=asked.days,
            only=asked.section,
            on=asked.on,
            has_watches=any(not each.is_idle for each in watches),
            idle_watches=[
                wording.describe_idle_watch(each.name) for each in watches if each.is_idle
            ],
            **channels_context(db),
        )


@router.get("/start")
def start() -> Response:
    with view.reading() as db:
        return _steps(db)


def _steps(db: Connection) -> Response:
    return page(
        "digest/start",
        lists=LISTS,
        undecided=holds.awaiting_owner(db),
        sources=list(searching.source_names(db).values()),
        watches=[watch.name for watch in watching.every(db)],
        **channels_context(db),
    )


def _section(db: Connection, entries: list[Entry], asked: _View, *, is_dated: bool) -> _Section:
    job_ids = [entry.job_id or 0 for entry in entries]
    dates = composing.last_news_days(db, job_ids) if is_dated and asked.days > 1 else {}
    dated = [(dates.get(entry.job_id or 0, config.today()), entry) for entry in entries]
    dated.sort(key=lambda each: each[0], reverse=True)
    chosen = [each for each in dated if asked.on in (None, each[0])]
    end = asked.skip + asked.rows
    return _Section(
        total=len(entries),
        days=Counter(day for day, _entry in dated),
        shown=_lines(db, chosen[asked.skip : end]),
        next_skip=end,
        rest=max(len(chosen) - end, 0),
    )


def _lines(db: Connection, dated: list[tuple[date, Entry]]) -> list[_Line]:
    jobs = applications.of_jobs(db, [entry.job_id or 0 for _day, entry in dated])

    def line(day: date, entry: Entry) -> _Line:
        matched = {"matched": positions_of(entry), "matched_names": entry.positions}
        return _Line(jobs[entry.job_id or 0] | matched, day, entry.changes, entry.ending)

    return [line(*each) for each in dated]


@router.get("/more")
def more() -> Response:
    return page("more")
