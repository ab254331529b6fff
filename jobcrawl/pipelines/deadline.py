"""Turns a deadline's text into a state and a moment, and reads the publish date."""

from jobcrawl.domain.postings.dates import read_deadline, read_published
from jobcrawl.items import Fields
from jobcrawl.pipelines.base import PlatformPipeline


class DeadlinePipeline(PlatformPipeline):
    def alter(self, item: Fields) -> None:
        now, rules = item["fetched_at"], self.capabilities.deadline_rules
        deadline = read_deadline(item["deadline_text"], item["location"], now, rules)
        item["deadline_state"] = deadline.state
        item["deadline_at"] = deadline.at
        item["deadline_day_only"] = deadline.day_only
        self.count(f"deadlines/{deadline.state}")
        item["published_at"] = read_published(item["published_text"], now, rules)
