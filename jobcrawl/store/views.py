"""The views for analysts, in views.sql. They stand aside while the tables under them change."""

from contextlib import suppress
from importlib.resources import files

from sqlalchemy import Connection
from sqlalchemy.exc import InternalError

_DROP = "DROP VIEW IF EXISTS report_daily_counts, report_events, report_jobs, report_postings"


def create(db: Connection) -> None:
    db.exec_driver_sql((files(__package__) / "views.sql").read_text("utf-8"))


def drop(db: Connection) -> None:
    """They stay where the user has built views on them, which would otherwise be lost."""
    with suppress(InternalError), db.begin_nested():
        db.exec_driver_sql(_DROP)
