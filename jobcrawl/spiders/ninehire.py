"""Ninehire (나인하이어): the company's home page gives its id, and an API lists its postings.

Written from descriptions of its replies: no real one was at hand. Company pages at times answer
429 with a browser check while the API does not, so a slug may end in `/COMPANY-ID`.
"""

import re
from dataclasses import replace
from typing import Any
from uuid import UUID

from scrapy.http import JsonRequest

from jobcrawl import api
from jobcrawl.base_spiders.next_data import next_data

_API = "api.ninehire.com/identity-access/homepage/recruitments"
_COMPANY_ID = re.compile(r"/([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$", re.IGNORECASE)
_CAREERS = {"newcomer": "신입", "irrelevant": "경력무관"}
_CLOSED = ("closed", "disabled", "archived")


class NinehireSpider(api.HostedSpider):
    name = "ninehire"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        evidence=api.Evidence.UNVERIFIED,
        gives_deadlines=True,
        structured_fields=("location", "career", "employment_type", "tags", "body"),
        needs_detail=True,
        policy=api.SourceCompliancePolicy(
            allowed=("{host}/", _API),
            max_pages=20,
            paging=(api.Paging(size="countPerPage", page="page"),),
        ),
    )
    tenant_domain = "ninehire.site"
    sample_slug = "day1company"
    url_patterns = (r"(?P<slug>[\w-]+)\.ninehire\.site(?![^/?#])",)
    page_signs = (r'"homepageProps":', r'"/job_posting/\[addressKey\]')

    @classmethod
    def describe(cls, *, slug: str = "", category: str = "", keyword: str = "") -> api.CompanyBound:
        given = _COMPANY_ID.search(slug := slug.strip())
        site = super().describe(slug=_COMPANY_ID.sub("", slug), category=category, keyword=keyword)
        return replace(site, slug=site.slug + given[0].lower()) if given else site

    async def read_list(self, page: api.Page) -> api.ListPage:
        company_id, company = page.cursor or await self._find_company()
        query = f"companyId={company_id}&page={page.number}&countPerPage={page.size}"
        response = await self.fetch(JsonRequest(f"https://{_API}?{query}&order=created_at_desc"))
        reply = response.json()
        return api.ListPage(
            reply["results"], reply.get("count"), cursor=(company_id, company), company=company
        )

    async def _find_company(self) -> tuple[UUID, str | None]:
        site, _, given_id = self.source.slug.partition("/")
        if given_id:
            return UUID(given_id), site
        try:
            response = await self.fetch(f"{self.source.base_url}/")
        except api.Throttled as error:
            if error.until:
                raise
            command = f"jobcrawl source add ninehire --slug {site}/COMPANY-ID"
            raise api.Blocked(f"blocked: {error}; `{command}` needs no home page") from error
        home = next_data(response)["props"]["pageProps"]["homepageProps"]
        company_id = api.dig(home, "info", "companyId") or home["homepage"]["companyId"]
        return UUID(company_id), api.dig(home, "info", "companyName")

    def row_id(self, row: Any) -> Any:
        return row["recruitmentId"]

    def is_placeholder(self, row: Any) -> bool:
        return row.get("isSample") is True

    def read_row(self, row: Any) -> api.RawJobPosting:
        places = api.texts(row.get("jobLocations"), "addressName")
        roles = api.texts([row.get("jobGroup"), row.get("jobTask")], "title") or []
        is_open_ended = row.get("deadlineType") in ("until_filled", "open_ended")
        return api.RawJobPosting(
            title=row.get("externalTitle") or row["title"],
            url=f"{self.source.base_url}/job_posting/{row['addressKey']}",
            location=api.joined(sorted(places or ())),
            career=_career(row.get("career")),
            employment_type=api.joined(sorted(api.texts(row.get("employmentType")) or ()), ", "),
            tags=roles + (api.texts(row.get("tags"), "content") or []),
            deadline=api.ALWAYS_OPEN if is_open_ended else row.get("deadlineValue") or "",
            closed=row.get("status") in _CLOSED,
            access_restricted=row.get("isPrivate") is True,
        )

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        props = next_data(await self.fetch(posting.url))["props"]["pageProps"]
        if api.dig(props, "recruitment", "status") in _CLOSED:
            return replace(posting, closed=True)
        return replace(posting, body=props["jobPosting"]["content"] or "")


def _career(career: Any) -> str | None:
    kind = api.dig(career, "type")
    if kind != "experienced":
        return _CAREERS.get(str(kind))
    years = (api.dig(career, "range", "over"), api.dig(career, "range", "below"))
    return api.career_text(*(n if isinstance(n, int) and n else None for n in years)) or "경력"
