"""Today."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, Literal, NamedTuple

from fastapi import Form, Query, Response
from pydantic import Field
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app.accounts import view
from jobcrawl.app.applications import service as applications
from jobcrawl.app.digest.pages import start
from jobcrawl.app.digest.pages.settings import channels_context
from jobcrawl.app.digest.rules.digest import Change, Digest, Entry, own_at_hand, page_sections
from jobcrawl.app.digest.rules.sending import MOST_DAYS_SHOWN
from jobcrawl.app.digest.rules.shortening import Counted
from jobcrawl.app.digest.service import composing, unseen
from jobcrawl.app.digest.wording import positions_of
from jobcrawl.app.fit import service as fit
from jobcrawl.app.following.service import holds
from jobcrawl.app.following.service.status import overview
from jobcrawl.app.following.wording import describe_silence
from jobcrawl.app.i18n import _
from jobcrawl.app.search import wording
from jobcrawl.app.search.service import watching
from jobcrawl.app.web import forms
from jobcrawl.app.web.inputs import Id, Lenient
from jobcrawl.app.web.rendering import page, redirect
from jobcrawl.domain.postings.posting import Status
from jobcrawl.domain.sources.state import State
from jobcrawl.store import database
from jobcrawl.store.database import Record

_ROWS_OF_A_DAY, _ROWS_OF_SEVERAL_DAYS, _ROWS_OF_ONE_SECTION = 20, 5, 50
_MINE, _UNSEEN = "mine", "unseen"
_Days = Annotated[int, Field(ge=1, le=MOST_DAYS_SHOWN)]
_UpTo = Annotated[Id, Form()]

router = forms.router()


class _View(Lenient):
    days: _Days = 1
    section: (
        Literal["closing", "new", "back_in_view", "changed", "reopened", "gone", "unseen"] | None
    ) = None
    digest: date | None = None
    """With a section: what that day's digest only counted of it."""
    on: date | None = None
    last: Annotated[int | None, Field(ge=1)] = None
    """Paging counts from the end, so that hiding jobs on one page skips none on the next."""

    @property
    def rows(self) -> int:
        if self.section:
            return _ROWS_OF_ONE_SECTION
        return _ROWS_OF_A_DAY if self.days == 1 else _ROWS_OF_SEVERAL_DAYS


class _Line(NamedTuple):
    job_id: int
    day: date
    changes: list[Change]
    ending: str | None
    matched: Record = {}
    """The positions that meet a watch, for its row."""
    counted_as: str | None = None


@dataclass(frozen=True)
class _Section:
    job_ids: list[int]
    days: dict[date, int]
    """How many jobs each day brought, the latest first."""
    shown: list[_Line]
    rest: int


@router.api_route("/", methods=["GET", "HEAD"])
def today(asked: Annotated[_View, Query()]) -> Response:
    with view.reading() as db:
        if asked.digest and asked.section:
            counted = unseen.of_digest(db, asked.digest, asked.section)
            return _page(db, asked, {asked.section: list(map(_counted_line, counted))})
        standing = overview(db)
        now = config.now()
        present = composing.as_things_stand(db, now)
        if not (standing.sources or present.own):
            return start.steps(db)
        news = composing.of_today(db, now, asked.days, with_unsent=False)
        watches = watching.every(db)
        return _page(
            db,
            asked,
            _lines(db, news, present, asked.days),
            overview=standing,
            silence=describe_silence(standing.sources),
            undecided=holds.awaiting_owner(db),
            redesigned=[each for each in news.trouble if each.kind is State.REPAIRED],
            has_watches=any(not each.is_idle for each in watches),
            idle_watches=[
                wording.describe_idle_watch(each.name) for each in watches if each.is_idle
            ],
            **channels_context(db),
        )


@router.post("/seen", status_code=204)
def note_seen(jobs: Annotated[list[Id], Form()], up_to: _UpTo) -> None:
    """seen.js tells of the rows that have been on the screen."""
    with database.connect() as db, db.begin():
        unseen.note_seen(db, jobs, up_to, config.today())


@router.post("/seen/all")
def dismiss(up_to: _UpTo, days: Annotated[_Days, Form()] = 1) -> Response:
    """Those under “Not seen yet”, and none that the page had in another section."""
    now = config.now()
    with view.reading() as db:
        news = composing.of_today(db, now, days, with_unsent=False)
        lines = _lines(db, news, composing.as_things_stand(db, now), days)[_UNSEEN]
    with database.connect() as db, db.begin():
        unseen.dismiss(db, [each.job_id for each in lines], up_to, now.date())
    return redirect(f"/?days={days}", _("Marked as seen."))


def _lines(db: Connection, news: Digest, present: Digest, days: int) -> dict[str, list[_Line]]:
    """By section. The user's own jobs are in no other, nor are those that wait to be seen."""

    def line(entry: Entry, *, is_dated: bool) -> _Line:
        day = entry.news_on if is_dated and entry.news_on else news.date
        matched = {"matched": positions_of(entry), "matched_names": entry.positions}
        return _Line(entry.job_id or 0, day, entry.changes, entry.ending, matched)

    lines = {_MINE: [line(each, is_dated=False) for each in own_at_hand(news, present)]}
    mine = {each.job_id for each in lines[_MINE]}
    for name, entries in page_sections(news, present).items():
        others = (each for each in entries if each.job_id not in mine)
        lines[name] = [line(each, is_dated=days > 1 and name != "closing") for each in others]
    shown = {each.job_id for those in lines.values() for each in those}
    waiting = (each for each in unseen.waiting(db, news.date) if each.job_id not in shown)
    return lines | {_UNSEEN: list(map(_counted_line, waiting))}


def _counted_line(job: Counted) -> _Line:
    return _Line(job.job_id, job.counted_on, job.changes, job.ending, counted_as=job.section)


def _page(db: Connection, asked: _View, lines: dict[str, list[_Line]], **values: Any) -> Response:
    mine = [] if asked.section else lines.pop(_MINE)
    names = [asked.section] if asked.section else lines
    sections = {name: _section(lines[name], asked) for name in names if lines[name]}
    shown = [*mine, *(line for each in sections.values() for line in each.shown)]
    jobs = applications.of_jobs(db, [line.job_id for line in shown])
    others = [jobs[each] for each in jobs.keys() - {line.job_id for line in mine}]
    still_open = [job for job in others if job["status"] == Status.OPEN]
    return page(
        "digest/today",
        mine=mine,
        sections=sections,
        jobs=jobs | {job["job_id"]: job for job in fit.explained(db, still_open)},
        last_unseen=unseen.last_id(db),
        days=asked.days,
        only=asked.section,
        digest=asked.section and asked.digest,
        on=asked.on,
        **values,
    )


def _section(lines: list[_Line], asked: _View) -> _Section:
    lines = sorted(lines, key=lambda line: line.day, reverse=True)
    chosen = [line for line in lines if asked.on in (None, line.day)]
    chosen = chosen[-asked.last :] if asked.last else chosen
    return _Section(
        job_ids=[line.job_id for line in lines],
        days=Counter(line.day for line in lines),
        shown=chosen[: asked.rows],
        rest=len(chosen[asked.rows :]),
    )


@router.get("/more")
def more() -> Response:
    return page("more")
