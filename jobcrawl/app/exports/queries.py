"""What an export adds to the listings."""

from sqlalchemy import Text, column, table

from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.rules.marks import DROPPED
from jobcrawl.store import bodies, reports
from jobcrawl.store.database import Query
from jobcrawl.store.postings import due_at, is_live
from jobcrawl.store.tables.postings import events, postings

_COMPARED = ("title", "location", "career", "employment_type", "pay_min", "pay_max", "deadline_at")
_report = table(
    "report_events",
    column("event_id"),
    column("job_id", postings.c.job_id.type),
    column("company", Text),
    column("title", Text),
    *(
        column(f"{side}_{name}", postings.c[name].type)
        for name in _COMPARED
        for side in ("old", "new")
    ),
)


def with_bodies(of_postings: Query) -> Query:
    return of_postings.add_columns(bodies.part_for(postings.c.body_key))


def dated(of_postings: Query) -> Query:
    return of_postings.where(due_at.is_not(None))


def deadlines(of_postings: Query) -> Query:
    """Of the jobs that the user has not given up."""
    wanted = of_postings.where(
        ~applications.in_stage(of_postings.selected_columns.job_id, *DROPPED)
    )
    return reports.deadlines_query(wanted).add_columns(is_live.label("is_live"))


def with_values(of_events: Query) -> Query:
    """Each event with its job, and the posting's values before and after it."""
    _, *added = _report.c
    return of_events.add_columns(*added).join_from(
        events, _report, _report.c.event_id == events.c.id
    )
