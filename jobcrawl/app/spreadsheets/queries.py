"""The postings that a spreadsheet's rows may be about."""

from collections.abc import Sequence

from sqlalchemy import Connection, or_, select

from jobcrawl.app.accounts import view
from jobcrawl.app.applications.service import IS_MARKED
from jobcrawl.app.spreadsheets.rules.matching import Candidate, Clues
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import postings

_CANDIDATES = select(*postings.c[*Candidate._fields[:-1]], IS_MARKED).order_by(postings.c.id)


@view.own
def candidates(db: Connection, clues: Sequence[Clues]) -> list[Candidate]:
    may_be_one = or_(
        postings.c.manual,
        is_among(postings.c.dedup_key, {key for each in clues for key in each.keys}),
        is_among(postings.c.stem_key, {key for each in clues for key in each.stems}),
        is_among(postings.c.url, {url for each in clues for url in each.urls()}),
        is_among(postings.c.source_job_id, {one for each in clues for one in each.ids}),
    )
    return [Candidate._make(row) for row in db.execute(_CANDIDATES.where(may_be_one))]


@view.own
def candidate(db: Connection, posting_id: int) -> Candidate:
    return Candidate._make(db.execute(_CANDIDATES.where(postings.c.id == posting_id)).one())
