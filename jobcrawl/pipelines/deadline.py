"""Turns a deadline's text into a state and a moment, and reads the publish date."""

from jobcrawl.domain.postings.dates import read_deadline, read_published
from jobcrawl.items import PostingItem
from jobcrawl.pipelines.base import PlatformPipeline


class DeadlinePipeline(PlatformPipeline):
    def alter(self, item: PostingItem) -> None:
        deadline = read_deadline(
            item.deadline_text,
            item.location,
            item.fetched_at,
            self.capabilities.deadline_rules,
        )
        item.deadline_state = deadline.state
        item.deadline_at = deadline.at
        item.deadline_day_only = deadline.day_only
        self.counts[f"deadlines/{deadline.state}"] += 1
        item.published_at = read_published(
            item.published_text, item.fetched_at, self.capabilities.deadline_rules
        )
