"""The registry of platforms, which is Scrapy's spider loader."""

import logging
import re
from contextlib import suppress
from functools import cache
from typing import Any

from scrapy.settings import BaseSettings, Settings
from scrapy.spiderloader import SpiderLoader

from jobcrawl.crawl.plugins import load_plugins
from jobcrawl.crawl.spider import PlatformSpider
from jobcrawl.domain.crawl.descriptors import CollectionDescriptor, CompanyBound
from jobcrawl.domain.crawl.whitelist import Whitelist, without_scheme
from jobcrawl.domain.errors import InputError, NotFoundError, SetupError

logger = logging.getLogger(__name__)

Platform = type[PlatformSpider[Any]]

FALLBACK_BOARD = "saramin"
"""Where an employer is followed when its own site cannot be read."""

_FORBIDDEN_TO_FOLLOW = ("recruiter", "smartrecruiters", "posco", "wanted")
"""By robots.txt or by their terms, under the names that the directory of employers gives them."""
_LONGEST_URL = 4_000
_FORBIDS = "its robots.txt forbids the API that lists its postings"
_NO_SPIDER = "it has no spider; a plug-in can add one"
_UNSUPPORTED = {
    "recruiter.co.kr": ("recruiter.co.kr (JOBFLEX)", _FORBIDS),
    "smartrecruiters.com": ("SmartRecruiters", _FORBIDS),
    "recruit.posco.com": ("POSCO's career site", "its robots.txt forbids crawlers"),
    "jasoseol.com": ("Jasoseol", "its terms forbid crawlers"),
    "careerlink.kr": ("Careerlink", _NO_SPIDER),
}


class UnknownSite(InputError):
    """A URL that shows no platform."""


class UnsupportedSite(InputError):
    """A URL of a hiring system that we know and do not collect."""


class PlatformLoader(SpiderLoader):
    """The built-in spiders, then those of plug-ins."""

    def __init__(self, settings: BaseSettings) -> None:
        super().__init__(settings)
        plugins = load_plugins(built_in=self._spiders)
        self._spiders.update(plugins.spiders)
        self._problems = plugins.problems
        for problem in plugins.problems.values():
            logger.warning("%s", problem)

    def lend(self, spider: Platform) -> str:
        """Have one command take this class for its name."""
        self._spiders[spider.name] = spider
        return spider.name

    def load(self, spider_name: str) -> Platform:
        if spider_name not in self._spiders:
            if problem := self._problems.get(spider_name):
                raise SetupError(problem)
            known = ", ".join(sorted(self.list()))
            raise NotFoundError(f"unknown platform {spider_name!r}; the platforms are {known}")
        spider = super().load(spider_name)
        if not issubclass(spider, PlatformSpider):
            raise InputError(f"{spider_name} must extend CompanySpider or AggregatorSpider")
        return spider


@cache
def _loader() -> PlatformLoader:
    settings = Settings()
    settings.setmodule("jobcrawl.settings")
    return PlatformLoader(settings)


@cache
def _in_loading_order() -> tuple[Platform, ...]:
    return tuple(map(_loader().load, _loader().list()))


def get(name: str) -> Platform:
    return _loader().load(name.strip().lower())


def every() -> list[Platform]:
    return sorted(_in_loading_order(), key=lambda platform: platform.name)


def forbids_crawling(name: str) -> bool:
    return name in _FORBIDDEN_TO_FOLLOW


def detect(url: str) -> tuple[Platform, CollectionDescriptor]:
    """The platform and source that a pasted URL shows. No request is sent."""
    if len(url) > _LONGEST_URL:
        raise InputError(
            f"a URL has at most {_LONGEST_URL} characters", code="too_long", most=_LONGEST_URL
        )
    address = without_scheme(url)
    for platform in _in_loading_order():
        if descriptor := _from_url(platform, address):
            return platform, descriptor
    host = re.split(r"[/?#]", address)[0].lower()
    for domain, (name, cause) in _UNSUPPORTED.items():
        if f".{host}".endswith(f".{domain}"):
            raise UnsupportedSite(
                f"{host} is on {name}, which is not supported: {cause}",
                code="unsupported_site",
                name=name,
            )
    raise UnknownSite(
        f"no known platform has the URL {url!r}; "
        "`jobcrawl source detect --fetch URL` looks for one behind a company's own page",
        code="unknown_site",
    )


def serving(url: str) -> Platform | None:
    """The platform whose crawls send requests to that URL's host."""
    for platform in _in_loading_order():
        source = None
        with suppress(InputError):
            source = _from_url(platform, without_scheme(url))
        if Whitelist.of(platform.capabilities.policy, source).allows_host(url):
            return platform
    return None


def slug_for(platform: Platform, board: CompanyBound) -> str:
    """What to give as --slug to name this very board: its slug, unless that lacks its host."""
    try:
        is_enough = platform.describe(slug=board.slug) == board
    except InputError:
        is_enough = False
    return board.slug if is_enough else board.base_url or board.slug


def _from_url(platform: Platform, address: str) -> CollectionDescriptor | None:
    try:
        descriptor: CollectionDescriptor | None = platform.from_url(address)
    except InputError:
        raise
    except Exception as error:  # One spider's fault must not hide the platforms after it.
        logger.warning("%s could not read a URL: %r", platform.name, error)
        return None
    return descriptor
