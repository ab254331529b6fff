"""Applying the domain's decisions in bulk: one COPY, then one statement for each outcome."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from operator import attrgetter

from sqlalchemy import Connection, text

from jobcrawl.domain.postings.events import EventType
from jobcrawl.domain.postings.facts import LinkKeys
from jobcrawl.domain.postings.reconciliation import Decision
from jobcrawl.store.database import copy_rows
from jobcrawl.store.postings import CONTENT_COLUMNS, LIFE_COLUMNS, LINK_COLUMNS, new_ids

# Links are not among them: they are decided across sources, afterwards.
_LIFE = tuple(name for name in LIFE_COLUMNS if name not in LINK_COLUMNS)
_WRITTEN = (*_LIFE, *CONTENT_COLUMNS, *LinkKeys._fields)
_OUTCOME = ("is_new", "keeps_revision", "has_new_body", "has_new_tags", "event", "fields")
_REVISED = ("source_job_id", "status", "closed_reason", *CONTENT_COLUMNS)
_LINKED_BY = (
    *LinkKeys._fields,
    "requisition_id",
    "career_min",
    "career_max",
    "employment_types",
    "deadline_at",
    "company",
    "source_job_id",
    "status",
    "stale",
    "places",
    "access_restricted",
)


def _list(columns: Sequence[str], table: str = "") -> str:
    return ", ".join(f"{table}.{name}" if table else name for name in columns)


_CREATE = f"""
    CREATE TEMPORARY TABLE decided AS
    SELECT {_list(_WRITTEN)}, true AS is_new, true AS keeps_revision, true AS has_new_body,
        true AS has_new_tags, text '' AS event, ARRAY[text ''] AS fields
    FROM postings WITH NO DATA
"""
_INSERT_NEW = f"""
    WITH own_jobs AS (INSERT INTO jobs (id, holder_id) SELECT id, id FROM decided WHERE is_new)
    INSERT INTO postings (job_id, baseline, {_list(_WRITTEN)})
    SELECT id, :baseline, {_list(_WRITTEN)} FROM decided WHERE is_new
"""
_KEEP_REVISIONS_AND_EVENTS = f"""
    WITH kept AS (
        INSERT INTO revisions (posting_id, replaced_at, {_list(_REVISED)})
        SELECT p.id, :now, {_list(_REVISED, "p")}
        FROM decided d JOIN postings p USING (id) WHERE d.keeps_revision ORDER BY p.id
        RETURNING id, posting_id
    )
    INSERT INTO events (
        type, at, run_date, source_id, posting_id, source_job_id, baseline, fields, revision_id,
        reason
    )
    SELECT d.event, :now, :run_date, d.source_id, d.id, d.source_job_id, :baseline, d.fields,
        kept.id, CASE WHEN d.event = '{EventType.CLOSED}' THEN d.closed_reason END
    FROM decided d LEFT JOIN kept ON kept.posting_id = d.id
    WHERE d.event IS NOT NULL ORDER BY d.id
"""
_UPDATE_KNOWN = f"""
    UPDATE postings p
    SET ({_list(_WRITTEN)}) = ({_list(_WRITTEN, "d")}),
        link_pending = p.link_pending
            OR ({_list(_LINKED_BY, "p")}) IS DISTINCT FROM ({_list(_LINKED_BY, "d")})
    FROM decided d WHERE p.id = d.id AND NOT d.is_new
"""
_QUEUE_FOR_WATCHES = """
    INSERT INTO watch_queue SELECT id FROM decided WHERE EXISTS (SELECT FROM watches)
"""
_NOTE_NAMES = """
    INSERT INTO known_names (field, digest, name)
    SELECT field, md5(name), name
    FROM decided, LATERAL (VALUES ('company', company), ('location', location)) own (field, name)
    WHERE name <> '' GROUP BY field, name ON CONFLICT DO NOTHING
"""
_WRITE_BODIES = """
    INSERT INTO posting_bodies (posting_id, body, body_format, body_text)
    SELECT d.id, s.body, s.body_format, s.body_text
    FROM decided d JOIN staged_postings s USING (source_job_id)
    WHERE s.run_id = :run_id AND d.has_new_body
    ON CONFLICT (posting_id) DO UPDATE
    SET (body, body_format, body_text) = (excluded.body, excluded.body_format, excluded.body_text)
"""
_DROP_TAGS = """
    DELETE FROM posting_tags
    WHERE posting_id = ANY (ARRAY(SELECT id FROM decided WHERE has_new_tags AND NOT is_new))
"""
_WRITE_TAGS = """
    INSERT INTO posting_tags (posting_id, raw, normalised)
    SELECT d.id, tag.raw, tag.normalised
    FROM decided d JOIN staged_postings s USING (source_job_id),
        unnest(s.tags, s.normalised_tags) AS tag (raw, normalised)
    WHERE s.run_id = :run_id AND d.has_new_tags
"""


def apply(
    db: Connection,
    decisions: Sequence[Decision],
    *,
    run_date: date,
    now: datetime,
    run_id: int | None = None,
    baseline: bool = False,
) -> None:
    """Store the postings with their revisions and events; bodies and tags come from the run."""
    if not decisions:
        return
    new = [decision.posting for decision in decisions if decision.posting.id is None]
    for posting, posting_id in zip(new, new_ids(db, len(new)), strict=True):
        posting.id = posting.job_id = posting_id

    db.execute(text(_CREATE))
    copy_rows(db, "decided", (*_WRITTEN, *_OUTCOME), _rows(decisions))
    db.execute(text("ANALYZE decided (id, source_job_id)"))
    statements = [_INSERT_NEW, _KEEP_REVISIONS_AND_EVENTS, _UPDATE_KNOWN]
    statements += [_QUEUE_FOR_WATCHES, _NOTE_NAMES]
    if any(decision.has_new_body for decision in decisions):
        statements.append(_WRITE_BODIES)
    if any(decision.has_new_tags for decision in decisions):
        statements += [_DROP_TAGS, _WRITE_TAGS]
    values = {"now": now, "run_date": run_date, "run_id": run_id, "baseline": baseline}
    for statement in (*statements, "DROP TABLE decided"):
        db.execute(text(statement), values)


def _rows(decisions: Sequence[Decision]) -> Iterator[tuple[object, ...]]:
    life, content = attrgetter(*_LIFE), attrgetter(*CONTENT_COLUMNS)
    for each in decisions:
        posting = each.posting
        yield (
            *life(posting),
            *content(posting.content),
            *posting.compute_link_keys(),
            *(each.before is None, each.keeps_revision, each.has_new_body, each.has_new_tags),
            *(each.event, each.fields),
        )
