"""Insights, the page of each company, and the jobs behind each figure."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response
from pydantic import Field
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app.accounts import view
from jobcrawl.app.i18n import _, pgettext
from jobcrawl.app.insights import rules, service
from jobcrawl.app.insights.rules import JobSpan, Period
from jobcrawl.app.search import wording
from jobcrawl.app.search.forms import PostingFilters
from jobcrawl.app.search.rules.criteria import Search
from jobcrawl.app.search.rules.filters import ROLE
from jobcrawl.app.search.service import searching
from jobcrawl.app.web import current, rendering
from jobcrawl.app.web.inputs import LARGEST_ID, Lenient, Name, Term, Terms
from jobcrawl.store.database import Record

router = APIRouter(prefix="/insights")

_SPANS = (7, 30, 90)
_ROWS, _MOVERS, _NEWEST, _PAIRS = 50, 8, 10, 15

_Days = Annotated[int, Field(ge=0, le=3650)]
_Skip = Annotated[int, Field(ge=0, le=LARGEST_ID)]


class _Overview(Lenient):
    days: Annotated[int, Field(ge=1, le=366)] = 30
    skip: _Skip = 0


class _Counted(PostingFilters):
    """The jobs of a search that one figure counts."""

    of_role: Terms = []
    of_skill: Terms = []
    skip: _Skip = 0


class _Paid(_Counted):
    currency: Term | None = None
    period: Term | None = None


class _Figure(Lenient):
    company: Name = ""
    figure: Literal["open", "opened", "closed"] = "open"
    since: date | None = None
    until: date | None = None
    week: date | None = None
    """Its first day. With `since` in its place, unread days would be spread otherwise."""
    hiring: bool = False
    role: Term | None = None
    least: _Days = 0
    most: _Days | None = None
    skip: _Skip = 0


@router.get("")
def compare_companies(asked: Annotated[_Overview, Query()]) -> Response:
    with view.reading() as db:
        period = service.period_since(db, config.today() - timedelta(asked.days - 1))
        records = service.company_records(db, period.first, with_requisitions=False)
    by_change = sorted(records, key=lambda each: -_growth(each))
    end = asked.skip + _ROWS
    return _page(
        "companies",
        companies=records[asked.skip : end],
        total=len(records),
        next_skip=records[end:] and end,
        growing=[each for each in by_change[:_MOVERS] if _growth(each) > 0],
        shrinking=[each for each in by_change[::-1][:_MOVERS] if _growth(each) < 0],
        period=period,
        days=asked.days,
        spans=_SPANS,
    )


def _growth(company: Record) -> int:
    return int(company["hiring_opened"] - company["hiring_closed"])


@router.get("/company")
def show_company(name: Annotated[Name, Query()] = "") -> Response:
    with view.reading() as db:
        company = service.company_named(db, name)
        still_open, moves = company.open_now(), rules.turnover(company.jobs, company.period)
        return _page(
            "company",
            record=company.record(),
            weeks=company.weeks(),
            lives={band: len(moves.lived(*band)) for band in rules.LIFE_BANDS},
            roles=Counter(role for span in still_open for role in span.topics or ()).most_common(),
            jobs=searching.explained(db, Search(), _newest_first(still_open)[:_NEWEST]),
            applications=searching.explained(db, Search(), service.applied_to(db, company)),
        )


@router.get("/jobs")
def list_jobs_behind(wanted: Annotated[_Figure, Query()]) -> Response:
    with view.reading() as db:
        company = service.company_named(db, wanted.company, wanted.since)
        period = Period(wanted.week or company.period.first, wanted.until or company.period.last)
        moves = rules.turnover(company.jobs, period)
        moves = moves.of_hiring() if wanted.hiring else moves
        if wanted.figure == "opened":
            title, found = pgettext("figure", "Opened"), moves.opened
        elif wanted.figure == "closed":
            title, found = pgettext("figure", "Closed"), moves.lived(wanted.least, wanted.most)
        else:
            title, period = pgettext("figure", "Open"), Period(period.last, period.last)
            found = rules.open_on(company.jobs, period.last) if wanted.until else company.open_now()
        found = [span for span in found if not wanted.role or wanted.role in (span.topics or ())]
        origin = (_company_link(company.name), company.name or _("Not stated"))
        return _jobs(db, _newest_first(found), wanted.skip, title, origin, period)


@router.get("/roles")
def show_roles(wanted: Annotated[PostingFilters, Query()]) -> Response:
    with view.reading() as db:
        asked = service.asked_for(db, wanted.search(db), "role")
        return _demand_page("roles", wanted, asked, pay=service.pay(db, asked)[:_ROWS])


@router.get("/skills")
def show_skills(wanted: Annotated[PostingFilters, Query()]) -> Response:
    with view.reading() as db:
        asked = service.asked_for(db, wanted.search(db), "skill")
        pairs = service.pairs(asked).most_common(_PAIRS)
    skills = list(asked.counts.items())[:_ROWS]
    return _demand_page("skills", wanted, asked, skills=skills, pairs=pairs)


@router.get("/counted")
def list_counted_jobs(wanted: Annotated[_Counted, Query()]) -> Response:
    with view.reading() as db:
        found = service.counted_under(db, wanted.search(db), wanted.of_role, wanted.of_skill)
        names = wording.choices(ROLE)
        title = " + ".join([*(names.get(each, each) for each in wanted.of_role), *wanted.of_skill])
        origin = _origin("/insights/skills" if wanted.of_skill else "/insights/roles", wanted)
        return _jobs(db, found, wanted.skip, title or _("Jobs"), origin)


@router.get("/paid")
def list_paid_jobs(wanted: Annotated[_Paid, Query()]) -> Response:
    with view.reading() as db:
        found = service.paid_in(
            db, wanted.search(db), wanted.of_role, wanted.currency, wanted.period
        )
        origin = _origin("/insights/roles", wanted)
        return _jobs(db, found, wanted.skip, _("Pay, where it is stated"), origin)


def _origin(path: str, wanted: _Counted) -> tuple[str, str]:
    """The way back to the figures of the same search."""
    search = PostingFilters.model_validate(wanted.given())
    return search.link(path), _("Insights")


def _newest_first(spans: Sequence[JobSpan]) -> list[int]:
    return [span.posting_id for span in sorted(spans, key=lambda s: s.since, reverse=True)]


def _jobs(
    db: Connection,
    posting_ids: Sequence[int],
    skip: int,
    title: str,
    origin: tuple[str, str],
    period: Period | None = None,
) -> Response:
    further = current.request().url.include_query_params(skip=skip + _ROWS)
    return _page(
        "jobs",
        jobs=searching.explained(db, Search(), posting_ids[skip : skip + _ROWS]),
        total=len(posting_ids),
        further=posting_ids[skip + _ROWS :] and f"?{further.query}",
        title=title,
        origin=origin,
        period=period,
    )


def _demand_page(
    name: str, wanted: PostingFilters, asked: service.Demand, **values: object
) -> Response:
    reading = wording.read_as(wanted.criteria())
    return _page(name, wanted=wanted, asked=asked, reading=reading, **values)


def _company_link(name: str) -> str:
    return f"/insights/company?{urlencode({'name': name})}"


def _jobs_link(company: str, figure: str, **narrowed: object) -> str:
    given = {name: value for name, value in narrowed.items() if value is not None}
    return f"/insights/jobs?{urlencode({'company': company, 'figure': figure, **given})}"


def _page(name: str, /, **values: Any) -> Response:
    return rendering.page(
        f"insights/{name}",
        company_link=_company_link,
        jobs_link=_jobs_link,
        role_names=wording.choices(ROLE),
        few=rules.FEW,
        **values,
    )
