"""An Atom feed for each watch, and the calendar of deadlines."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from jobcrawl import config
from jobcrawl.alerts.calendar import calendar, version_of
from jobcrawl.services import exports, search, watches
from jobcrawl.store import database
from jobcrawl.store.reading import feed_ids
from jobcrawl.store.search.finding import Search
from jobcrawl.web import rendering, visit
from jobcrawl.web.inputs import Id, PathId, PostingFilters

router = APIRouter(prefix="/feeds")

_ENTRIES = 200


def address(feed: str, **query: object) -> str:
    """A feed's whole URL, with the key that a reader needs who cannot send a password."""
    request = visit.request()
    if key := request.app.state.access.feed_key:
        query["key"] = key
    return f"{request.base_url}feeds/{feed}{'?' * bool(query)}{urlencode(query)}"


@router.api_route("/watches/{watch_id}.atom", methods=["GET", "HEAD"])
def watch_feed(request: Request, watch_id: PathId) -> Response:
    with database.reading() as db:
        watch = watches.get(db, watch_id)
        jobs = search.find(db, Search(watch_id=watch_id), range(_ENTRIES), facets={}).jobs
        ids = feed_ids.load(db)
    updated = max((job["first_seen_at"] for job in jobs), default=config.now())
    feed = rendering.render(
        "feed.xml", watch=watch, jobs=jobs, ids=ids, updated=updated, request=request
    )
    return Response(feed, media_type="application/atom+xml; charset=utf-8")


@router.api_route("/deadlines.ics", methods=["GET", "HEAD"])
def deadlines(request: Request, watch_id: Id | None = None) -> Response:
    with database.reading() as db:
        found = PostingFilters(watch_id=watch_id).query(db)
        name = watches.get(db, watch_id).name if watch_id else None
        text = "".join(calendar(db, found, with_own=True, name=name))
    tag = f'"{version_of(text)}"'
    headers = {"ETag": f"W/{tag}"}  # Weak, as the entries' time stamps move.
    held = request.headers.get("if-none-match", "")
    if tag in held or held == "*":
        return Response(status_code=304, headers=headers)
    return Response(text, headers=headers, media_type=exports.MEDIA_TYPES[exports.Format.ICS])
