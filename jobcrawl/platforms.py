"""The registry of platforms, which is Scrapy's spider loader."""

import re
from functools import cache
from typing import Any

from scrapy.settings import Settings
from scrapy.spiderloader import SpiderLoader

from jobcrawl.domain.descriptors import CollectionDescriptor
from jobcrawl.domain.errors import InputError, NotFoundError
from jobcrawl.spiders.base.spider import PlatformSpider

Platform = type[PlatformSpider[Any]]

_LONGEST_URL = 4_000


class PlatformLoader(SpiderLoader):
    def load(self, spider_name: str) -> Platform:
        if spider_name not in self.list():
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


def get(name: str) -> Platform:
    return _loader().load(name.strip().lower())


def every() -> list[Platform]:
    return [get(name) for name in sorted(_loader().list())]


def detect(url: str) -> tuple[Platform, CollectionDescriptor]:
    """The platform and source that a pasted URL shows. No request is sent."""
    if len(url) > _LONGEST_URL:
        raise InputError(f"a URL has at most {_LONGEST_URL} characters")
    address = re.sub(r"^(https?:)?//", "", url.strip(), flags=re.IGNORECASE)
    for platform in every():
        if descriptor := platform.from_url(address):
            return platform, descriptor
    raise InputError(f"no known platform has the URL {url!r}; see `jobcrawl platform list`")
