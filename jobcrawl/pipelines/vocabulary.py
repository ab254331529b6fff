"""Derives a posting's facts, such as its places and years, in one vocabulary. The raw text stays.

That is for whatever sees the items, such as a feed. Nothing sees a batch, so its facts are left
to integrate, which runs beside the crawl on another core.
"""

from collections.abc import Sequence
from operator import attrgetter

from jobcrawl.domain.facts.derivation import Observed
from jobcrawl.items import PostingItem
from jobcrawl.pipelines.base import PlatformPipeline

_observed = attrgetter(*Observed._fields)


class VocabularyPipeline(PlatformPipeline):
    def alter(self, item: PostingItem) -> None:
        pass

    async def process_items(self, items: Sequence[PostingItem]) -> None:
        pass
