"""What a crawl leaves for integrate."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select

from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.domain.sources.runs import AttemptResult
from jobcrawl.store.database import copy_rows, notify
from jobcrawl.store.postings import CONTENT_COLUMNS
from jobcrawl.store.tables.postings import staged_listings, staged_postings

STAGED_COLUMNS = tuple(column.name for column in staged_postings.c if column.name != "run_id")
_LISTED = ("seen_ids", "confirmed_ids", "unread_ids", "site_company", "rows_of_others")
CHANNEL = "jobcrawl_staged"


def stage(db: Connection, run_id: int, rows: Iterable[Sequence[object]]) -> None:
    """Each row holds the values of STAGED_COLUMNS."""
    columns = ("run_id", *STAGED_COLUMNS)
    copy_rows(db, staged_postings.name, columns, ((run_id, *row) for row in rows))


def save_listing(db: Connection, run_id: int, result: AttemptResult) -> None:
    values = {name: getattr(result, name) for name in _LISTED}
    dates = result.publish_dates
    values |= {"dated_ids": list(dates), "dated_at": list(dates.values())}
    db.execute(insert(staged_listings), {"run_id": run_id, **values})
    notify(db, CHANNEL)


def load_listing(db: Connection, run_id: int) -> Row[*tuple[Any, ...]]:
    return db.execute(select(staged_listings).where(staged_listings.c.run_id == run_id)).one()


def load_readings(db: Connection, run_id: int) -> dict[str, PostingContent]:
    columns = staged_postings.c["source_job_id", *CONTENT_COLUMNS]
    rows = db.execute(select(*columns).where(staged_postings.c.run_id == run_id))
    return {
        source_job_id: PostingContent(**dict(zip(CONTENT_COLUMNS, values, strict=True)))
        for source_job_id, *values in rows
    }


def clear(db: Connection, run_id: int) -> None:
    for table in (staged_postings, staged_listings):
        db.execute(delete(table).where(table.c.run_id == run_id))
