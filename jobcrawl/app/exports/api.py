"""An Atom feed for each watch, and the calendars. Each has a key that opens it alone."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app.accounts import pages as accounts_pages
from jobcrawl.app.accounts import queries as accounts_queries
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.exports import service
from jobcrawl.app.exports.calendar import calendar, version_of
from jobcrawl.app.search import service as search
from jobcrawl.app.search.queries.jobs import Search, postings_query
from jobcrawl.app.web import current, rendering
from jobcrawl.app.web.inputs import Id, PathId
from jobcrawl.store import database

router = APIRouter(prefix="/feeds", tags=["feeds"], default_response_class=Response)

_ENTRIES = 200
_CALENDAR = "deadlines.ics"
_ATOM = "watches/{watch_id}.atom"

_Key = Annotated[str, Query(description="This feed's own, in place of the token.")]


def address(feed: str, watch_id: int | None = None) -> str:
    """A feed's whole URL, with the key that a reader needs who cannot sign in."""
    request = current.request()
    if not hasattr(request.state, "feed_keys"):  # A page asks for many.
        with database.reading() as db:
            request.state.feed_keys = _keys(db)
    key = request.state.feed_keys.get((feed, watch_id), "")
    of_watch = f"watch_id={watch_id}&" if watch_id else ""
    return f"{request.base_url}feeds/{feed}?{of_watch}key={key}"


@router.get(f"/{_ATOM}")
@router.head(f"/{_ATOM}", include_in_schema=False)
def watch_feed(request: Request, watch_id: PathId, key: _Key = "") -> Response:
    """The watch's newest open jobs."""
    with database.reading() as db:
        _admit(db, request, key, _ATOM.format(watch_id=watch_id))
        watch = search.get_watch(db, watch_id)
        wanted = Search(watch_id=watch_id, is_shared=not accounts_pages.is_owner(request))
        jobs = search.find(db, wanted, range(_ENTRIES), facets={}).jobs
        ids = accounts_queries.feed_ids(db)
    updated = max((job["first_seen_at"] for job in jobs), default=config.now())
    feed = rendering.render(
        "exports/feed.xml", watch=watch, jobs=jobs, ids=ids, updated=updated, request=request
    )
    return Response(feed, media_type="application/atom+xml; charset=utf-8")


@router.get(f"/{_CALENDAR}")
@router.head(f"/{_CALENDAR}", include_in_schema=False)
def deadlines(request: Request, watch_id: Id | None = None, key: _Key = "") -> Response:
    """Every deadline and your own dates or, for a watch, its deadlines alone."""
    with database.reading() as db:
        _admit(db, request, key, _CALENDAR, watch_id)
        name = search.get_watch(db, watch_id).name if watch_id else None
        is_shared = watch_id is not None and not accounts_pages.is_owner(request)
        found = postings_query(db, Search(watch_id=watch_id, is_shared=is_shared), config.now())
        text = "".join(calendar(db, found, with_own=watch_id is None, name=name))
    tag = f'"{version_of(text)}"'
    headers = {"ETag": f"W/{tag}"}  # Weak, as the entries' time stamps move.
    held = request.headers.get("if-none-match", "")
    if tag in held or held == "*":
        return Response(status_code=304, headers=headers)
    return Response(text, headers=headers, media_type=service.MEDIA_TYPES[service.Format.ICS])


def _admit(
    db: Connection, request: Request, key: str, feed: str, watch_id: int | None = None
) -> None:
    right = _keys(db).get((feed, watch_id))
    if not ((right and accounts.is_same(key, right)) or accounts_pages.is_owner(request)):
        message = "the key is not this feed's; copy its address again from /watches"
        raise HTTPException(401, message, accounts_pages.CHALLENGE)


def _keys(db: Connection) -> dict[tuple[str, int | None], str]:
    """By the arguments of `address`.

    A restore can give a watch's id to another watch, so its keys depend on when it was added.
    """
    born: dict[tuple[str, int | None], float | None] = {(_CALENDAR, None): None}
    for watch_id, added_at in accounts_queries.watches_added(db).items():
        for feed in ((_CALENDAR, watch_id), (_ATOM.format(watch_id=watch_id), None)):
            born[feed] = added_at.timestamp() if added_at else None
    home = accounts_queries.feed_ids(db).token
    return {feed: accounts.signature("feed", home, *feed, at) for feed, at in born.items()}
