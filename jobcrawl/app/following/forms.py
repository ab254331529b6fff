"""A new source, as a form or the API gives it."""

from typing import Annotated

from pydantic import Field

from jobcrawl import platforms
from jobcrawl.app.following.service import sources
from jobcrawl.app.web.errors import about
from jobcrawl.app.web.inputs import AsTyped, Line, Name, Strict
from jobcrawl.domain.errors import InputError


class NewSource(Strict):
    """A `url`, or a `platform` with its `slug`, `category`, `keyword` or `employer`."""

    url: Annotated[Line, Field(examples=["https://job-boards.greenhouse.io/hanbit"])] = ""
    platform: Name = ""
    slug: Line = ""
    category: Name = ""
    keyword: Name = ""
    employer: Name = ""
    company: Name = ""
    links: Annotated[Name, Field(description="For `page`: a CSS selector for its links.")] = ""
    empty_text: Annotated[Name, Field(description="For `page`: its words for no openings.")] = ""
    browser: Annotated[bool, Field(description="For `page`: run its scripts.")] = False

    def resolve(self) -> sources.Registration:
        return sources.first_of(self.resolve_all())

    def resolve_all(self) -> list[sources.Registration]:
        """A search URL gives one source for each of its categories."""
        url = self.url.strip()
        with about("url"):
            if bool(url) == bool(self.platform):
                raise InputError("give either a URL or a platform", code="url_or_platform")
            if url and not sources.is_url(url):
                raise InputError(f"{url!r} is not a URL", code="not_a_url")
        suspects = ("url",) if url else self._suspects()
        with about(*suspects, *(["company"] if self.company else [])):
            details = self.model_dump(exclude={"url", "platform"})
            details["browser"] = "yes" if self.browser else ""
            return sources.resolve_all(url or self.platform, **details)

    def _suspects(self) -> tuple[str, ...]:
        with about("platform"):
            is_aggregator = platforms.get(self.platform).capabilities.is_aggregator
        if self.employer:
            return ("employer", "category", "keyword")
        return ("category", "keyword") if is_aggregator else ("slug",)


class TypedSource(NewSource):
    """A `url`, or a `platform` with its `slug`, `category`, `keyword` or `employer`."""

    as_typed: AsTyped = False
