"""Sources, and the platforms that they are on."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from jobcrawl.app.accounts import view
from jobcrawl.app.following.forms import TypedSource
from jobcrawl.app.following.service import (
    employers,
    followers,
    follows,
    moves,
    platforms,
    sources,
    unfollowing,
)
from jobcrawl.app.web.errors import about
from jobcrawl.app.web.inputs import AsTyped, Cursor, Name, Page, Paging, PathId, Strict, Terms
from jobcrawl.store import database
from jobcrawl.store.database import Record

router = APIRouter(tags=["sources"])


class SourceChanges(Strict):
    """`allowed_hosts` are added to those that it has."""

    label: Name | None = None
    company: Name | None = None
    allowed_hosts: Terms = []


class Names(Strict):
    names: Terms
    as_typed: AsTyped = False
    dry_run: bool = False


class Unfollowed(Strict):
    list: Name
    remove: bool = False
    dry_run: bool = False


class EmployerSearch(Cursor):
    q: Name = ""


@router.get("/sources")
def list_sources(cursor: Paging) -> Page:
    """As `jobcrawl source list --json`."""
    with view.reading() as db:
        return cursor.of_records(map(sources.record, sources.every(db)))


@router.post("/sources", status_code=201, responses={200: {"description": "It was there already"}})
def add_source(given: TypedSource, response: Response) -> Record:
    """Register a source and queue it for today. No request is sent to the site.

    A search URL's further categories are sources too, under `others`. `dropped_filters` are those
    of its filters that are not applied.
    """
    wanted = given.resolve_all()
    with database.writing() as db:
        with about("employer" if given.employer else "slug"):
            outcomes = [sources.register(db, each, as_typed=given.as_typed) for each in wanted]
        response.status_code = 201 if any(is_new for _, is_new in outcomes) else 200
        first, *others = (sources.detail(db, source.id) for source, _ in outcomes)
    notice, dropped = wanted[0].platform.capabilities.notice, wanted[0].dropped_filters
    return first | {"notice": notice, "dropped_filters": dropped, "others": others}


@router.get("/sources/{source_id}")
def show_source(source_id: PathId) -> Record:
    """As `jobcrawl source show --json`."""
    with view.reading() as db:
        return sources.detail(db, source_id)


@router.patch("/sources/{source_id}")
def edit_source(source_id: PathId, given: SourceChanges) -> Record:
    """Another slug, category or keyword is another source."""
    with database.writing() as db:
        followers.managed(db, source_id)
        with about(*reversed(given.model_dump(exclude_defaults=True) or {"label": None})):
            sources.edit(
                db, source_id, label=given.label, company=given.company, hosts=given.allowed_hosts
            )
        return sources.detail(db, source_id)


@router.delete("/sources/{source_id}", status_code=204)
def remove_source(source_id: PathId) -> None:
    """Delete it and its postings. Jobs that the user has marked are kept."""
    with database.writing() as db:
        sources.remove(db, source_id)


@router.post("/follow")
def follow_employers(given: Names) -> list[Record]:
    """As `jobcrawl follow --json`. No request is sent to any site."""
    with database.writing() as db:
        with about("names"):
            findings = employers.look_up(db, given.names, as_typed=given.as_typed)
        return follows.follow(db, findings, dry_run=given.dry_run)


@router.post("/unfollow")
def unfollow_list(given: Unfollowed) -> list[Record]:
    """As `jobcrawl unfollow --json`."""
    with database.writing() as db, about("list"):
        return unfollowing.unfollow_list(db, given.list, remove=given.remove, dry_run=given.dry_run)


@router.get("/employers")
def list_employers(wanted: Annotated[EmployerSearch, Query()]) -> Page:
    """As `jobcrawl employers --json`."""
    with view.reading() as db:
        return wanted.of_fixed_list(employers.search(db, wanted.q))


@router.post("/sources/{source_id}/disable")
def disable_source(source_id: PathId, final_run: bool = False) -> Record:
    """Stop collecting it. `final_run` keeps today's run."""
    with database.writing() as db:
        sources.disable(db, source_id, final_run=final_run)
        return sources.detail(db, source_id)


@router.post("/sources/{source_id}/enable")
def enable_source(source_id: PathId) -> Record:
    """Resume a disabled or parked source, from today."""
    with database.writing() as db:
        sources.enable(db, source_id)
        return sources.detail(db, source_id)


@router.post("/sources/{source_id}/collect")
def collect_source(source_id: PathId) -> Record:
    """Give today's run fresh attempts. `queued` is false if it is under way or has succeeded."""
    with database.writing() as db:
        queued = sources.collect(db, source_id)
        return sources.detail(db, source_id) | {"queued": queued}


@router.post("/sources/{source_id}/accept")
def accept_closures(source_id: PathId) -> Record:
    """Confirm that the postings on hold are gone. `accepted` is false if nothing was held."""
    with database.writing() as db:
        accepted = sources.accept(db, source_id)
        return sources.detail(db, source_id) | {"accepted": accepted}


@router.post("/sources/{source_id}/move")
def move_source(source_id: PathId, given: TypedSource) -> Record:
    """The employer is now at that address. No request is sent to the site. For the owner.

    The reply is the new source, with the `outcome`: `moved`, `waiting` for a reading, `held` for
    `accept`, `called_off` or `already_there`.
    """
    with database.writing() as db:
        followers.managed(db, source_id)
        with about("url" if given.url else "platform"):
            move = moves.move(db, source_id, given.resolve_all()[0])
        return sources.detail(db, move.new.id) | {"outcome": move.outcome}


@router.get("/platforms")
def list_platforms(cursor: Paging) -> Page:
    """As `jobcrawl platform list --json`."""
    with view.reading() as db:
        return cursor.of_fixed_list(platforms.describe_all(db))


@router.get("/platforms/{name}/categories")
def list_categories(name: Name, cursor: Paging) -> Page:
    """As `jobcrawl platform categories --json`."""
    return cursor.of_fixed_list(platforms.categories(name))
