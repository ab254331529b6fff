"""Applying the domain's decisions in bulk: COPY, then one statement for each outcome.

A posting's content is sent only where the database lacks it: most of a day's decisions are of
new postings, which are staged already, and of missed ones, whose content stays.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from functools import cache
from operator import attrgetter

from sqlalchemy import Connection, text

from jobcrawl.domain.names.dedup import LinkKeys
from jobcrawl.domain.postings.posting import EventType
from jobcrawl.domain.postings.reconciliation import Decision
from jobcrawl.store import facts, locks
from jobcrawl.store.database import copy_rows
from jobcrawl.store.postings import CONTENT_COLUMNS, LIFE_COLUMNS, LINK_COLUMNS, Change, new_ids

# Links are not among them: they are decided across sources, afterwards.
_LIFE = tuple(name for name in LIFE_COLUMNS if name not in LINK_COLUMNS)
_WRITTEN = (*_LIFE, *CONTENT_COLUMNS, *LinkKeys._fields)
_OUTCOME = ("is_new", "keeps_revision", "has_new_body", "has_new_tags", "event", "fields")
_NOT_STAGED = (*_LIFE, "company", *LinkKeys._fields)
_AS_STAGED = tuple(name for name in CONTENT_COLUMNS if name not in _NOT_STAGED)
_LINKED_BY_LIFE = ("source_job_id", "status", "stale")
_REVISED = ("source_job_id", "status", "closed_reason", *CONTENT_COLUMNS)
_LINKED_BY = (
    *LinkKeys._fields,
    *_LINKED_BY_LIFE,
    *("requisition_id", "deadline_at", "company", "access_restricted"),
    # A first detail bears on a copy's rank. Later ones do so only through what they change.
    "detail_read_at IS NULL",
)


def _list(columns: Sequence[str], table: str = "") -> str:
    return ", ".join(f"{table}.{name}" if table else name for name in columns)


def _update(columns: Sequence[str], linked_by: Sequence[str], condition: str) -> str:
    return f"""
        UPDATE postings p
        SET ({_list(columns)}) = ({_list(columns, "d")}),
            link_pending = p.link_pending
                OR ({_list(linked_by, "p")}) IS DISTINCT FROM ({_list(linked_by, "d")})
        FROM decided d WHERE p.id = d.id AND NOT d.is_new AND {condition}
    """


# It lasts as long as the connection: dropping it would drop the prepared statements too.
_PREPARE = f"""
    CREATE TEMPORARY TABLE IF NOT EXISTS decided AS
    SELECT {_list(_WRITTEN)}, true AS is_new, true AS keeps_revision, true AS has_new_body,
        true AS has_new_tags, text '' AS event, ARRAY[text ''] AS fields
    FROM postings WITH NO DATA
"""
_OWN_JOBS = "INSERT INTO jobs (id, holder_id) SELECT id, id FROM decided WHERE is_new"
_INSERT_GIVEN = f"""
    WITH own_jobs AS ({_OWN_JOBS})
    INSERT INTO postings (job_id, baseline, {_list(_WRITTEN)})
    SELECT id, :baseline, {_list(_WRITTEN)} FROM decided WHERE is_new
"""
_INSERT_STAGED = f"""
    WITH own_jobs AS ({_OWN_JOBS})
    INSERT INTO postings (job_id, baseline, body_key, {_list(_NOT_STAGED)}, {_list(_AS_STAGED)})
    SELECT d.id, :baseline, s.body_key, {_list(_NOT_STAGED, "d")}, {_list(_AS_STAGED, "s")}
    FROM decided d JOIN staged_postings s USING (source_job_id)
    WHERE s.run_id = :run_id AND d.is_new
"""
# A move of the deadline that is told a reading late is told from the date before it.
_AS_TOLD = _list(_REVISED, "p").replace(
    "p.deadline_at,",
    "coalesce(CASE WHEN 'deadline' = ANY (d.fields) THEN p.rolled_from END, p.deadline_at),",
)
# A first run knows some postings already where its source was removed and added again.
_KEEP_REVISIONS_AND_EVENTS = f"""
    WITH kept AS (
        INSERT INTO revisions (posting_id, replaced_at, body_deadline_at, {_list(_REVISED)})
        SELECT p.id, :now, f.body_deadline_at, {_AS_TOLD}
        FROM decided d JOIN postings p USING (id) JOIN posting_facts f ON f.posting_id = p.id
        WHERE d.keeps_revision ORDER BY p.id
        RETURNING id, posting_id
    )
    INSERT INTO events (
        type, at, run_date, source_id, posting_id, source_job_id, baseline, fields, revision_id,
        reason
    )
    SELECT d.event, :now, :run_date, d.source_id, d.id, d.source_job_id,
        :baseline AND (d.is_new OR d.manual), coalesce(d.fields, '{{}}'), kept.id,
        CASE WHEN d.event = '{EventType.CLOSED}' THEN d.closed_reason END
    FROM decided d LEFT JOIN kept ON kept.posting_id = d.id
    WHERE d.event IS NOT NULL ORDER BY d.id
"""
_UPDATE_WHOLE = _update(_WRITTEN, _LINKED_BY, "d.title IS NOT NULL")
_UPDATE_LIFE = _update(_LIFE, _LINKED_BY_LIFE, "d.title IS NULL")
_NOTE_CHANGED = f"INSERT INTO changed_postings SELECT id, '{Change.STATE}' FROM decided"
_NOTE_NAMES = """
    INSERT INTO known_names (field, digest, name)
    SELECT field, md5(name), name
    FROM (
        SELECT DISTINCT company, location FROM postings
        WHERE id = ANY (ARRAY(SELECT id FROM decided))
    ) written, LATERAL (VALUES ('company', company), ('location', location)) own (field, name)
    WHERE name <> '' GROUP BY field, name ON CONFLICT DO NOTHING
"""
_REPLACE_BODIES = """
    UPDATE postings p SET body_key = s.body_key
    FROM decided d JOIN staged_postings s USING (source_job_id)
    WHERE p.id = d.id AND s.run_id = :run_id AND d.has_new_body AND NOT d.is_new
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
    read_at: datetime | None = None,
    baseline: bool = False,
) -> None:
    """Store the postings with their revisions, events and facts.

    The run, if there is one, gives the bodies and tags, and what the site said of new postings.
    With any decision at all, the caller is left holding its turn to tell.
    """
    if not decisions:
        return
    new = [decision.posting for decision in decisions if decision.posting.id is None]
    for posting, posting_id in zip(new, new_ids(db, len(new)), strict=True):
        posting.id = posting.job_id = posting_id

    by_columns = defaultdict(list)
    for decision in decisions:
        by_columns[_columns_to_send(decision, is_staged=run_id is not None)].append(decision)
    db.execute(text(_PREPARE))
    for columns, alike in by_columns.items():
        copy_rows(db, "decided", (*columns, *_OUTCOME), _rows(alike, columns))

    values = {"now": now, "run_date": run_date, "run_id": run_id, "baseline": baseline}

    def execute(statement: str, *, when: object = True) -> None:
        if when:
            db.execute(_clause(statement), values)

    execute("ANALYZE decided (id, source_job_id)")
    execute(_INSERT_GIVEN if run_id is None else _INSERT_STAGED, when=new)
    execute(_REPLACE_BODIES, when=any(each.has_new_body and each.before for each in decisions))
    execute(_DROP_TAGS, when=any(each.has_new_tags and each.before for each in decisions))
    execute(_WRITE_TAGS, when=any(each.has_new_tags for each in decisions))
    execute(_NOTE_CHANGED)
    locks.take_turn_to_tell(db)
    execute(_KEEP_REVISIONS_AND_EVENTS)
    execute(_UPDATE_WHOLE, when=_WRITTEN in by_columns)
    execute(_UPDATE_LIFE, when=_LIFE in by_columns)
    execute(_NOTE_NAMES)
    execute("TRUNCATE decided")
    reworded = [each for each in decisions if each.has_new_text]
    for change, is_better in ((Change.TEXT, False), (Change.RULE, True)):
        ids = [each.posting.id or 0 for each in reworded if each.is_only_read_better is is_better]
        facts.derive(db, ids, read_at or now, change)


_clause = cache(text)


def _columns_to_send(decision: Decision, *, is_staged: bool) -> tuple[str, ...]:
    if decision.before is None:
        return _NOT_STAGED if is_staged else _WRITTEN
    return _LIFE if decision.posting.content is decision.before else _WRITTEN


def _rows(decisions: Sequence[Decision], columns: Sequence[str]) -> Iterator[tuple[object, ...]]:
    own = (name for name in columns if name not in LinkKeys._fields)
    values = attrgetter(*(name if name in _LIFE else f"content.{name}" for name in own))
    for each in decisions:
        yield (
            *values(each.posting),
            *(() if columns is _LIFE else each.posting.compute_link_keys()),
            *(each.before is None, each.keeps_revision, each.has_new_body, each.has_new_tags),
            *(each.event, each.fields or None),
        )
