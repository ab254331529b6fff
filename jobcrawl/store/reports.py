"""What the command line and the web show. The keys here are public."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date

from sqlalchemy import ColumnElement, Connection, case, func, select

from jobcrawl.domain.errors import Cause
from jobcrawl.domain.facts.derivation import EVIDENCE, FACT_NAMES
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import bodies, employer_kinds, jobs, links, positions
from jobcrawl.store import postings as posting_store
from jobcrawl.store import sources as source_store
from jobcrawl.store.database import Query, Record
from jobcrawl.store.tables.base import Texts
from jobcrawl.store.tables.postings import events, posting_facts, posting_tags, postings, revisions
from jobcrawl.store.tables.runs import RUN_COUNTS, attempt_stats, attempts, runs
from jobcrawl.store.tables.sources import sources

_tags = (
    select(posting_tags.c.raw)
    .where(posting_tags.c.posting_id == postings.c.id)
    .order_by(posting_tags.c.normalised)
)
_FACTS_FOR_OUR_OWN_USE = (
    *("search_text", "body_read_at", "body_deadline_day_only", "has_positions", "least_years"),
    *("title_place", "team_roles", *EVIDENCE),
)
# The order of an export's columns. A fact that is not named here comes after them.
_KEYS = (
    *("id", "source_id", "platform", "source_job_id", "company", "title", "url", "location"),
    *("status", "closed_reason", "deadline_at", "deadline_state", "stale", "representative_id"),
    *("places", "career", "career_min", "career_max", "employment_type", "employment_types"),
    *("arrangement", "pay_min", "pay_max", "pay_currency", "pay_period", "first_seen_at"),
    *("last_seen_at", "closed_at", "reopened_at", "job_id", "deadline_unconfirmed", "roles"),
    *("level", "skills", "body_deadline_at", "body_pay_min", "body_pay_max", "body_pay_currency"),
    *("body_pay_period", "published_at", "non_opening", "requisition_id", "baseline", "tags"),
    *("unlisted", "education", "is_picture"),
    *(name for name in FACT_NAMES if name not in _FACTS_FOR_OUR_OWN_USE),
    *("employer_kinds", "positions"),
    *("ended_at", "paused_at", "source_removed", "from_stand_in"),
)
_is_paused = posting_store.is_open & ~postings.c.kept_in_view
_COLUMNS = {
    each.name: each
    for each in (
        *(*postings.c, *posting_facts.c, sources.c.platform),
        *(posting_store.deadline_unconfirmed, posting_store.unlisted, employer_kinds.of_posting),
        func.array(_tags.scalar_subquery(), type_=Texts).label("tags"),
        positions.of_posting,
        posting_store.ended_at.label("ended_at"),
        case((_is_paused, sources.c.disabled_at)).label("paused_at"),
        postings.c.removed_source_id.is_not(None).label("source_removed"),
        sources.c.stands_in_for.is_not(None).label("from_stand_in"),
    )
}
_POSTINGS = (
    select(*(_COLUMNS[name] for name in dict.fromkeys(_KEYS)))
    .select_from(posting_store.WITH_JOB_DATES.join(sources))
    .order_by(postings.c.id)
)
_EVENT = events.c[
    *("id", "type", "run_date", "source_id", "posting_id", "source_job_id", "baseline", "fields"),
    *("at", "reason", "episode"),
]
_REVISED = (
    *("source_job_id", "status", "closed_reason", "company", "title", "url", "location", "career"),
    *("employment_type", "pay_min", "pay_max", "deadline_at", "deadline_state"),
)


def stream(db: Connection, query: Query) -> Iterator[Record]:
    """Rows as records, without holding them all in memory."""
    return map(dict, db.execute(query.execution_options(yield_per=2_000)).mappings())


def source_record(source: JobSource) -> Record:
    cause = Cause.of(source.last_error) if source.last_error else None
    return {
        "id": source.id,
        "platform": source.platform,
        "label": source.label,
        "status": source.status,
        "health": source.health.label,
        "last_coverage": source.last_coverage,
        "last_error": source.last_error,
        "slug": source.slug or None,
        "base_url": source.base_url or None,
        "category": source.category_code or None,
        "keyword": source.keyword or None,
        "employer": source.employer or None,
        "company": source.company,
        "allowed_hosts": source.extra_hosts,
        "open_postings": source.open_postings,
        "held": source.guard.held_postings if source.guard.is_holding() else 0,
        "held_fields": source.changes.suspect_fields if source.changes.is_holding() else [],
        "last_run_date": source.last_run_date,
        "last_success_at": source.last_success_at,
        "disabled_at": source.disabled_at,
        "name": source.name,
        "last_error_code": cause and cause.code,
        "last_error_values": cause and cause.values,
        "moved_to": source.moved_to,
        "stands_in_for": source.stands_in_for,
        "offered_platform": source.offered_platform,
        "offered_slug": source.offered_slug,
    }


def source_detail(db: Connection, source_id: int) -> Record:
    source = source_store.get(db, source_id)
    return source_record(source) | {"log": source_store.history(db, source_id)}


def postings_query(db: Connection, status: str = "open", source_id: int | None = None) -> Query:
    """`status` is open, paused, closed or all."""
    query = _POSTINGS
    if status == "open":
        query = query.where(posting_store.is_live)
    elif status == "paused":
        query = query.where(posting_store.is_open, ~posting_store.is_live)
    elif status != "all":
        query = query.where(postings.c.status == status)
    return query.where(*_of_source(db, postings.c.source_id, source_id))


def deadlines_query(of_postings: Query) -> Query:
    """One posting of a postings_query for each job that has a deadline."""
    due_at = posting_store.job_due_at
    dated = of_postings.where(due_at.is_not(None))
    shown = dated.selected_columns["job_id", "company", "title", "location", "url"]
    best = jobs.one_a_job(dated).with_only_columns(*shown, due_at.label("due_at"))
    return best.order_by(None).order_by(postings.c.job_id)


def posting_detail(db: Connection, posting_id: int) -> Record:
    posting_store.get(db, posting_id)
    query = (
        postings_query(db, "all")
        .add_columns(*postings.c["deadline_text", "link_reason", "machine_text"])
        .add_columns(*posting_facts.c[*EVIDENCE])
        .add_columns(*(bodies.part_for(postings.c.body_key, part) for part in bodies.PARTS))
        .where(postings.c.id == posting_id)
    )
    record = dict(db.execute(query).mappings().one())
    return record | {
        "copies": copies(db, posting_id),
        "history": _history(db, posting_id),
    }


def copies(db: Connection, posting_id: int) -> list[Record]:
    """The other postings of the same job. The representative has no reason of its own."""
    query = postings_query(db, "all").add_columns(postings.c.link_reason)
    return list(stream(db, query.where(links.copies_of(posting_id))))


def events_query(
    db: Connection,
    source_id: int | None = None,
    *,
    types: Collection[str] = (),
    since: date | None = None,
    until: date | None = None,
    job_id: int | None = None,
) -> Query:
    query = select(*_EVENT).order_by(events.c.id)
    if types:
        query = query.where(events.c.type.in_(types))
    if since or until:
        query = query.where(events.c.run_date.between(since or date.min, until or date.max))
    if job_id is not None:
        its_postings = select(postings.c.id).where(postings.c.job_id == jobs.resolve(db, job_id))
        query = query.where(events.c.posting_id.in_(its_postings))
    return query.where(*_of_source(db, events.c.source_id, source_id))


def runs_query(db: Connection, source_id: int | None = None, day: date | None = None) -> Query:
    query = (
        select(
            *runs.c["id", "source_id", "run_date", "state", "coverage", "attempts", "error"],
            *sources.c["platform", "label"],
            *runs.c["not_before", "started_at", "finished_at", *RUN_COUNTS],
            source_store.NAME,
        )
        .join_from(runs, sources)
        .where(*_of_source(db, runs.c.source_id, source_id))
        .order_by(runs.c.run_date, runs.c.id)
    )
    return query.where(runs.c.run_date == day) if day else query


def runs_with_stats(db: Connection, query: Query) -> list[Record]:
    """The runs of a runs_query, each with its attempts and their crawl stats."""
    of_these = attempts.c.run_id.in_(query.with_only_columns(runs.c.id))
    stats: dict[int, dict[str, float]] = defaultdict(dict)
    saved = select(attempt_stats).join(attempts).where(of_these).order_by(attempt_stats.c.name)
    for attempt_id, name, value in db.execute(saved):
        stats[attempt_id][name] = int(value) if value.is_integer() else value
    logs = defaultdict(list)
    for attempt in stream(db, select(attempts).where(of_these).order_by(attempts.c.id)):
        attempt["stats"] = stats[attempt.pop("id")]
        logs[attempt.pop("run_id")].append(attempt)
    return [run | {"attempt_log": logs[run["id"]]} for run in stream(db, query)]


def _history(db: Connection, posting_id: int) -> list[Record]:
    """The posting's events, each with the values that it had just before."""
    kept = select(*revisions.c["id", *_REVISED]).where(revisions.c.posting_id == posting_id)
    before = {revision.pop("id"): revision for revision in stream(db, kept)}
    query = events_query(db).add_columns(events.c.revision_id)
    history = list(stream(db, query.where(events.c.posting_id == posting_id)))
    for event in history:
        event["before"] = before.get(event.pop("revision_id"))
    return history


def _of_source(
    db: Connection, column: ColumnElement[int], source_id: int | None
) -> list[ColumnElement[bool]]:
    return [] if source_id is None else [column == source_store.get(db, source_id).id]
