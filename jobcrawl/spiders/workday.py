"""Workday's career sites: a paged POST list, and a detail for each body and deadline.

A board's slug is tenant/site. Its host cannot be told from that, so `base_url` keeps the address
of the career page.
"""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import urljoin

from scrapy.http import JsonRequest, TextResponse

from jobcrawl import api

_LOCALE = r"([a-z]{2}-[a-z]{2}(/|$)|[a-z]{2}/(?!(jobs?|details|login)\b|$))?+"
_TENANT, _SITE = r"(?P<tenant>[\w-]{1,63})", r"(?P<site>[\w-]{1,100})(?![^/?#])"
_ADDRESSES = {
    rf"{_TENANT}\.(?P<centre>wd\d+)\.myworkdayjobs\.com/(wday/cxs/[\w-]+/)?+{_LOCALE}{_SITE}": (
        "https://{tenant}.{centre}.myworkdayjobs.com/{site}"
    ),
    rf"(?P<centre>wd\d+)\.myworkdaysite\.com/{_LOCALE}(recruiting|wday/cxs)/{_TENANT}/{_SITE}": (
        "https://{centre}.myworkdaysite.com/recruiting/{tenant}/{site}"
    ),
}
# Many tenants list no more than this, and then declare it as their total.
_CAP = 2_000
_HEADERS = {"Accept": "application/json", "Accept-Language": "en-US"}
_COUNT_OF_PLACES = re.compile(r"\d+ Locations", re.IGNORECASE)


class WorkdaySpider(api.CompanySpider):
    name = "workday"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        evidence=api.Evidence.REAL_REPLIES,
        gives_deadlines=True,
        structured_fields=("location", "employment_type", "workplace", "body"),
        needs_detail=True,
        policy=api.SourceCompliancePolicy(
            allowed=("{host}/wday/cxs/",),
            max_pages=250,
            max_page_size=20,
            paging=(api.Paging(size="limit", offset="offset"),),
        ),
    )
    slug_pattern = r".+"  # `board` is the check.
    sample_slug = "https://yanolja.wd102.myworkdayjobs.com/External_Yanolja"
    url_patterns = (r"(?P<slug>[\w.-]+\.myworkday(jobs|site)\.com(?![^/?#])[^?#]*)",)

    @classmethod
    def board(cls, slug: str) -> api.CompanyBound:
        for pattern, career_page in _ADDRESSES.items():
            if found := re.match(f"(https?://)?{pattern}", slug, re.IGNORECASE | re.ASCII):
                tenant, centre, site = found["tenant"].lower(), found["centre"], found["site"]
                url = career_page.format(tenant=tenant, centre=centre.lower(), site=site)
                return api.CompanyBound(f"{tenant}/{site}", url)
        raise api.InputError(
            "a Workday board needs its host and its site: give the career page's whole URL, "
            "also as a slug, such as https://TENANT.wd3.myworkdayjobs.com/SITE"
        )

    async def read_list(self, page: api.Page) -> api.ListPage:
        body = {"appliedFacets": {}, "limit": page.size, "offset": page.offset, "searchText": ""}
        reply = (await self._ask("/jobs", body)).json()
        rows, total = reply["jobPostings"], reply.get("total")
        if page.number == 1 and rows and all(map(self.is_placeholder, rows)):
            raise ValueError("no row has a title or a path")
        return api.ListPage(rows, total=total, capped=total == _CAP)

    def is_placeholder(self, row: Any) -> bool:
        return isinstance(row, dict) and not (row.get("title") or row.get("externalPath"))

    def row_id(self, row: Any) -> Any:
        """A path ends in TITLE_REQUISITION, and only the requisition is sure to outlast an edit."""
        name = row["externalPath"].rpartition("/")[2]
        return name.partition("_")[2] or name

    def read_row(self, row: Any) -> api.RawJobPosting:
        place = row.get("locationsText")
        return api.RawJobPosting(
            title=row["title"],
            url=self.source.base_url + row["externalPath"],
            location=None if _COUNT_OF_PLACES.fullmatch(str(place)) else place,
            version=f"{row['externalPath']} {place}",  # When either moves, the detail is read.
        )

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        response = await self._ask(posting.url.removeprefix(self.source.base_url), accept=(403,))
        if response.status == 403:
            if not re.search(r'"errorCode"\s*:\s*"S22"', response.text):
                raise api.Blocked("the detail answered HTTP 403: blocked")
            return replace(posting, closed=True)  # That code marks a posting that was taken down.
        job = response.json()["jobPostingInfo"]
        elsewhere = api.texts(job.get("additionalLocations")) or ()
        return replace(
            posting,
            location=api.joined([job.get("location"), *sorted(elsewhere)]) or posting.location,
            employment_type=job.get("timeType"),
            workplace=job.get("remoteType"),
            deadline=job.get("endDate") or None,
            body=job["jobDescription"],
            closed=job.get("posted") is False,
        )

    async def _ask(self, path: str, body: Any = None, accept: tuple[int, ...] = ()) -> TextResponse:
        url = urljoin(self.source.base_url, f"/wday/cxs/{self.source.slug}") + path
        try:
            return await self.fetch(JsonRequest(url, data=body, headers=_HEADERS), accept=accept)
        except api.LedElsewhere as redirect:
            if "maintenance" not in redirect.url:
                raise
            raise api.CollectionError("the site redirects to its maintenance page") from redirect
