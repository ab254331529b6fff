"""What a crawl leaves for integrate."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection, Row, bindparam, insert, select, text

from jobcrawl.domain.crawl.liveness import Answers
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.domain.sources.runs import AttemptResult
from jobcrawl.store import bodies
from jobcrawl.store.bodies import Body
from jobcrawl.store.database import copy_rows, notify
from jobcrawl.store.postings import CONTENT_COLUMNS, content_of
from jobcrawl.store.tables.postings import staged_deadlines, staged_listings, staged_postings

_AS_GIVEN = ("source_job_id", *CONTENT_COLUMNS, "tags", "normalised_tags")
_as_given, _body_of = itemgetter(*_AS_GIVEN), itemgetter(*bodies.PARTS)
_LISTED = ("seen_ids", "unread_ids", "site_company", "rows_of_others")
_ANSWERED = ("confirmed_ids", "unanswered_ids", "unasked_ids")
CHANNEL = "jobcrawl_staged"

_LISTING = select(staged_listings).where(staged_listings.c.run_id == bindparam("run_id"))
_READINGS = select(*staged_postings.c[*CONTENT_COLUMNS, "source_job_id"]).where(
    staged_postings.c.run_id == bindparam("run_id")
)
_CLEAR = text("""
    WITH readings AS (DELETE FROM staged_postings WHERE run_id = :run_id)
    DELETE FROM staged_listings WHERE run_id = :run_id
""")


class Staged(NamedTuple):
    values: Sequence[object]
    body: Body | None

    @classmethod
    def of(cls, posting: Mapping[str, Any]) -> Self:
        body = None if None in (parts := _body_of(posting)) else Body.of(*parts)
        return cls((*_as_given(posting), body and body.key.decode()), body)


def stage(db: Connection, run_id: int, rows: Sequence[Staged]) -> None:
    """Of a body, only the key is staged."""
    if new := [row.body for row in rows if row.body]:
        bodies.save(db, new)
    staged = ((run_id, *row.values) for row in rows)
    copy_rows(db, staged_postings.name, ("run_id", *_AS_GIVEN, "body_key"), staged)


def save_listing(db: Connection, run_id: int, result: AttemptResult) -> None:
    values = {name: getattr(result, name) for name in _LISTED}
    values |= {name: list(getattr(result.answers, name)) for name in _ANSWERED}
    dates = result.publish_dates
    values |= {"dated_ids": list(dates), "dated_at": list(dates.values())}
    db.execute(insert(staged_listings), {"run_id": run_id, **values})
    notify(db, CHANNEL)


def save_deadlines(db: Connection, source_id: int, answers: Answers) -> None:
    if rows := [(source_id, *each) for each in answers.deadlines.items()]:
        copy_rows(db, staged_deadlines.name, ("source_id", "source_job_id", "deadline_at"), rows)


def load_listing(db: Connection, run_id: int) -> Row[*tuple[Any, ...]]:
    return db.execute(_LISTING, {"run_id": run_id}).one()


def answers_in(listing: Row[*tuple[Any, ...]]) -> Answers:
    return Answers(
        confirmed_ids=set(listing.confirmed_ids),
        unanswered_ids=set(listing.unanswered_ids),
        unasked_ids=set(listing.unasked_ids),
    )


def load_readings(db: Connection, run_id: int) -> dict[str, PostingContent]:
    return {row[-1]: content_of(row) for row in db.execute(_READINGS, {"run_id": run_id})}


def clear(db: Connection, run_id: int) -> None:
    db.execute(_CLEAR, {"run_id": run_id})
