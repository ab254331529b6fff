"""Serving the saved replies of real sites, and checking postings against their labels."""

import json

from jobcrawl import platforms
from jobcrawl.demo.server import Reply
from tests.shared import SHARED


def saved(platform, name):
    return Reply((SHARED / "platforms" / platform / "captures" / name).read_bytes())


def answering(replies):
    """A site that gives each reply to the requests whose target holds its key."""
    return lambda hit: next((reply for part, reply in replies.items() if part in hit.target), None)


def labelled(platform, name, items):
    """Check the count, titles and companies. Returns each labelled posting with its item."""
    labels = json.loads(saved(platform, f"{name}.expected.json").body)
    by_id = {item["source_job_id"]: item for item in items}
    assert len(by_id) == len(items) == labels["distinct_postings"]
    pairs = [(label, by_id[label["id"]]) for label in labels["first"] + labels["odd"]]
    for label, item in pairs:
        assert item["title"] == label["title"]
        assert item["source_company_name"] == label.get("company")
    return pairs


def reader_of(name, slug):
    """A spider whose hooks can be called for that source outside a crawl."""
    platform = platforms.get(name)
    return type(name, (platform,), {"source": platform.source_named(slug=slug)})()
