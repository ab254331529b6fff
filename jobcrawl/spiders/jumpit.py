"""Jumpit (점핏), a board for developers: a paged JSON list, and a detail for each body.

Rows shift between requests, so pages are as large as the site is known to serve. Its keyword
search returns mostly unrelated postings, and is not used.
"""

from dataclasses import replace
from typing import Any

from scrapy.http import JsonRequest

from jobcrawl import api
from jobcrawl.spiders.categories import load_categories

_API = "https://jumpit-api.saramin.co.kr/api"
_SECTIONS = {
    "responsibility": "주요업무",
    "qualifications": "자격요건",
    "preferredRequirements": "우대사항",
    "welfares": "복지 및 혜택",
    "recruitProcess": "채용절차",
    "serviceInfo": "서비스 소개",
}


class JumpitSpider(api.AggregatorSpider):
    name = "jumpit"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.AGGREGATOR,
        evidence=api.Evidence.REAL_REPLIES,
        gives_deadlines=True,
        structured_fields=("location", "career", "tags", "body"),
        needs_detail=True,
        policy=api.SourceCompliancePolicy(
            allowed=(
                "jumpit-api.saramin.co.kr/api/positions",
                "jumpit-api.saramin.co.kr/api/position/",
            ),
            max_pages=60,
            max_page_size=500,
            paging=(api.Paging(size="size", page="page"),),
            detail_budget=400,
        ),
    )
    categories = load_categories("jumpit")
    url_patterns = (
        r"(jumpit\.saramin|(www\.)?jumpit)\.co\.kr(?![^/?#])(.*[?&]jobCategory=(?P<category>[^&#]+))?",
    )

    async def read_list(self, page: api.Page) -> api.ListPage:
        query = f"jobCategory={self.source.category_code}&sort=reg_dt&highlight=false"
        result = await self._get(f"positions?{query}&page={page.number}&size={page.size}")
        return api.ListPage(result["positions"], total=result.get("totalCount"))

    def row_id(self, row: Any) -> Any:
        return row["id"]

    def read_row(self, row: Any) -> api.RawJobPosting:
        skills = api.texts(row.get("techStacks"))
        roles = row.get("jobCategory")
        return api.RawJobPosting(
            title=row["title"],
            url=f"https://jumpit.saramin.co.kr/position/{row['id']}",
            source_company_name=row.get("companyName"),
            location=api.joined(sorted(api.texts(row.get("locations")) or ())),
            career=_career(row),
            tags=None if skills is None else skills + (api.joined([roles]) or "").split(","),
            deadline=api.ALWAYS_OPEN if row.get("alwaysOpen") else row.get("closedAt") or "",
        )

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        detail = await self._get(f"position/{job_id}")
        if detail.keys().isdisjoint(_SECTIONS):
            raise api.CollectionError("the detail has no body")
        sections = [
            f"{title}\n{detail[key]}" for key, title in _SECTIONS.items() if detail.get(key)
        ]
        return replace(
            posting,
            body="\n\n".join(sections),
            body_format=api.BodyFormat.TEXT,
            closed=bool(detail.get("invisible") or detail.get("hiddenPosition")),
        )

    async def _get(self, path: str) -> Any:
        # Without this header the same URL answers in XML.
        request = JsonRequest(f"{_API}/{path}", headers={"Accept": "application/json"})
        return (await self.fetch(request)).json()["result"]


def _career(row: Any) -> str | None:
    least, most = row.get("minCareer"), row.get("maxCareer")
    if not (isinstance(least, int) and isinstance(most, int)):
        return None
    return api.career_text(0 if row.get("newcomer") else least, most)
