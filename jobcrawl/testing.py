"""Testing a spider with no network and no database. Public, like `jobcrawl.api`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from jobcrawl.base_spiders.own_sites import SiteSpider
from jobcrawl.crawl.standalone import crawl_apart
from jobcrawl.demo.server import Hit, RehearsalServer, Reply
from jobcrawl.platforms import Platform
from jobcrawl.settings import FEED_EXPORT_FIELDS

__all__ = ["CrawlResult", "crawl"]


@dataclass(frozen=True)
class CrawlResult:
    postings: list[dict[str, Any]]
    """With the keys of a `scrapy crawl -O` feed."""
    coverage: str
    error: str | None
    requests: list[str]
    """The URLs asked for, in order, robots.txt included."""


def crawl(
    spider: Platform, replies: Mapping[str, object], *, now: str = "", **source: str
) -> CrawlResult:
    """Crawl one source (`slug=`, or `category=` and `keyword=`) under the real policy.

    `replies` gives each URL's reply: text or bytes as HTML, a number as that status, anything else
    as JSON. A URL answers the requests that have at least its query parameters, the most exact
    one first. Any other request gets 404. `now` is the present, in ISO 8601 with an offset.
    """
    if not (source or issubclass(spider, SiteSpider)):
        raise TypeError("name a source: slug=, or category=")
    assignment = spider.assignment_for(spider.source_named(**source))
    with RehearsalServer(lambda hit: _answer(replies, hit)) as server:
        rehearsal = {"UPSTREAM": server.origin, "DELAY_SCALE": "0", "NOW": now}
        environment = {f"JOBCRAWL_{name}": value for name, value in rehearsal.items()}
        logged = {"LOG_ENABLED": True, "LOG_LEVEL": "WARNING"}
        outcome = crawl_apart(spider, assignment, settings=logged, environment=environment)
    requests = [f"https://{hit.host}{hit.target}" for hit in server.hits]
    postings = [{key: getattr(item, key) for key in FEED_EXPORT_FIELDS} for item in outcome.items]
    return CrawlResult(postings, str(outcome.coverage), outcome.error, requests)


def _answer(replies: Mapping[str, object], hit: Hit) -> Reply | None:
    for url in sorted(replies, key=len, reverse=True):
        parts = urlsplit(url)
        is_here = (parts.netloc, parts.path or "/") == (hit.host, hit.path)
        if is_here and dict(parse_qsl(parts.query)).items() <= hit.query.items():
            reply = replies[url]
            if isinstance(reply, int):
                return Reply(status=reply)
            return Reply(reply) if isinstance(reply, str | bytes) else Reply.json(reply)
    return None
