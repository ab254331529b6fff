"""The figures."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from jobcrawl.app.accounts import view
from jobcrawl.app.insights import service
from jobcrawl.app.search.forms import PostingFilters
from jobcrawl.app.web.inputs import Cursor, Name, Page

router = APIRouter(prefix="/insights", tags=["insights"])


class Since(Cursor):
    since: Annotated[date | None, Field(description="Count from this day on.")] = None


class OfCompany(Since):
    company: Name


class InSearch(Since, PostingFilters):
    pass


@router.get("/companies")
def list_company_figures(wanted: Annotated[Since, Query()]) -> Page:
    """As `jobcrawl insights companies --json`."""
    with view.reading() as db:
        return wanted.of_fixed_list(service.company_records(db, wanted.since))


@router.get("/weeks")
def list_company_weeks(wanted: Annotated[OfCompany, Query()]) -> Page:
    """One company week by week, as its page draws it. By default, the last 52 weeks."""
    with view.reading() as db:
        weeks = service.company_named(db, wanted.company, wanted.since).weeks()
    return wanted.of_fixed_list(
        [
            {"first_day": first, "last_day": last, "open": still_open, "opened": opened}
            | {"closed": closed, "days_unread": unread}
            for (first, last), still_open, opened, closed, unread in weeks
        ]
    )


@router.get("/roles")
def list_role_figures(wanted: Annotated[InSearch, Query()]) -> Page:
    """As `jobcrawl insights roles --json`."""
    return _demand(wanted, "role")


@router.get("/skills")
def list_skill_figures(wanted: Annotated[InSearch, Query()]) -> Page:
    """As `jobcrawl insights skills --json`."""
    return _demand(wanted, "skill")


def _demand(wanted: InSearch, subject: service.Subject) -> Page:
    with view.reading() as db:
        return wanted.of_fixed_list(
            service.demand_records(db, wanted.search(db), subject, wanted.since)
        )
