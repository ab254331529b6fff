"""Trying a spider on one list page and one detail, with nothing stored."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from jobcrawl import __version__, config, platforms
from jobcrawl.app.following.service import sources
from jobcrawl.base_spiders.boards import AggregatorSpider
from jobcrawl.base_spiders.kinds import CompanySpider
from jobcrawl.crawl.redaction import redact
from jobcrawl.crawl.standalone import Outcome, crawl_apart
from jobcrawl.crawl.transport.cassette import Playback, check_writable
from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.capabilities import STRUCTURED_FIELDS, SourceCapabilities
from jobcrawl.domain.crawl.descriptors import Aggregator, CollectionDescriptor
from jobcrawl.domain.errors import InputError, JobcrawlError
from jobcrawl.domain.facts.deadline import DeadlineState
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.domain.text import clean_line
from jobcrawl.items import PostingItem
from jobcrawl.store import database, locks
from jobcrawl.store import platforms as platform_store
from jobcrawl.store import sources as source_store

_ON_EVERY_PLATFORM = ("title", "url", "company")
_LONGEST_EXAMPLE = 70
_MOST_ERRORS = 10


def check(
    target: str,
    *,
    slug: str = "",
    category: str = "",
    record: Path | None = None,
    replay: Path | None = None,
) -> dict[str, Any]:
    """`target` is a platform's name or a URL."""
    if record and replay:
        raise InputError("give --record or --replay, not both")
    if record:
        check_writable(record)
    playback = Playback(replay) if replay else None
    if slug or category or sources.is_url(target):
        wanted = sources.resolve(target, slug=slug, category=category)
        platform, descriptor = wanted.platform, wanted.descriptor
    else:
        platform, descriptor = platforms.get(target), None

    with database.connect() as db:
        with db.begin():
            assignment = _assignment(db, platform, descriptor)
            if playback:
                # Nothing is sent, and whoever recorded it may have had a permit.
                assignment = replace(assignment, has_permit=playback.went_past_robots, pauses={})
            elif not locks.try_hold_for_session(db, f"platform:{platform.name}"):
                raise JobcrawlError(f"{platform.name} is being crawled; check it when that ends")
        settings = {"JOBCRAWL_RECORD": record, "JOBCRAWL_REPLAY": replay}
        sample = crawl_apart(platform, assignment, settings=settings)
    heading = {"platform": platform.name, "source": assignment.label, "version": __version__}
    return heading | report(sample, platform.capabilities)


def _assignment(
    db: Connection, platform: platforms.Platform, descriptor: CollectionDescriptor | None
) -> Assignment:
    registered = source_store.of_platform(db, platform.name)
    descriptor = descriptor or _default_source(platform, registered)
    same = [each for each in registered if _whole_listing(each) == descriptor]
    return Assignment(
        descriptor=descriptor,
        label=platform.label(descriptor),
        extra_hosts=same[0].extra_hosts if same else (),
        has_permit=platform.name in platform_store.load_permits(db),
        pauses=platform_store.load_pauses(db, config.now()),
        is_sample=True,
    )


def _default_source(
    platform: platforms.Platform, registered: list[JobSource]
) -> CollectionDescriptor:
    if issubclass(platform, AggregatorSpider):
        return platform.source_named(category=platform.categories[0].code)
    if active := [each for each in registered if each.is_active()]:
        return _whole_listing(min(active, key=lambda each: each.parked_on is not None))
    if issubclass(platform, CompanySpider) and platform.sample_slug:
        return platform.source_named(slug=platform.sample_slug)
    raise InputError(f"which {platform.name} board? Give --slug, or the URL of a career page")


def _whole_listing(source: JobSource) -> CollectionDescriptor:
    descriptor = source.descriptor(config.today())
    if isinstance(descriptor, Aggregator):
        return replace(descriptor, last_successful_collection_at=None)
    return descriptor


def report(sample: Outcome, capabilities: SourceCapabilities) -> dict[str, Any]:
    expected = {*_ON_EVERY_PLATFORM, *capabilities.structured_fields}
    if capabilities.gives_deadlines:
        expected.add("deadline")
    # The one with its detail goes first, so that the examples are of one posting where they can be.
    items = sorted(sample.items, key=lambda item: item.detail_read_at is None)
    names = (*_ON_EVERY_PLATFORM, "deadline", *STRUCTURED_FIELDS) if items else ()
    unparsed = (item.deadline_text for item in items if _is_unparsed(item) and item.deadline_text)
    errors = sample.unread if sample.coverage.is_normal else [str(sample.error), *sample.unread]
    return {
        "ok": not errors,
        "errors": errors[:_MOST_ERRORS],
        "requests": sample.stats.get("downloader/response_count", 0),
        "postings": len(items),
        "details": sample.stats.get("details/fetched", 0),
        "fields": [_field(name, items, expected=name in expected) for name in names],
        "unparsed_deadlines": list(dict.fromkeys(map(_excerpt, unparsed)))[:_MOST_ERRORS],
    }


def _field(name: str, items: list[PostingItem], *, expected: bool) -> dict[str, Any]:
    values = [value for item in items if (value := _value(item, name))]
    return {
        "field": name,
        "status": "read" if values else "not_read" if expected else "not_offered",
        "postings": len(values),
        "example": _excerpt(values[0]) if values else None,
    }


def _value(item: PostingItem, name: str) -> str | None:
    match name:
        case "deadline" if item.deadline_at:
            return f"{item.deadline_text} -> {item.deadline_at:%Y-%m-%d %H:%M %z}"
        case "deadline":
            return "always open" if item.deadline_state == DeadlineState.OPEN_ENDED else None
        case "pay":
            amounts = "-".join(f"{each:.0f}" for each in (item.pay_min, item.pay_max) if each)
            return amounts and f"{amounts} {item.pay_currency or ''}"
        case "tags":
            return ", ".join(item.tags or ())
        case "body":
            return item.body_text
    value: str | None = getattr(item, name)
    return value


def _is_unparsed(item: PostingItem) -> bool:
    return item.deadline_state == DeadlineState.UNPARSED


def _excerpt(text: str) -> str:
    line = clean_line(redact(text))
    return line if len(line) <= _LONGEST_EXAMPLE else line[: _LONGEST_EXAMPLE - 1] + "…"
