"""An Atom feed for each watch, and the calendars. Each has a key that opens it alone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.accounts import view
from jobcrawl.app.accounts.pages import CHALLENGE
from jobcrawl.app.exports import service
from jobcrawl.app.exports.calendar import calendar, version_of
from jobcrawl.app.search.rules.criteria import Search, Watch
from jobcrawl.app.search.service import searching, watching
from jobcrawl.app.web import links, rendering
from jobcrawl.app.web.inputs import Id, PathId
from jobcrawl.domain.errors import NotFoundError

router = APIRouter(prefix="/feeds", tags=["feeds"], default_response_class=Response)

_ENTRIES = 200

_Which = Callable[[accounts.Feeds, datetime | None], accounts.Feed]
"""A feed, given when its watch was added."""
_Key = Annotated[str, Query(description="This feed's own, in place of the token.")]


@router.get("/watches/{watch_id}.atom")
@router.head("/watches/{watch_id}.atom", include_in_schema=False)
def watch_feed(request: Request, watch_id: PathId, key: _Key = "") -> Response:
    """The open jobs that were last found for the watch, newest first."""
    with _admitted(watch_id, key, lambda feeds, at: feeds.atom(watch_id, at)) as admitted:
        db, watch, is_shared = admitted
        wanted = Search(watch_id=watch_id, is_shared=is_shared)
        jobs, ids = searching.last_found(db, wanted, _ENTRIES), accounts.feed_ids(db)
    updated = max((job["first_seen_at"] for job in jobs), default=config.now())
    pages = links.to_page("/", str(request.base_url))
    feed = rendering.render(
        "exports/feed.xml",
        watch=watch,
        jobs=jobs,
        ids=ids,
        updated=updated,
        request=request,
        pages=pages,
    )
    return Response(feed, media_type="application/atom+xml; charset=utf-8")


@router.get("/deadlines.ics")
@router.head("/deadlines.ics", include_in_schema=False)
def deadlines(request: Request, watch_id: Id | None = None, key: _Key = "") -> Response:
    """Every deadline and your own dates or, for a watch, its deadlines alone."""
    with _admitted(watch_id, key, lambda feeds, at: feeds.calendar(watch_id, at)) as admitted:
        db, watch, is_shared = admitted
        wanted = Search(watch_id=watch_id, is_shared=bool(watch) and is_shared)
        found = searching.postings_query(db, wanted)
        name, served_at = watch.name if watch else None, str(request.base_url)
        text = calendar(db, found, with_own=watch is None, watch=name, served_at=served_at)
    return _unless_held(request, text)


@router.get("/mine.ics")
@router.head("/mine.ics", include_in_schema=False)
def own_dates(request: Request, key: _Key = "") -> Response:
    """The deadlines and next dates of the jobs that you have saved or applied for."""
    with _admitted(None, key, lambda feeds, _at: feeds.own_calendar()) as (db, *_):
        text = calendar(db, None, with_own=True, served_at=str(request.base_url))
    return _unless_held(request, text)


def _unless_held(request: Request, text: str) -> Response:
    tag = f'"{version_of(text)}"'
    headers = {"ETag": f"W/{tag}"}  # Weak, as the entries' time stamps move.
    held = request.headers.get("if-none-match", "")
    if tag in held or held == "*":
        return Response(status_code=304, headers=headers)
    return Response(text, headers=headers, media_type=service.MEDIA_TYPES[service.Format.ICS])


@contextmanager
def _admitted(
    watch_id: int | None, key: str, which: _Which
) -> Iterator[tuple[Connection, Watch | None, bool]]:
    """The feed's account's view and its watch, and whether the reader is someone else."""
    reader = acting.account_id()
    with acting.acting_as(claimed := accounts.Feeds.account_of(key)):
        has_key = bool(key) and _opens(key, watch_id, which)
    if not (has_key or reader):
        message = "the key is not this feed's; sign in and copy its address again"
        raise HTTPException(401, message, CHALLENGE)
    with acting.acting_as(claimed if has_key else reader), view.reading() as db:
        yield db, watching.get(db, watch_id) if watch_id else None, acting.account_id() != reader


def _opens(key: str, watch_id: int | None, which: _Which) -> bool:
    """Without the right key, nobody learns which accounts and watches there are."""
    with suppress(NotFoundError), view.reading() as db:
        added_at = watching.get(db, watch_id).added_at if watch_id else None
        return accounts.is_same(key, which(accounts.Feeds(db, ""), added_at).key)
    return False
