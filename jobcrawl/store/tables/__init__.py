"""The declared schema. A test holds the migrations to it."""

from jobcrawl.store.tables import alerts, links, platforms, postings, runs, sources
from jobcrawl.store.tables.base import metadata

__all__ = ["alerts", "links", "metadata", "platforms", "postings", "runs", "sources"]
