"""The spider for a page that a person names, on a site that is no platform's."""

from dataclasses import replace
from typing import NamedTuple

from jobcrawl.base_spiders.kinds import CompanySpider
from jobcrawl.crawl.reader import ListPage, Page
from jobcrawl.crawl.replies import Missing
from jobcrawl.domain.crawl.assignment import Assignment
from jobcrawl.domain.crawl.capabilities import SourceCapabilities
from jobcrawl.domain.crawl.descriptors import CompanyBound
from jobcrawl.domain.crawl.failures import CollectionError
from jobcrawl.domain.crawl.policy import SourceCompliancePolicy
from jobcrawl.domain.crawl.whitelist import LedElsewhere, named_host, without_scheme


class Sighting(NamedTuple):
    url: str
    html: str | None
    """None when the page redirects to `url`, on another site, which was not read."""


class VisitorSpider(CompanySpider):
    """Its slug is the page's URL. It keeps to that host, with or without www."""

    name = "visitor"
    capabilities = SourceCapabilities(policy=SourceCompliancePolicy(allowed=("{host}/",)))
    slug_pattern = r".+"
    url_patterns = (r"(?P<slug>.+)",)

    @classmethod
    def board(cls, slug: str) -> CompanyBound:
        host, address = named_host(slug), without_scheme(slug)
        starts = [address.index(mark) for mark in "/?#" if mark in address]
        return CompanyBound(host + address[min(starts, default=len(address)) :], f"https://{host}")

    @classmethod
    def assignment_for(cls, source: CompanyBound) -> Assignment:
        bare = named_host(source.base_url).removeprefix("www.")
        return replace(super().assignment_for(source), extra_hosts=(bare, f"www.{bare}"))

    async def read_list(self, page: Page) -> ListPage:
        try:
            response = await self.fetch(f"https://{self.source.slug}")
        except LedElsewhere as redirect:
            self.state = {"sighting": Sighting(redirect.url, None)}
        except Missing as error:
            raise CollectionError(error.cause) from error
        else:
            self.state = {"sighting": Sighting(response.url, response.text)}
        return ListPage([], has_next=False)
