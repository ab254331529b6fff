"""Derives a posting's facts, such as its places and years, in one vocabulary. The raw text stays.

They are staged with the posting, so integrate need not read a new posting's body again.
"""

from operator import attrgetter

from jobcrawl.domain.postings.facts import FACT_COLUMNS, Observed, derive
from jobcrawl.items import PostingItem
from jobcrawl.pipelines.base import PlatformPipeline

_observed = attrgetter(*Observed._fields)


class VocabularyPipeline(PlatformPipeline):
    def alter(self, item: PostingItem) -> None:
        facts = derive(Observed._make(_observed(item)), item.fetched_at)
        for name in FACT_COLUMNS:
            setattr(item, name, getattr(facts, name))
