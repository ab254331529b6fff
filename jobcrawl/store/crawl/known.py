"""What a crawl is told of a source's stored postings."""

from datetime import datetime

from sqlalchemy import Connection, all_, select

from jobcrawl.domain.crawl.asking import Doubted
from jobcrawl.domain.crawl.details import KnownPosting
from jobcrawl.domain.marks.marks import PURSUED
from jobcrawl.domain.postings.posting import ClosedReason
from jobcrawl.domain.sources.runs import RunState
from jobcrawl.store import marks
from jobcrawl.store.postings import is_open, load
from jobcrawl.store.tables.postings import postings, staged_listings, staged_postings
from jobcrawl.store.tables.runs import runs

_is_followed = marks.in_stage(*PURSUED)


def stored(db: Connection, source_id: int) -> dict[str, KnownPosting]:
    """What a crawl may take as stored. A posting that had gone is read again in full."""
    not_yet_integrated = (
        select(staged_postings.c.source_job_id)
        .join(runs, runs.c.id == staged_postings.c.run_id)
        .where(runs.c.source_id == source_id, runs.c.state == RunState.STAGED)
    )
    in_flux = set(db.scalars(not_yet_integrated))
    derived = {"is_open": is_open, "is_followed": _is_followed}
    columns = (derived[n] if n in derived else postings.c[n] for n in KnownPosting._fields)
    rows = db.execute(
        select(postings.c.source_job_id, *columns).where(
            postings.c.source_id == source_id,
            postings.c.closed_reason.is_distinct_from(ClosedReason.NOT_FOUND_TWICE),
        )
    )
    return {row[0]: KnownPosting(*row[1:]) for row in rows if row[0] not in in_flux}


def doubted(db: Connection, source_id: int, now: datetime) -> list[Doubted]:
    """Those with a miss, which may still lie in a run that waits to be integrated."""
    staged_miss = (
        select(runs.c.id)
        .join(staged_listings)
        .where(
            runs.c.source_id == source_id,
            runs.c.state == RunState.STAGED,
            postings.c.source_job_id != all_(staged_listings.c.seen_ids),
        )
    )
    is_missed = (postings.c.miss_count > 0) | staged_miss.exists()
    missed = load(db, postings.c.source_id == source_id, is_open, is_missed)
    return [
        Doubted(each.source_job_id, each.content.url or "")
        for each in missed
        if each.is_worth_asking_for(now)
    ]
