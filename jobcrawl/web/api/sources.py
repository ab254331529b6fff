"""Sources, and the platforms that they are on."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from jobcrawl.services import following
from jobcrawl.services import platforms as platform_service
from jobcrawl.services import sources as service
from jobcrawl.store import database, platforms, sources
from jobcrawl.store.reading import reports
from jobcrawl.store.reading.reports import Record
from jobcrawl.web.api.paging import Cursor, Page, Paging
from jobcrawl.web.errors import about
from jobcrawl.web.inputs import Name, NewSource, PathId, Strict, Terms

router = APIRouter(tags=["sources"])


class SourceChanges(Strict):
    """`allowed_hosts` are added to those that it has."""

    label: Name | None = None
    company: Name | None = None
    allowed_hosts: Terms = []  # noqa: RUF012 (pydantic copies it)


AsTyped = Annotated[
    bool, Field(exclude=True, description="Keep a name that looks like a slip for another.")
]


class TypedSource(NewSource):
    """A `url`, or a `platform` with its `slug`, `category`, `keyword` or `employer`."""

    as_typed: AsTyped = False


class Names(Strict):
    names: Terms
    as_typed: AsTyped = False
    dry_run: bool = False


class EmployerSearch(Cursor):
    q: Name = ""


@router.get("/sources")
def list_sources(cursor: Paging) -> Page:
    """As `jobcrawl source list --json`."""
    with database.reading() as db:
        return cursor.of_records(map(reports.source_record, sources.find(db)))


@router.post("/sources", status_code=201, responses={200: {"description": "It was there already"}})
def add_source(given: TypedSource, response: Response) -> Record:
    """Register a source and queue it for today. No request is sent to the site.

    A search URL's further categories are sources too, under `others`. `dropped_filters` are those
    of its filters that are not applied.
    """
    wanted = given.resolve_all()
    with database.writing() as db:
        with about("employer" if given.employer else "slug"):
            outcomes = [service.register(db, each, as_typed=given.as_typed) for each in wanted]
        response.status_code = 201 if any(is_new for _, is_new in outcomes) else 200
        first, *others = (reports.source_detail(db, source.id) for source, _ in outcomes)
    notice, dropped = wanted[0].platform.capabilities.notice, wanted[0].dropped_filters
    return first | {"notice": notice, "dropped_filters": dropped, "others": others}


@router.get("/sources/{source_id}")
def show_source(source_id: PathId) -> Record:
    """As `jobcrawl source show --json`."""
    with database.reading() as db:
        return reports.source_detail(db, source_id)


@router.patch("/sources/{source_id}")
def edit_source(source_id: PathId, given: SourceChanges) -> Record:
    """Another slug, category or keyword is another source."""
    with database.writing() as db:
        sources.get_crawled(db, source_id)
        with about(*reversed(given.model_dump(exclude_defaults=True) or {"label": None})):
            service.edit(
                db, source_id, label=given.label, company=given.company, hosts=given.allowed_hosts
            )
        return reports.source_detail(db, source_id)


@router.delete("/sources/{source_id}", status_code=204)
def remove_source(source_id: PathId) -> None:
    """Delete it and its postings. Jobs that the user has marked are kept."""
    with database.writing() as db:
        service.remove(db, source_id)


@router.post("/follow")
def follow_employers(given: Names) -> list[Record]:
    """As `jobcrawl follow --json`. No request is sent to any site."""
    with database.writing() as db:
        with about("names"):
            findings = following.look_up(db, given.names, as_typed=given.as_typed)
        return following.follow(db, findings, dry_run=given.dry_run)


@router.get("/employers")
def list_employers(wanted: Annotated[EmployerSearch, Query()]) -> Page:
    """As `jobcrawl employers --json`."""
    with database.reading() as db:
        return wanted.of_fixed_list(following.search(db, wanted.q))


@router.post("/sources/{source_id}/disable")
def disable_source(source_id: PathId, final_run: bool = False) -> Record:
    """Stop collecting it. `final_run` keeps today's run."""
    with database.writing() as db:
        service.disable(db, source_id, final_run=final_run)
        return reports.source_detail(db, source_id)


@router.post("/sources/{source_id}/enable")
def enable_source(source_id: PathId) -> Record:
    """Resume a disabled or parked source, from today."""
    with database.writing() as db:
        service.enable(db, source_id)
        return reports.source_detail(db, source_id)


@router.post("/sources/{source_id}/collect")
def collect_source(source_id: PathId) -> Record:
    """Give today's run fresh attempts. `queued` is false if it is under way or has succeeded."""
    with database.writing() as db:
        queued = service.collect(db, source_id)
        return reports.source_detail(db, source_id) | {"queued": queued}


@router.post("/sources/{source_id}/accept")
def accept_closures(source_id: PathId) -> Record:
    """Confirm that the postings on hold are gone. `accepted` is false if nothing was held."""
    with database.writing() as db:
        accepted = service.accept(db, source_id)
        return reports.source_detail(db, source_id) | {"accepted": accepted}


@router.get("/platforms")
def list_platforms(cursor: Paging) -> Page:
    """As `jobcrawl platform list --json`."""
    with database.reading() as db:
        return cursor.of_fixed_list(platform_service.describe_all(platforms.load_permits(db)))


@router.get("/platforms/{name}/categories")
def list_categories(name: Name, cursor: Paging) -> Page:
    """As `jobcrawl platform categories --json`."""
    return cursor.of_fixed_list(platform_service.categories(name))
