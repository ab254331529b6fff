"""Helping while an employer's own site is down: a stand-in, and a look for its new address."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from urllib.parse import urlsplit

from sqlalchemy import Connection

from jobcrawl import config, platforms
from jobcrawl.app import acting
from jobcrawl.app.following.queries import follows
from jobcrawl.app.following.queries import handover as queries
from jobcrawl.app.following.service import detection, employers, followers, sources
from jobcrawl.app.following.service.sources import Registration
from jobcrawl.domain.crawl.descriptors import CompanyBound
from jobcrawl.domain.errors import InputError, JobcrawlError
from jobcrawl.domain.names.directory import Employer
from jobcrawl.domain.sources import outages
from jobcrawl.domain.sources.source import JobSource, identity_key
from jobcrawl.employers import directory
from jobcrawl.store import database
from jobcrawl.store import platforms as platform_store
from jobcrawl.store import sources as store

# When a whole platform is down, the digest must not wait for every employer's page.
_LOOKS_AT_ONCE = 5
_PAGES_A_LOOK = 3


def begin_stand_ins() -> bool:
    """True when one was queued."""
    with database.writing() as db:
        now = config.now()
        begun = [_begin(db, each, now) for each in store.active(db) if outages.wants_stand_in(each)]
    return any(begun)


def _begin(db: Connection, source: JobSource, now: datetime) -> bool:
    employer = _employer(source)
    name = employer.name_on_boards if employer else source.company
    if not name or (not employer and name == source.slug):
        return False  # A slug is no name to search for.
    try:
        wanted = employers.on_board(name)
    except InputError:
        return False
    stored = employers.stored_source(db, wanted)
    board = stored or sources.create(db, wanted)
    if not stored or (board.stands_in_for and not board.is_active()):
        # What came since its last outage is no news either.
        board.stands_in_for, board.last_success_at = source.id, None
        store.save(db, board)
    for follow in follows.find(db, source_id=source.id, paused_at=None):
        with acting.acting_as(follow.account_id):
            if followers.stand_in(db, store.get(db, board.id), source, now):
                source.stood_in_at = now
                for each in (source.id, board.id):
                    detail = f"source {board.id} for {source.id}"
                    followers.log(db, each, now, "stand-in began", detail)
    store.save(db, source)
    return source.stood_in_at is not None


def _employer(source: JobSource) -> Employer | None:
    """By the name on its postings, since only that links them to their copies on a job board."""
    if source.company:
        found = directory().posting_as(source.company)
    else:
        tenant = "" if source.slug == source.platform else source.slug
        found = directory().on_site(source.platform, tenant)
    return next(iter(found), None)


def look_for_moves() -> None:
    """Each look is noted before it is made, so one that hangs or is killed is not repeated."""
    for _ in range(_LOOKS_AT_ONCE):
        with database.writing() as db:
            now = config.now()
            source = next((s for s in store.active(db) if outages.is_due_for_a_look(s, now)), None)
            if source is None:
                return
            source.looked_at = now
            store.save(db, source)
            pages, listed = _pages(db, source, now), _in_directory(db, source)
        if found := next((each for each in _boards(pages, listed) if _is_new(each, source)), None):
            with database.writing() as db:
                _offer(db, source.id, found)


def _pages(db: Connection, source: JobSource, now: datetime) -> list[str]:
    """A page on a platform is the board itself, or somebody else's."""
    paused = platform_store.load_pauses(db, now)
    pages = outages.career_pages(source, *queries.latest_links_and_bodies(db, source.id))
    own = (each for each in pages if _is_own(each) and urlsplit(each).hostname not in paused)
    return list(islice(own, _PAGES_A_LOOK))


def _is_own(url: str) -> bool:
    try:
        platforms.detect(url)
    except InputError as error:
        return isinstance(error, platforms.UnknownSite)
    return False


def _in_directory(db: Connection, source: JobSource) -> Registration | None:
    if employer := _employer(source):
        with suppress(InputError):
            permits = platform_store.load_permits(db)
            return employers.for_employer(employer, directory(), permits).source
    return None


def _boards(pages: list[str], listed: Registration | None) -> Iterator[Registration]:
    for url in pages:
        with suppress(JobcrawlError):
            yield from detection.detect(url, fetch=True)
    if listed:
        yield listed


def _is_new(found: Registration, source: JobSource) -> bool:
    """A list that was only guessed from a page's links is not worth an offer."""
    board = found.descriptor
    is_same = identity_key(found.identity) == identity_key(vars(source)) or (
        found.platform.name == source.platform and source.names_affiliates
    )
    return isinstance(board, CompanyBound) and not board.options and not is_same


def _offer(db: Connection, source_id: int, found: Registration) -> None:
    offer = found.platform.name, detection.options(found)["slug"]
    for source in store.active(db):  # Unless it was removed or paused meanwhile.
        if source.id == source_id and offer != (source.offered_platform, source.offered_slug):
            source.offered_platform, source.offered_slug = offer
            store.save(db, source)
            store.log(db, source.id, config.now(), "new address found", " ".join(offer))
