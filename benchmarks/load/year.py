"""Rewriting one day's postings as if they had come and gone over the year before it."""

from sqlalchemy import true

from benchmarks import stage
from jobcrawl.app.search.service import upkeep
from jobcrawl.store import database, postings

# Half of them close. One in ten was there at the first collection.
_SPREAD_POSTINGS = """
    UPDATE postings p SET
        baseline = age = 365,
        first_seen_at = last_seen_at - age * interval '1 day',
        published_at = last_seen_at - (age + p.id % 9) * interval '1 day',
        last_seen_at = last_seen_at - coalesce(gone, 0) * interval '1 day',
        closed_at = last_seen_at - (gone - 2) * interval '1 day',
        status = CASE WHEN gone IS NULL THEN 'open' ELSE 'closed' END,
        closed_reason = CASE WHEN gone IS NOT NULL THEN 'not_found_twice' END,
        requisition_id = 'R' || p.id / 2
    FROM (
        SELECT id, age, CASE WHEN id % 2 = 0 AND age > 2 THEN 2 + id * 31 % (age - 2) END AS gone
        FROM postings, least(id * 7919 % 405, 365) AS age
    ) past
    WHERE past.id = p.id
"""
_ADD_RUNS = """
    INSERT INTO runs (source_id, run_date, state, priority, not_before, attempts_left, seen, held)
    SELECT source_id, run_date - ago, CASE WHEN ago % 40 < 2 THEN 'failed' ELSE state END,
        priority, not_before - ago * interval '1 day', 0, seen, held
    FROM runs, generate_series(1, 365) AS ago
"""


def invent() -> None:
    stage.administer(_SPREAD_POSTINGS, _ADD_RUNS)
    with database.writing() as db:
        postings.note_changed(db, postings.Change.STATE, true())
        upkeep.refresh(db)
    stage.administer("VACUUM FULL postings, open_postings")
    stage.settle_database()
