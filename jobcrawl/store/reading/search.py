"""Finding postings by words and filters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, and_, exists, func, or_, select

from jobcrawl import config
from jobcrawl.domain.alerts.watch import Candidate, Criteria
from jobcrawl.domain.fields.deadline import DeadlineState
from jobcrawl.domain.fields.places import is_in_place
from jobcrawl.domain.terms import fold
from jobcrawl.store import watches
from jobcrawl.store.jobs import one_a_job
from jobcrawl.store.reading import reports
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import posting_bodies, posting_tags, postings
from jobcrawl.store.tables.sources import sources

_Condition = ColumnElement[bool]


class Due(StrEnum):
    TODAY = "today"
    THREE_DAYS = "3d"
    WEEK = "7d"
    MONTH = "30d"
    OPEN_ENDED = "open_ended"


_DAYS = {Due.TODAY: 0, Due.THREE_DAYS: 3, Due.WEEK: 7, Due.MONTH: 30}


@dataclass(frozen=True, kw_only=True)
class Search:
    """Everything that is given must hold."""

    q: str | None = None
    descriptions: bool = False
    status: str = "open"
    source_id: int | None = None
    watch_id: int | None = None
    company: str | None = None
    place: str | None = None
    career: int | None = None
    arrangement: str | None = None
    deadline: Due | None = None


def postings_query(db: Connection, search: Search, now: datetime) -> reports.Query:
    """A reports.postings_query of the postings that meet the search."""
    query = reports.postings_query(db, search.status, search.source_id)
    query = query.where(*_filters(search, now))
    if search.company:
        query = _of_company(db, query, search.company)
    if search.place:
        query = _in_place(db, query, search.place)
    return query.where(*_words(search))


def newest_jobs(
    db: Connection, found: reports.Query, limit: int, before: int | None = None
) -> list[reports.Record]:
    """Each has `copies`: the `id` and `platform` of all its job's postings, oldest first."""
    query = one_a_job(found).order_by(None).order_by(postings.c.id.desc()).limit(limit)
    if before:
        query = query.where(postings.c.id < before)
    # Not streamed: PostgreSQL reads a cursor's rows with one process only.
    jobs = [dict(row) for row in db.execute(query).mappings()]
    copies = _copies(db, [job["job_id"] for job in jobs])
    return [job | {"copies": copies[job["job_id"]]} for job in jobs]


def _copies(db: Connection, job_ids: Sequence[int]) -> dict[int, list[reports.Record]]:
    query = (
        select(postings.c.id, postings.c.job_id, sources.c.platform)
        .join_from(postings, sources)
        .where(is_among(postings.c.job_id, job_ids))
        .order_by(postings.c.id)
    )
    copies: dict[int, list[reports.Record]] = {job_id: [] for job_id in job_ids}
    for posting_id, job_id, platform in db.execute(query):
        copies[job_id].append({"id": posting_id, "platform": platform})
    return copies


def _filters(search: Search, now: datetime) -> Iterator[_Condition]:
    if search.watch_id:
        yield watches.matching(search.watch_id)
    if search.arrangement:
        yield postings.c.arrangement == search.arrangement
    if search.career is not None:
        yield func.coalesce(postings.c.career_min, 0) <= search.career
        yield func.coalesce(postings.c.career_max, search.career) >= search.career
    if search.deadline == Due.OPEN_ENDED:
        yield postings.c.deadline_state == DeadlineState.OPEN_ENDED
    elif search.deadline:
        day_after = now.date() + timedelta(days=_DAYS[search.deadline] + 1)
        yield and_(
            postings.c.deadline_at >= now, postings.c.deadline_at < config.start_of(day_after)
        )


def _of_company(db: Connection, found: reports.Query, company: str) -> reports.Query:
    wanted = Criteria(companies=[company])
    names = db.scalars(_distinct(found, "company"))
    met = (name for name in names if wanted.matches(Candidate(title="", company=name)))
    return found.where(is_among(postings.c.company, met))


def _in_place(db: Connection, found: reports.Query, place: str) -> reports.Query:
    rows = db.execute(_distinct(found, "location", "places"))
    met = (text for text, places in rows if is_in_place(place, places or (), text))
    return found.where(is_among(postings.c.location, met))


def _distinct(found: reports.Query, *columns: str) -> reports.Query:
    """For a rule that is the domain's: each value still in question is put to it once."""
    return found.with_only_columns(*postings.c[*columns]).order_by(None).distinct()


def _words(search: Search) -> Iterator[_Condition]:
    heading = func.concat_ws("|", *postings.c["title", "company", "location"])
    # A scalar subquery, so that bodies are read one at a time and only until the page is full.
    body = select(posting_bodies.c.body_text).where(posting_bodies.c.posting_id == postings.c.id)
    for word in fold(search.q or "").split():
        is_tagged = exists().where(
            posting_tags.c.posting_id == postings.c.id,
            posting_tags.c.normalised.contains(word, autoescape=True),
        )
        found_in = [_mentions(heading, word), is_tagged]
        if search.descriptions:
            found_in.append(_mentions(body.scalar_subquery(), word))
        yield or_(*found_in)


def _mentions(text: ColumnElement[str], word: str) -> _Condition:
    """Lower-casing and closing up the text cost most, so each is done only where it matters."""
    if word != word.upper():
        text = func.lower(text.collate("C") if word.isascii() else text)
    if not word.isascii():
        text = func.replace(text, " ", "")
    return func.strpos(text, word) > 0
