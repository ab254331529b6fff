"""The links in a digest."""

import re
from urllib.parse import urlsplit

from jobcrawl.domain.sources.source import JobSource
from jobcrawl.domain.text import clean_url

# Beyond those that are dropped from stored addresses, on which ids may depend.
_TRACKING = re.compile(
    r"(t_(ref\w*|category|content)|search_uuid|recommend_ids|logpath|listno|stext|referr?er(_id)?"
    r"|trk|trackingid|refid|mc_[ce]id|_ga|_gl|_hs\w+|[a-z]+clid|[gw]braid|igshid|napm"
    r"|n_(media|query|rank|ad\w*|keyword\w*|campaign\w*))(=|$)",
    re.IGNORECASE,
)


def without_tracking(url: str | None) -> str:
    """Empty for anything but a web address."""
    parts = urlsplit(clean_url(url or "") or "")
    kept = [pair for pair in parts.query.split("&") if not _TRACKING.match(pair)]
    return parts._replace(query="&".join(kept)).geturl()


def career_site(source: JobSource, posting_url: str) -> str | None:
    """Where a company lists its jobs, as far as the address of one of them shows."""
    parts = urlsplit(posting_url)
    if not source.slug or not parts.netloc:
        return None
    if source.base_url and posting_url.startswith(source.base_url):
        return source.base_url
    segments = parts.path.casefold().split("/")
    depth = segments.index(slug) if (slug := source.slug.casefold()) in segments else 0
    if not depth and slug not in parts.netloc.split("."):
        return None
    return f"{parts.scheme}://{parts.netloc}" + "/".join(parts.path.split("/")[: depth + 1])
