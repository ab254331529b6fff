"""Rallit (랠릿), a small IT board: a paged JSON list, and a detail for each body.

Only one job group's code is known, and a wrong one gives an empty list, so the other category is
the whole board. The site's keyword search skips skills, and is not used.
"""

from dataclasses import replace
from typing import Any

from scrapy.http import JsonRequest

from jobcrawl import api

_WHOLE_BOARD = "ALL"
_REGIONS = {
    "SEOUL": "서울",
    "GANGNAM": "서울 강남",
    "GURO_GASAN": "서울 구로/가산",
    "MAPO": "서울 마포",
    "PANGYO": "경기 판교",
    "GYEONGGI": "경기",
}
_LEVELS = {
    "IRRELEVANT": "경력 무관",
    "INTERN": "인턴",
    "BEGINNER": "신입",
    "JUNIOR": "주니어",
    "MIDDLE": "미들",
    "SENIOR": "시니어",
    "TOP": "리드",
}
_SECTIONS = {
    "description": "소개",
    "content": "상세 내용",
    "responsibilities": "주요업무",
    "basicQualifications": "자격요건",
    "preferredQualifications": "우대사항",
    "benefits": "혜택 및 복지",
    "additionalComments": "기타",
}


class RallitSpider(api.AggregatorSpider):
    name = "rallit"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.AGGREGATOR,
        evidence=api.Evidence.REAL_REPLIES,
        gives_deadlines=True,
        structured_fields=("location", "career", "tags", "body"),
        needs_detail=True,
        policy=api.SourceCompliancePolicy(
            allowed=("www.rallit.com/api/v1/position",),
            max_pages=40,
            max_page_size=50,
            paging=(api.Paging(size="pageSize", page="pageNumber"),),
            detail_budget=400,
        ),
    )
    categories = api.load_categories(__file__)
    url_patterns = (r"(www\.)?rallit\.com(?![^/?#])(.*[?&]jobGroup=(?P<category>[^&#]+))?",)

    async def read_list(self, page: api.Page) -> api.ListPage:
        code = self.source.category_code
        group = "" if code == _WHOLE_BOARD else f"&jobGroup={code}"
        data = await self._get(f"?pageNumber={page.number}&pageSize={page.size}{group}")
        return api.ListPage(data["items"], total=data.get("totalCount"))

    def row_id(self, row: Any) -> Any:
        return row["id"]

    def read_row(self, row: Any) -> api.RawJobPosting:
        # The singular `jobLevel` says IRRELEVANT on every row.
        levels = api.texts(row.get("jobLevels")) or ()
        return api.RawJobPosting(
            title=row["title"],
            url=f"https://www.rallit.com/positions/{row['id']}",
            source_company_name=row.get("companyName"),
            location=_REGIONS.get(str(row.get("addressRegion"))),
            career=api.joined((label for code, label in _LEVELS.items() if code in levels), ", "),
            tags=api.texts(row.get("jobSkillKeywords")),
            deadline=row.get("endedAt") or "",
            closed=_is_closed(row),
        )

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        job = await self._get(f"/{job_id}")
        if job.keys().isdisjoint(_SECTIONS):
            raise api.CollectionError("the detail has no body")
        parts = (f"<h3>{title}</h3>{job[key]}" for key, title in _SECTIONS.items() if job.get(key))
        roles = api.texts(job.get("jobs"), "name") or ()
        places = (job.get("addressMain"), posting.location, api.dig(job, "addressRegion", "name"))
        return replace(
            posting,
            location=next(filter(None, places), None),
            tags=None if posting.tags is None else [*posting.tags, *roles],
            body="\n".join(parts),
            closed=_is_closed(job),
        )

    async def _get(self, rest: str) -> Any:
        request = JsonRequest(f"https://www.rallit.com/api/v1/position{rest}")
        reply = (await self.fetch(request)).json()
        if (status := reply["statusCode"]) != "OK":
            raise api.CollectionError(f"the site reported an error: {status}")
        return reply["data"]


def _is_closed(job: Any) -> bool:
    return api.dig(job, "status", "code") not in ("HIRING", None)
