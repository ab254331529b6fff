"""Reading one page that the user names, under the same policy as any crawl."""

from jobcrawl.base_spiders.visitor import Sighting, VisitorSpider
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.engine.standalone import crawl_apart


def read_page(url: str) -> Sighting:
    outcome = crawl_apart(VisitorSpider, VisitorSpider.assignment_for(VisitorSpider.board(url)))
    if not isinstance(sighting := outcome.state.get("sighting"), Sighting):
        raise JobcrawlError(
            f"the page could not be read: {outcome.error}", code="unreadable", cause=outcome.error
        )
    return sighting
