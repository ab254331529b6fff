"""What the pipelines share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Self, cast

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler

from jobcrawl.crawl.spider import PlatformSpider
from jobcrawl.items import PostingItem


class PlatformPipeline:
    """One step that alters a posting in place, alone or in a batch."""

    def __init__(self, crawler: Crawler) -> None:
        assert issubclass(crawler.spidercls, PlatformSpider)
        self.capabilities = crawler.spidercls.capabilities
        self.counts: Counter[str] = Counter()
        """Added to the stats once a batch, since Scrapy inspects every such call."""
        self._stats = crawler.stats

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def alter(self, item: PostingItem) -> None:
        raise NotImplementedError

    def process_item(self, item: Any) -> Any:
        self._alter_all([as_posting(item)])
        return item

    async def process_items(self, items: Sequence[PostingItem]) -> None:
        self._alter_all(items)

    def _alter_all(self, items: Iterable[PostingItem]) -> None:
        self.counts.clear()
        for item in items:
            self.alter(item)
        for name, count in self.counts.items():
            self._stats.inc_value(name, count)


def as_posting(item: Any) -> PostingItem:
    """A plug-in's pipeline may have turned the item into a dict, or any other kind."""
    return item if isinstance(item, PostingItem) else cast(PostingItem, _ByAttribute(item))


class _ByAttribute:
    def __init__(self, item: Any) -> None:
        vars(self)["_adapter"] = ItemAdapter(item)

    def __getattr__(self, name: str) -> Any:
        return self._adapter[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self._adapter[name] = value
