"""The digest as a page."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from jobcrawl import config
from jobcrawl.alerts import digest, wording
from jobcrawl.store import database, watches
from jobcrawl.web.rendering import page

router = APIRouter()

_LONGEST_SECTION = 500


@router.api_route("/", methods=["GET", "HEAD"])
def today(days: Annotated[int, Query(ge=1, le=30)] = 1) -> Response:
    with database.reading() as db:
        news = digest.of_today(db, config.now(), days)
        has_watches = bool(watches.load(db))
    return page(
        "today",
        digest=news,
        days=days,
        has_watches=has_watches,
        sections=wording.headings(),
        longest=_LONGEST_SECTION,
        wording=wording,
    )
