"""Turns a deadline's text into a state and a moment, and reads the publish date."""

from typing import Any

from itemadapter import ItemAdapter

from jobcrawl.domain.postings.local_deadline import read_deadline
from jobcrawl.domain.postings.publication import read_published
from jobcrawl.pipelines.base import PlatformPipeline


class DeadlinePipeline(PlatformPipeline):
    def process_item(self, item: Any) -> Any:
        adapter = ItemAdapter(item)
        deadline = read_deadline(
            adapter["deadline_text"],
            adapter["location"],
            adapter["fetched_at"],
            self.capabilities.deadline_rules,
        )
        adapter["deadline_state"] = deadline.state
        adapter["deadline_at"] = deadline.at
        adapter["deadline_day_only"] = deadline.day_only
        self.count(f"deadlines/{deadline.state}")
        adapter["published_at"] = read_published(
            adapter["published_text"], adapter["fetched_at"], self.capabilities.deadline_rules
        )
        return item
