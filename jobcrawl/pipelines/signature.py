"""Hashes the body and the tags, and signs the posting in its platform's way."""

from jobcrawl.domain.crawl.signatures import digest, hash_text, sign
from jobcrawl.domain.postings.content import TRACKED_COLUMNS
from jobcrawl.items import Fields
from jobcrawl.pipelines.base import PlatformPipeline


class SignaturePipeline(PlatformPipeline):
    def alter(self, item: Fields) -> None:
        if item["body_text"] is not None:
            item["body_hash"] = hash_text(item["body_text"])
        if item["normalised_tags"] is not None:
            item["tags_hash"] = digest(item["normalised_tags"])
        signature = sign(
            self.capabilities.signature_kind,
            version=item["version"],
            body_hash=item["body_hash"],
            fields=(item[name] for name in TRACKED_COLUMNS),
        )
        item["signature_kind"] = signature.kind
        item["signature_recipe"] = self.capabilities.recipe
        item["signature_value"] = signature.value
