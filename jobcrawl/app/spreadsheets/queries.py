"""The postings that a spreadsheet's rows may be about."""

from collections.abc import Sequence

from sqlalchemy import Connection, or_, select

from jobcrawl.app.accounts import view
from jobcrawl.app.applications.service import IS_MARKED
from jobcrawl.app.spreadsheets.rules.matching import Candidate, Clues
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import postings, revisions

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
    found = {row.id: Candidate._make(row) for row in db.execute(_CANDIDATES.where(may_be_one))}
    by_hand = is_among(revisions.c.posting_id, [it.id for it in found.values() if it.manual])
    names = select(*revisions.c["posting_id", "company", "title", "url", "location"]).distinct()
    former = (
        found[posting_id]._replace(company=company, title=title, url=url, location=location)
        for posting_id, company, title, url, location in db.execute(names.where(by_hand))
    )
    return [*found.values(), *former]
