"""Hashes the body and the tags, and signs the posting in its platform's way."""

from typing import Any

from itemadapter import ItemAdapter

from jobcrawl.domain.crawl.signatures import digest, hash_text, sign
from jobcrawl.domain.postings.content import TRACKED_COLUMNS
from jobcrawl.pipelines.base import PlatformPipeline


class SignaturePipeline(PlatformPipeline):
    def process_item(self, item: Any) -> Any:
        adapter = ItemAdapter(item)
        if adapter["body_text"] is not None:
            adapter["body_hash"] = hash_text(adapter["body_text"])
        if adapter["normalised_tags"] is not None:
            adapter["tags_hash"] = digest(adapter["normalised_tags"])
        signature = sign(
            self.capabilities.signature_kind,
            version=adapter["version"],
            body_hash=adapter["body_hash"],
            fields=(adapter[column] for column in TRACKED_COLUMNS),
        )
        adapter["signature_kind"] = signature.kind
        adapter["signature_recipe"] = signature.recipe
        adapter["signature_value"] = signature.value
        return item
