"""The links that are read away from the pages: in digests, calendars and feeds."""

from jobcrawl import config
from jobcrawl.domain.text import without_tracking


def to_page(path: str, served_at: str = "") -> str:
    """At the public address, or else where the reader has reached us. Empty if neither is known."""
    pages = config.public_url() or served_at.rstrip("/")
    return pages and f"{pages}{path}"


def to_job(job_id: int | None, url: str | None, *, is_gone: bool, served_at: str = "") -> str:
    """Its page, which keeps the text and the notes. Failing that, the posting while it is up."""
    own = job_id and to_page(f"/jobs/{job_id}", served_at)
    return own or ("" if is_gone else without_tracking(url))
