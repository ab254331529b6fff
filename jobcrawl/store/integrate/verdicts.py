"""The pairs of postings that the user has linked or parted."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, insert, select

from jobcrawl.domain.jobs.linking import Verdict
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.links import link_verdicts as table


def about(db: Connection, posting_ids: Collection[int]) -> list[Verdict]:
    """Newest first."""
    query = select(*table.c[*Verdict._fields]).where(
        is_among(table.c.one_id, posting_ids) | is_among(table.c.other_id, posting_ids)
    )
    return [Verdict(*row) for row in db.execute(query.order_by(table.c.id.desc()))]


def record(db: Connection, one_id: int, other_id: int, *, same_job: bool) -> None:
    one_id, other_id = sorted((one_id, other_id))
    db.execute(delete(table).where(table.c.one_id == one_id, table.c.other_id == other_id))
    db.execute(insert(table).values(one_id=one_id, other_id=other_id, same_job=same_job))


def forget_partings(db: Connection, ones: Collection[int], others: Collection[int]) -> None:
    for first, second in ((ones, others), (others, ones)):
        between = is_among(table.c.one_id, first) & is_among(table.c.other_id, second)
        db.execute(delete(table).where(between, ~table.c.same_job))
