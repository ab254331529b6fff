"""The framework's declared schema. A test holds the migrations to it."""

from jobcrawl.store.tables import jobs, postings, runs, sources

__all__ = ["jobs", "postings", "runs", "sources"]  # They refer to one another by name.
