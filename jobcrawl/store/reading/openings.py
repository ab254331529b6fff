"""The watches and sources that are new to a reader, whose open jobs will never be news."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select
from sqlalchemy.dialects.postgresql import aggregate_order_by

from jobcrawl import config
from jobcrawl.domain.alerts.digest import Opening
from jobcrawl.domain.alerts.links import career_site
from jobcrawl.domain.alerts.storyline import Bookmark
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import marks, watches
from jobcrawl.store.postings import is_live
from jobcrawl.store.tables.postings import events, postings


def since(db: Connection, bookmark: Bookmark, active: Sequence[JobSource]) -> Iterator[Opening]:
    sources, every_watch = (
        {source.id: source for source in active},
        watches.load(db, ~watches.is_idle),
    )

    def opening(which: ColumnElement[bool], page: str, **about: Any) -> Opening:
        found = _tally(db, which)
        source = sources.get(found.source_id) if found.sources == 1 else None
        site = source and found.url and career_site(source, found.url)
        own_pages = config.public_url()
        url = f"{own_pages}/postings?{page}" if own_pages else site or found.url
        is_one_job = bool(url) and not (own_pages or site)
        return Opening(open=found.jobs, url=url, url_is_one_job=is_one_job, **about)

    for watch in every_watch:
        if watch.id > bookmark.watch_id:
            page = f"watch_id={watch.id}"
            yield opening(watches.matching(watch.id), page, name=watch.name, watch_id=watch.id)
    begun = select(events.c.source_id).where(events.c.id > bookmark.event_id, events.c.baseline)
    for source_id in sorted(sources.keys() & set(db.scalars(begun.distinct()))):
        its_own = postings.c.source_id == source_id
        yield opening(
            its_own,
            f"source_id={source_id}",
            name=sources[source_id].name,
            source_id=source_id,
            matching=_tally(db, its_own & watches.matching()).jobs if every_watch else None,
        )


def _tally(db: Connection, which: ColumnElement[bool]) -> Row[*tuple[Any, ...]]:
    urls = func.array_agg(aggregate_order_by(postings.c.url, postings.c.id.desc()))
    query = select(
        func.count(postings.c.job_id.distinct()).label("jobs"),
        func.count(postings.c.source_id.distinct()).label("sources"),
        func.min(postings.c.source_id).label("source_id"),
        urls[1].label("url"),
    )
    return db.execute(query.where(which, is_live, marks.not_hidden())).one()
