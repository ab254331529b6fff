"""Searching for jobs, as the list and the form of a watch show them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from sqlalchemy import Connection

from jobcrawl import config, employers
from jobcrawl.app.applications import service as applications
from jobcrawl.app.fit import service as fit
from jobcrawl.app.i18n import phrases
from jobcrawl.app.search import wording
from jobcrawl.app.search.queries import counts, jobs, reasons, stored, watches
from jobcrawl.app.search.queries.matcher import Matcher
from jobcrawl.app.search.rules.criteria import Criteria, Order, Search, read_criteria
from jobcrawl.app.search.rules.filters import FACETS, HEADING, Filter, Takes
from jobcrawl.app.search.rules.matches import Match, Removed
from jobcrawl.app.search.rules.names import slips_for
from jobcrawl.domain.names.known_words import nearest_places
from jobcrawl.domain.names.near_misses import NearMiss, NearMissError
from jobcrawl.domain.names.typed_lists import unquoted
from jobcrawl.store import jobs as job_store
from jobcrawl.store import reports, sources
from jobcrawl.store.database import Query, Record

_COUNTED_AHEAD = 500
_QUICKLY_READ = 10_000
_A_BATCH = 5_000

commonest_first = counts.commonest_first


@dataclass(frozen=True)
class Results:
    jobs: list[Record]
    """One for each row, with the jobs that are folded into it under `elsewhere`."""
    total: int
    rows: int
    is_cut_short: bool
    """There are more than `total`."""


def jobs_query(db: Connection, search: Search) -> Query:
    """One row a job, with the columns that filters look at."""
    return jobs.jobs_query(db, search, config.now())


def _to_be_ordered(
    db: Connection, search: Search, order: Order, needed: int | None = None
) -> Query:
    found = jobs_query(db, search)
    return fit.with_scores(db, found, needed) if order is Order.FIT else found


def jobs_with_roles_met(db: Connection, search: Search) -> Query:
    """For figures by role, in which a posting counts only for the positions that were asked for."""
    return counts.with_roles_met(db, jobs_query(db, search), search.criteria, config.now())


def postings_query(db: Connection, search: Search, *, one_a_job: bool = False) -> Query:
    """With the keys of `jobcrawl postings --json`."""
    found = jobs.postings_query(db, search, config.now())
    return job_store.one_a_job(found) if one_a_job else found


def records(db: Connection, search: Search, order: Order) -> Iterator[Record]:
    query = jobs.as_records(db, _to_be_ordered(db, search, order), order, config.now())
    found = reports.stream(db, query)
    while batch := list(islice(found, _A_BATCH)):
        yield from _with_fit(db, batch, order)


def some_records(db: Connection, search: Search, order: Order, rows: range) -> list[Record]:
    found = _to_be_ordered(db, search, order, rows.stop)
    query = jobs.as_records(db, found, order, config.now())
    return _with_fit(db, list(reports.stream(db, query.slice(rows.start, rows.stop))), order)


def _with_fit(db: Connection, found: list[Record], order: Order) -> list[Record]:
    return fit.explained(db, found) if order is Order.FIT else found


def find(db: Connection, search: Search, rows: range, order: Order = Order.NEWEST) -> Results:
    """Those rows of a list with one for each job."""
    found = _to_be_ordered(db, search, order)
    page = jobs.page(db, found, order, config.now(), rows, is_folded=False)
    shown = _with_fit(db, explained(db, search, page.posting_ids), order)
    return Results(shown, page.jobs, page.rows, False)


def left_on_board(db: Connection, source_id: int) -> list[Record]:
    """The open jobs that only its stand-in told of, now that this has ended."""
    return jobs.listed_jobs(db, jobs.left_on_board(db, source_id, config.now()))


def count_at_source(db: Connection, source_id: int) -> int:
    """As many as the list of that source's open jobs has, or of its paused ones."""
    status = "open" if sources.get(db, source_id).is_active() else "paused"
    return find(db, Search(Criteria(source_id=source_id), status), range(0)).total


def browse(db: Connection, search: Search, rows: range, order: Order) -> Results:
    """Those rows of a list in which open jobs that differ only in place share one.

    A search of the bodies stops counting some way past them.
    """
    found = _to_be_ordered(db, search, order, rows.stop * stored.MOST_PLACES_A_ROW)
    now, is_folded = config.now(), search.shown_status == "open"
    is_costly = any(clause.reads_bodies for clause in read_criteria(search.criteria))
    limit = rows.stop + _COUNTED_AHEAD if is_costly else None
    while True:
        counted = jobs.first_of_costly(found, limit, order, now) if limit else found
        page = jobs.page(db, counted, order, now, rows, is_folded=is_folded)
        if page.jobs != limit or page.rows > rows.stop:
            break
        limit = page.jobs * 2  # They have folded into too few rows to fill the page.
    folds = (
        jobs.folded_with(db, found, page.posting_ids, order, now)
        if is_folded
        else [[each] for each in page.posting_ids]
    )
    listed = _with_fit(db, explained(db, search, list(chain(*folds))), order)
    by_id = {job["id"]: job for job in listed}
    shown = [by_id[one] | {"elsewhere": [by_id[each] for each in others]} for one, *others in folds]
    return Results(shown, page.jobs, page.rows, page.jobs == limit)


def last_found(db: Connection, search: Search, count: int) -> list[Record]:
    """For a feed, which must not miss an old job that has only now come into view."""
    return explained(db, search, jobs.last_found(db, jobs_query(db, search), count, config.now()))


def is_quick(db: Connection, search: Search) -> bool:
    """Whether a page can afford to make this search a second time."""
    return not search.criteria["descriptions"] and not jobs.are_more_open_than(db, _QUICKLY_READ)


def count_facets(db: Connection, search: Search, at_most: int | None) -> dict[str, dict[str, int]]:
    """By filter, how many jobs have each value. A role takes the place of those that are chosen."""

    def count(among: Search, facets: Sequence[Filter]) -> dict[str, dict[str, int]]:
        found = jobs.copies_query(db, among, config.now(), at_most)
        counted = counts.count_choices(db, found, facets, among.criteria, config.now())
        return {each.name: its for each, its in zip(facets, counted, strict=True)}

    replaced = [each for each in FACETS if each.takes is Takes.ANY and search.criteria[each.name]]
    counted = count(search, [each for each in FACETS if each not in replaced])
    for each in replaced:
        counted |= count(replace(search, criteria=search.criteria.but(**{each.name: []})), [each])
    return counted


def explained(db: Connection, search: Search, posting_ids: Sequence[int]) -> list[Record]:
    """Each with its job's age, deadline and `platforms`, `why` it matched and its `closure`."""
    if not posting_ids:
        return []
    now = config.now()
    watched = [each.criteria for each in watches.load(db) if each.id == search.watch_id]
    clauses = [clause for each in (search.criteria, *watched) for clause in read_criteria(each)]
    why = reasons.why_matched(db, clauses, posting_ids, now)
    listed = job_store.with_ages(db, jobs.listed_jobs(db, posting_ids))
    copies = job_store.copies(db, [job["job_id"] for job in listed])
    listed = [job | applications.keys_of_copies(job, copies[job["job_id"]]) for job in listed]
    return [
        job
        | {
            "platforms": [each.origin for each in copies[job["job_id"]]],
            "closure": phrases.closure(job, now.date()),
            "why": wording.why(why[job["id"]]),
            "matched": wording.positions_matched(why[job["id"]]),
            "matched_names": why[job["id"]].positions,
        }
        for job in listed
    ]


def watched_positions(db: Connection, posting_ids: Sequence[int]) -> dict[int, Match]:
    """For those of the postings that have positions or leave them unstated: how a watch met it."""
    found: dict[int, Match] = {}
    if asked := reasons.with_positions(db, posting_ids):
        for watch in watches.load(db):
            clauses = read_criteria(watch.criteria)
            for each, match in reasons.why_matched(db, clauses, asked, config.now()).items():
                if match.positions or match.has_roles_unstated:
                    found[each] = match.joined(found.get(each))
    return found


def removals(db: Connection, criteria: Criteria) -> list[tuple[str, Removed]]:
    """How each criterion was read, and the number of open jobs that it alone keeps out.

    Those numbers take a reading of every description, so among very many jobs they are left at 0.
    """
    clauses = read_criteria(criteria)
    if any(each.reads_bodies for each in clauses) and jobs.are_more_open_than(db, _QUICKLY_READ):
        return [(wording.describe(each), Removed(0, 0)) for each in clauses]
    removed = reasons.removed_by_each(db, clauses, config.now())
    return list(zip(map(wording.describe, clauses), removed, strict=True))


def source_names(db: Connection) -> dict[int, str]:
    return {source.id: source.name for source in sources.find(db)}


def warnings(db: Connection, criteria: Criteria) -> list[str]:
    """One for each place or company that has never matched a posting, and each likely slip."""
    doubts = list(map(wording.warning, (*_unmatched(db, criteria), *_misspelt(db, criteria))))
    if read_criteria(criteria) and any(each.awaits_details() for each in sources.active(db)):
        doubts.append(wording.details_to_come())
    return doubts


def refuse_near_misses(db: Connection, criteria: Criteria, kept: Criteria | None = None) -> None:
    """A name that a watch has `kept` already is not asked about again."""
    if misses := [
        each
        for each in _unmatched(db, criteria)
        if each.suggestions and not (kept and each.typed in kept[each.field])
    ]:
        raise NearMissError(misses)


def _unmatched(db: Connection, criteria: Criteria) -> Iterator[NearMiss]:
    """The names that no posting has ever had, each with those that it may be a slip for."""
    matcher = Matcher(db, config.now())
    for field in ("places", "companies", "exclude_companies"):
        for typed in (values := criteria[field]):
            name = unquoted(typed)
            if field == "places" and not matcher.locations_in(name):
                yield NearMiss(field, typed, nearest_places(name), values)
            elif field != "places" and not matcher.companies.called(name):
                yield NearMiss(field, typed, _own(db, matcher.companies.nearest(name)), values)


def _own(db: Connection, companies: Sequence[str]) -> list[str]:
    """The stored names are all accounts', and some were typed by hand."""
    known = employers.directory()
    return [each for each in companies if known.named(each) or jobs.has_company(db, each)]


def _misspelt(db: Connection, criteria: Criteria) -> Iterator[NearMiss]:
    """The wanted words that are a slip off a known one, and that head no open job."""
    words = Criteria(include=criteria["include"], require=criteria["require"], descriptions=False)
    for clause in read_criteria(words):
        for term in clause.terms if not clause.excludes else ():
            if not (term.checks and term.checks[0].subject is HEADING):
                continue
            alone = clause._replace(terms=(term,))
            near = slips_for(term.typed, employers.directory())
            if near and not jobs.does_any_meet(db, alone, config.now()):
                yield NearMiss(clause.filter.name, term.typed, near, criteria[clause.filter.name])
