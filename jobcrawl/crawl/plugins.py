"""Spiders that separately installed packages register through an entry point."""

import re
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from jobcrawl.base_spiders.boards import AggregatorSpider
from jobcrawl.base_spiders.kinds import CompanySpider
from jobcrawl.crawl.spider import PlatformSpider
from jobcrawl.domain.crawl.capabilities import SourceCapabilities

GROUP = "jobcrawl.spiders"
NAME_PATTERN = r"[a-z][a-z0-9_]{0,49}"


@dataclass
class Plugins:
    spiders: dict[str, type[PlatformSpider[Any]]] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)
    """Why a name's plug-in is not in use."""


def load_plugins(built_in: Container[str]) -> Plugins:
    """A plug-in that is broken, or whose name is taken, costs that plug-in alone."""
    claims: dict[str, list[EntryPoint]] = defaultdict(list)
    for entry in entry_points(group=GROUP):
        claims[entry.name].append(entry)

    plugins = Plugins()
    for name, entries in sorted(claims.items()):
        if name in built_in:
            cause = "a built-in platform has that name"
        elif len(entries) > 1:
            # Which one collected the stored postings cannot be told, and their ids may differ.
            cause = "they claim the same name; uninstall one"
        else:
            try:
                plugins.spiders[name] = _checked(name, entries[0].load())
                continue
            except (Exception, SystemExit) as error:
                cause = f"{type(error).__name__}: {error}"
        packages = " and ".join(sorted(each.dist.name for each in entries if each.dist))
        plugins.problems[name] = f"the plug-in {name!r} of {packages} is not loaded: {cause}"
    return plugins


def _checked(name: str, spider: Any) -> type[PlatformSpider[Any]]:
    if not (isinstance(spider, type) and issubclass(spider, CompanySpider | AggregatorSpider)):
        raise TypeError("the entry point must be a subclass of CompanySpider or AggregatorSpider")
    if spider.name != name or not re.fullmatch(NAME_PATTERN, name):
        raise ValueError(f"the spider and its entry point need one name, matching {NAME_PATTERN}")
    if not isinstance(spider.capabilities, SourceCapabilities):
        raise TypeError("`capabilities` must be a SourceCapabilities")
    if spider.capabilities.is_aggregator != issubclass(spider, AggregatorSpider):
        raise ValueError("`source_type` does not agree with the spider's base class")
    if issubclass(spider, AggregatorSpider) and not spider.categories:
        raise ValueError("a job board needs `categories`")
    for patterns in (spider.url_patterns, getattr(spider, "page_signs", ())):
        if isinstance(patterns, str):
            raise TypeError(f"{patterns!r} must be in a tuple")
        for pattern in patterns:
            re.compile(pattern)
    return spider
