"""Plain crawls that record or replay a cassette."""

import json
from base64 import b64decode


def crawl_with(world, platform, source, *more, status=0, **cassettes):
    """Takes record=PATH or replay=PATH."""
    options = [("-a", f"{name}={value}") for name, value in source.items()]
    options += [("-s", f"JOBCRAWL_{mode.upper()}={path}") for mode, path in cassettes.items()]
    return world.crawl(platform, *(part for pair in options for part in pair), *more, status=status)


def scrape_with(world, platform, source, *more, **cassettes):
    """The items, by id."""
    feed = world.folder / "items.jsonl"
    crawl_with(world, platform, source, *more, "-O", feed, **cassettes)
    items = [json.loads(line) for line in feed.read_text().split("\n") if line]
    return sorted(items, key=lambda item: item["source_job_id"])


def laid_open(cassette):
    """All that a cassette holds, bodies decoded."""
    interactions = json.loads(cassette.read_text())["http_interactions"]
    bodies = (each[side]["body"] for each in interactions for side in ("request", "response"))
    decoded = b"".join(b64decode(body["base64_string"]) for body in bodies)
    return cassette.read_text() + decoded.decode("latin-1")
