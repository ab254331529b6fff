"""Finding the postings that may be one job, and storing their links. Callers are the writer.

Most postings have no candidate, and never leave the database. The others go to the domain a
batch at a time, each with all that it is or could be linked to.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Connection,
    Select,
    Text,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    text,
    union,
    update,
)

from jobcrawl import employers
from jobcrawl.domain.crawl.descriptors import SourceType
from jobcrawl.domain.jobs import linking
from jobcrawl.domain.jobs.copies import Aliases, Copy
from jobcrawl.domain.jobs.linking import Verdict
from jobcrawl.store import aliases, job_dates, jobs
from jobcrawl.store import postings as posting_store
from jobcrawl.store import sources as source_store
from jobcrawl.store.postings import LINK_COLUMNS
from jobcrawl.store.tables.base import as_table, is_among
from jobcrawl.store.tables.jobs import link_verdicts as table
from jobcrawl.store.tables.postings import postings
from jobcrawl.store.tables.sources import sources

_BATCH = 2_000
_GROWTH_THAT_MISLEADS = 1.1
_SEARCHED_COLUMNS = (
    "id, source_id, source_job_id, dedup_key, stem_key, job_id, representative_id, link_pending"
)

_is_of_first_list = postings.c.baseline & postings.c.source_id.in_(
    select(sources.c.id).where(sources.c.listed_first).correlate(None)
)
"""It counts as a newcomer only once its detail has come."""
_has_details = sources.c.listed_first & sources.c.details_read_at.is_not(None)

_links_of = attrgetter("id", *LINK_COLUMNS)
_company_key = func.split_part(postings.c.dedup_key, "|", 1, type_=Text)


class Newcomers(NamedTuple):
    """Postings that have just been looked at for the first time."""

    after_id: int
    which: ColumnElement[bool]


def last_linked_id(db: Connection) -> int:
    """Postings with a higher id are new to linking."""
    return int(jobs.noted(db, "last_linked_id") or 0)


def has_pending(db: Connection) -> bool:
    kinds = (postings.c.id > last_linked_id(db), postings.c.link_pending, _has_details)
    return bool(db.scalar(select(or_(*(exists().where(each) for each in kinds)))))


def link_pending(db: Connection) -> list[Newcomers]:
    """Look at the postings that are new, or have changed in a way that bears on links."""
    if not has_pending(db):
        return []
    done, newest = last_linked_id(db), db.scalar(select(func.max(postings.c.id))) or 0
    if newest > done * _GROWTH_THAT_MISLEADS:  # Or the search is planned for the table as it was.
        db.execute(text(f"ANALYZE postings ({_SEARCHED_COLUMNS})"))
    newcomers = [Newcomers(done, ~_is_of_first_list)] if newest != done else []
    which = (postings.c.id > done) | postings.c.link_pending
    for source_id in db.scalars(select(sources.c.id).where(_has_details)).all():
        theirs = postings.c.source_id == source_id
        first_id = db.scalar(select(func.min(postings.c.id)).where(theirs)) or 1
        newcomers.append(Newcomers(first_id - 1, theirs & postings.c.baseline))
        which |= theirs
    _relink(db, which)
    db.execute(update(sources).where(_has_details).values(listed_first=False))
    db.execute(update(postings).where(postings.c.link_pending).values(link_pending=False))
    if newest != done:
        jobs.note(db, "last_linked_id", str(newest))
    return newcomers


def has_other_directory(db: Connection) -> bool:
    """Which names are one company decides links and matches, of the stored postings too."""
    is_other = jobs.noted(db, "directory_edition") != employers.edition()
    return is_other and bool(db.scalar(select(exists().select_from(postings))))


def take_up_directory(db: Connection) -> bool:
    """Whether the stored postings must be linked and matched again."""
    if is_other := has_other_directory(db):
        db.execute(update(postings).values(link_pending=True))
    jobs.note(db, "directory_edition", employers.edition())
    return is_other


def relink_source(db: Connection, source_id: int) -> None:
    _relink(db, postings.c.source_id == source_id)
    job_dates.call_into_question(db, postings.c.source_id == source_id)


def relink_companies(db: Connection, company_keys: Collection[str]) -> None:
    _relink(db, _company_key.in_(company_keys))


def _relink(db: Connection, which: ColumnElement[bool]) -> None:
    linker = _Linker(db)
    candidates = _with_candidates(which, _aliased(db, which, linker.aliases))
    with db.execute(candidates.execution_options(yield_per=_BATCH)) as found:
        for posting_ids in found.scalars().partitions():
            linker.settle(posting_ids)


def relink_postings(db: Connection, posting_ids: Collection[int]) -> None:
    _Linker(db).settle(posting_ids)
    job_dates.call_into_question(db, is_among(postings.c.id, posting_ids))


def copies_of(posting_id: int) -> ColumnElement[bool]:
    """The other postings of the same job."""
    one = postings.alias()
    job_id = select(one.c.job_id).where(one.c.id == posting_id).scalar_subquery()
    return (postings.c.job_id == job_id) & (postings.c.id != posting_id)


def _aliased(db: Connection, which: ColumnElement[bool], companies: Aliases) -> set[str]:
    """The keys of the companies whose postings may be linked through another name."""
    chosen = db.scalars(select(_company_key).where(which).distinct())
    if not (keys := {name for key in chosen for name in companies.get(key, ())}):
        return set()
    listed = select(_company_key, postings.c.source_id).where(is_among(_company_key, keys))
    pairs = db.execute(listed.distinct()).all()
    sightings = Counter(companies[key] for key, _ in pairs)
    return {key for key, _ in pairs if sightings[companies[key]] > 1}


def _with_candidates(which: ColumnElement[bool], aliased: set[str]) -> CompoundSelect[Any]:
    """Namesakes come out side by side, so that they seldom fall into two batches."""
    other = postings.alias()
    chosen = select(postings.c.id, postings.c.dedup_key).where(which)
    # Grouping reads the boards' postings once; a look-up would cost one for each other search.
    found_twice = (
        select(func.array_agg(other.c.id).label("ids"))
        .join_from(other, sources)
        .where(sources.c.platform.in_(_searched_twice()))
        .group_by(other.c.source_job_id, sources.c.platform)
        .having(func.count() > 1)
        .subquery()
    )
    representatives = select(other.c.representative_id).where(
        other.c.representative_id.is_not(None)
    )
    return union(
        chosen.where(_is_in_two_sources("dedup_key", which)),
        chosen.where(_is_in_two_sources("stem_key", which)),
        chosen.where(postings.c.id.in_(select(func.unnest(found_twice.c.ids)))),
        chosen.where(postings.c.representative_id.is_not(None)),
        chosen.where(postings.c.id.in_(representatives)),
        chosen.where(is_among(_company_key, aliased)),
    ).order_by("dedup_key", "id")


def _is_in_two_sources(key: str, which: ColumnElement[bool]) -> ColumnElement[bool]:
    """Asked once a key: for each posting, it would pass over all the namesakes of its source."""
    other = postings.alias()
    return postings.c[key].in_(
        select(other.c[key])
        .where(other.c[key].in_(select(postings.c[key]).where(which).correlate(None)))
        .group_by(other.c[key])
        .having(func.min(other.c.source_id) != func.max(other.c.source_id))
    )


def _searched_twice() -> Select[Any]:
    searches = sources.alias()
    return (
        select(searches.c.platform)
        .where((searches.c.source_type == SourceType.AGGREGATOR) | searches.c.names_affiliates)
        .group_by(searches.c.platform)
        .having(func.count() > 1)
    )


class _Linker:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self.aliases = aliases.for_linking(db)
        self._source = cache(partial(source_store.get, db))
        self._settled: set[int] = set()
        self._searches: dict[str, list[int]] = defaultdict(list)
        for source in source_store.find(db, sources.c.platform.in_(_searched_twice())):
            self._searches[source.platform].append(source.id)

    def settle(self, posting_ids: Collection[int]) -> None:
        """Those that an earlier batch drew in are settled, with all that they are related to."""
        posting_ids = set(posting_ids) - self._settled
        copies: dict[int, Copy] = {}
        while posting_ids:
            loaded = [
                Copy.of(posting, self._source(posting.source_id), self.aliases)
                for posting in posting_store.load(self._db, is_among(postings.c.id, posting_ids))
            ]
            copies |= {copy.id: copy for copy in loaded}
            posting_ids = set(self._related_to(loaded)) - copies.keys()
        self._settled.update(copies)
        before = {_links_of(copy.posting) for copy in copies.values()}
        linked = linking.link(list(copies.values()), verdicts_about(self._db, copies))
        jobs.regroup(self._db, linked)
        self._save({_links_of(copy.posting) for copy in copies.values()} - before)

    def _related_to(self, copies: Sequence[Copy]) -> Iterator[int]:
        for verdict in verdicts_about(self._db, [copy.id for copy in copies]):
            yield from (verdict.one_id, verdict.other_id)
        conditions = [
            is_among(postings.c.dedup_key, {key for copy in copies for key in copy.keys}),
            is_among(postings.c.stem_key, {key for copy in copies for key in copy.stems}),
        ]
        for platform, source_ids in self._searches.items():
            ids = {c.posting.source_job_id for c in copies if c.source.platform == platform}
            conditions.append(
                is_among(postings.c.source_id, source_ids) & is_among(postings.c.source_job_id, ids)
            )
        alike = (select(postings.c.id).where(each) for each in conditions)
        of_jobs = is_among(postings.c.job_id, {copy.posting.job_id for copy in copies})
        yield from self._db.scalars(union(select(postings.c.id).where(of_jobs), *alike))

    def _save(self, changed: Collection[tuple[object, ...]]) -> None:
        if changed:
            links = as_table(postings.c["id", *LINK_COLUMNS], changed)
            linked = update(postings).where(postings.c.id == links.c.id).values(link_pending=False)
            self._db.execute(linked.values({name: links.c[name] for name in LINK_COLUMNS}))
            moved = is_among(postings.c.id, [each[0] for each in changed])
            posting_store.note_changed(self._db, posting_store.Change.STATE, moved)


def verdicts_about(db: Connection, posting_ids: Collection[int]) -> list[Verdict]:
    """Newest first."""
    query = select(*table.c[*Verdict._fields]).where(
        is_among(table.c.one_id, posting_ids) | is_among(table.c.other_id, posting_ids)
    )
    return [Verdict(*row) for row in db.execute(query.order_by(table.c.id.desc()))]


def record_verdict(db: Connection, one_id: int, other_id: int, *, same_job: bool) -> None:
    one_id, other_id = sorted((one_id, other_id))
    db.execute(delete(table).where(table.c.one_id == one_id, table.c.other_id == other_id))
    db.execute(insert(table).values(one_id=one_id, other_id=other_id, same_job=same_job))


def forget_partings(db: Connection, ones: Collection[int], others: Collection[int]) -> None:
    for first, second in ((ones, others), (others, ones)):
        between = is_among(table.c.one_id, first) & is_among(table.c.other_id, second)
        db.execute(delete(table).where(between, ~table.c.same_job))
