"""Trying a spider on one list page and one detail, with nothing stored."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from jobcrawl import __version__, config
from jobcrawl.base_spiders.boards import AggregatorSpider
from jobcrawl.base_spiders.kinds import CompanySpider
from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.descriptors import Aggregator, CollectionDescriptor
from jobcrawl.domain.errors import InputError, JobcrawlError
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.engine.standalone import crawl_apart
from jobcrawl.registry import platforms
from jobcrawl.services import sources as source_service
from jobcrawl.services.check_report import report
from jobcrawl.store import database, locks, sources
from jobcrawl.store import platforms as platform_store
from jobcrawl.transport.cassette import Playback, check_writable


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
    if slug or category or source_service.is_url(target):
        wanted = source_service.resolve(target, slug=slug, category=category)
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
    registered = sources.of_platform(db, platform.name)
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
        return platform.describe(category=platform.categories[0].code)
    if active := [each for each in registered if each.is_active()]:
        return _whole_listing(min(active, key=lambda each: each.parked_on is not None))
    if issubclass(platform, CompanySpider) and platform.sample_slug:
        return platform.describe(slug=platform.sample_slug)
    raise InputError(f"which {platform.name} board? Give --slug, or the URL of a career page")


def _whole_listing(source: JobSource) -> CollectionDescriptor:
    descriptor = source.descriptor(config.today())
    if isinstance(descriptor, Aggregator):
        return replace(descriptor, last_successful_collection_at=None)
    return descriptor
