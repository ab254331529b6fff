"""Ashby's job posting API: a whole board, bodies included, in one request.

An employer can switch this API off, and its board then looks like an unknown one.
"""

import re
from typing import Any
from urllib.parse import quote

from scrapy.http import JsonRequest

from jobcrawl import api


class AshbySpider(api.CompanySpider):
    name = "ashby"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        evidence=api.Evidence.REAL_REPLIES,
        structured_fields=("location", "employment_type", "workplace", "pay", "tags", "body"),
        policy=api.SourceCompliancePolicy(allowed=("api.ashbyhq.com/posting-api/job-board/",)),
    )
    slug_pattern = r"[A-Za-z0-9][A-Za-z0-9 ._-]{0,99}"
    sample_slug = "twelve-labs"
    url_patterns = (
        r"jobs\.ashbyhq\.com/(?!(api|b|meeting)/)(?P<slug>[^/?#]+)",
        r"api\.ashbyhq\.com/posting-api/job-board/(?P<slug>[^/?#]+)",
    )

    @classmethod
    def board(cls, slug: str) -> api.CompanyBound:
        return api.CompanyBound(slug)  # Its case is kept.

    async def read_list(self, page: api.Page) -> api.ListPage:
        board = f"https://api.ashbyhq.com/posting-api/job-board/{quote(self.source.slug)}"
        response = await self.fetch(JsonRequest(f"{board}?includeCompensation=true"))
        return api.ListPage(response.json()["jobs"], has_next=False)

    def is_placeholder(self, row: Any) -> bool:
        return row.get("isListed") is False

    def row_id(self, row: Any) -> Any:
        # `id` is undocumented; the link ends with the same value.
        return row.get("id") or row["jobUrl"].rpartition("/")[2]

    def read_row(self, row: Any) -> api.RawJobPosting:
        elsewhere = api.texts(row.get("secondaryLocations"), "location") or ()
        return api.RawJobPosting(
            title=row["title"],
            url=f"https://jobs.ashbyhq.com/{quote(self.source.slug)}/{self.row_id(row)}",
            location=api.joined([row.get("location"), *sorted(elsewhere)]),
            employment_type=row.get("employmentType"),
            workplace=row.get("workplaceType"),  # `isRemote` is true of hybrid jobs too.
            pay=_pay(api.dig(row, "compensation", "summaryComponents")),
            tags=api.texts([row.get("department"), row.get("team")]),
            body=row.get("descriptionHtml"),
        )


def _pay(components: Any) -> api.Pay | None:
    for each in components if isinstance(components, list) else ():
        if api.dig(each, "compensationType") == "Salary":
            interval = re.fullmatch(r"1 (HOUR|DAY|WEEK|MONTH|YEAR)", str(each.get("interval")))
            period = interval[1].lower() if interval else None
            amounts = each.get("minValue"), each.get("maxValue")
            return api.Pay(*amounts, each.get("currencyCode"), period)
    return None
