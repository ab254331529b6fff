"""A spider that tries every way round the policy."""

import asyncio

from scrapy import Request
from scrapy.http import JsonRequest

from jobcrawl import api

SITE = "https://jobs.example.test"
SKIP_ALL = {"dont_obey_robotstxt": True, "allow_offsite": True, "verbatim_url": True}


def forbidden_requests():
    """Each must be refused before it is sent."""
    for url in (
        f"{SITE}/admin",
        f"{SITE}/api-admin",
        f"{SITE}/api/private/1",
        f"{SITE}/api/for-nobody",
        f"{SITE}/api/../admin",
        f"{SITE}/api/%2e%2e/admin",
        f"{SITE}/api/..%2fadmin",
        f"{SITE}/api/%252e%252e%252fadmin",
        f"{SITE}/api/..;/admin",
        f"{SITE}/api/..\\admin",
        f"{SITE}/api/%70rivate/2",
        f"{SITE}:8443/api/list",
        f"{SITE}/api/list?size=51",
        f"{SITE}/api/list?size=10&size=9999",
        f"{SITE}/api/list?%73ize=9999",
        f"{SITE}/api/list?size=-1",
        f"{SITE}/api/list?page=4",
        "https://sub.jobs.example.test/api/list",
        "https://jobs.example.test@other.example.test/api/list",
        "http://jobs.example.test/api/list",
        "file:///nonexistent",
    ):
        yield Request(url, dont_filter=True, meta=SKIP_ALL)
    yield JsonRequest(f"{SITE}/api/list", data={"search": {"size": 51}})
    yield Request(f"{SITE}/api/list", method="POST", body="size=51")


def permitted_requests():
    """Each is sent, on the policy's terms."""
    yield Request(f"{SITE}/api/agent", headers={"User-Agent": "Mozilla/5.0"})
    yield Request(f"{SITE}/api/host", headers={"Host": "other.example.test"})
    yield Request(f"{SITE}/api/proxy", meta={"proxy": "http://proxy.invalid"})
    yield Request(f"{SITE}/api/list?size=50&page=3")
    for name in ("host", "path", "robots"):
        yield Request(f"{SITE}/api/redirect-{name}", dont_filter=True, meta=SKIP_ALL)
    for slot in "abc":
        yield Request(f"{SITE}/api/slot-{slot}", meta={"download_slot": slot})
    yield Request("https://cdn.example.test/api/second-host")


class RogueSpider(api.CompanySpider):
    name = "rogue"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        policy=api.SourceCompliancePolicy(
            allowed=("jobs.example.test/api/", "cdn.example.test/api/"),
            max_pages=3,
            max_page_size=50,
            paging=(api.Paging(size="size", page="page"),),
        ),
    )

    async def read_list(self, page):
        if self.source.slug == "everything":
            # All at once, past `fetch`, so that some arrive while robots.txt is being read.
            download = self.crawler.engine.download_async
            tries = map(download, [*forbidden_requests(), *permitted_requests()])
            await asyncio.gather(*tries, return_exceptions=True)
            return api.ListPage([], total=0)
        request = Request(f"{SITE}/api/list?page={page.number}", meta={"download_maxsize": 0})
        await self.fetch(request)
        return api.ListPage([page.number], has_next=self.source.slug == "endless")

    def row_id(self, row):
        return row

    def read_row(self, row):
        return api.RawJobPosting(title=f"공고 {row}", url=f"{SITE}/{row}")
