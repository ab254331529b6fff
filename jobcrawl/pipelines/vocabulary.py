"""Derives a posting's facts, such as its places and years, in one vocabulary. The raw text stays.

They are staged with the posting, so integrate need not read a new posting's body again.
"""

from typing import Any

from itemadapter import ItemAdapter

from jobcrawl.domain.postings.facts import Observed, derive


class VocabularyPipeline:
    def process_item(self, item: Any) -> Any:
        adapter = ItemAdapter(item)
        text = Observed._make(adapter[name] for name in Observed._fields)
        adapter.update(derive(text, adapter["fetched_at"]).fact_values())
        return item
