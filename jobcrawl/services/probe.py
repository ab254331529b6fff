"""Reading one page that the user names, under the same policy as any crawl."""

from typing import NamedTuple

from jobcrawl import api
from jobcrawl.domain.crawl.whitelist import LedElsewhere, Whitelist, named_host, without_scheme
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.engine.replies import Missing
from jobcrawl.engine.standalone import crawl_apart


class Sighting(NamedTuple):
    url: str
    html: str | None
    """None when the page redirects to `url`, on another site, which was not read."""


def read_page(url: str) -> Sighting:
    outcome = crawl_apart(_ProbeSpider, {"slug": url}, keep="sighting")
    if not isinstance(outcome.kept, Sighting):
        raise JobcrawlError(f"the page could not be read: {outcome.error}")
    return outcome.kept


class _ProbeSpider(api.CompanySpider):
    name = "probe"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        policy=api.SourceCompliancePolicy(allowed=("{host}/",)),
    )
    sighting: Sighting | None = None

    @classmethod
    def describe(cls, *, slug: str = "", category: str = "", keyword: str = "") -> api.CompanyBound:
        host, address = named_host(slug), without_scheme(slug)
        starts = [address.index(mark) for mark in "/?#" if mark in address]
        return api.CompanyBound(
            host + address[min(starts, default=len(address)) :], f"https://{host}"
        )

    async def read_list(self, page: api.Page) -> api.ListPage:
        bare = named_host(self.source.base_url).removeprefix("www.")
        twins = (bare, f"www.{bare}")
        self.clearance.whitelist = Whitelist.of(self.capabilities.policy, self.source, twins)
        try:
            response = await self.fetch(f"https://{self.source.slug}")
        except LedElsewhere as redirect:
            self.sighting = Sighting(redirect.url, None)
        except Missing as error:
            raise api.CollectionError(str(error)) from error
        else:
            self.sighting = Sighting(response.url, response.text)
        return api.ListPage([], has_next=False)
