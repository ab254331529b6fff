"""Wanted (원티드), a general board: a paged JSON list with no total, and a detail for each body.

The older v4 list is used because the site's own list has no deadlines.
"""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from scrapy.http import JsonRequest

from jobcrawl import api

_SITE = "https://www.wanted.co.kr"
_CATEGORIES = api.load_categories(__file__)
_LABELS = {category.code: category.label for category in _CATEGORIES}
_SECTIONS = {
    "intro": "소개",
    "main_tasks": "주요업무",
    "requirements": "자격요건",
    "preferred_points": "우대사항",
    "benefits": "혜택 및 복지",
    "hire_rounds": "채용 전형",
}


class WantedSpider(api.AggregatorSpider):
    name = "wanted"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.AGGREGATOR,
        evidence=api.Evidence.REAL_REPLIES,
        notice=(
            "Wanted's terms forbid collecting with robots, spiders or scrapers; crawl it only "
            "with Wanted's permission. It also refuses some cloud and non-Korean addresses."
        ),
        gives_deadlines=True,
        structured_fields=("location", "career", "employment_type", "tags", "body"),
        needs_detail=True,
        filters_by_keyword=True,
        policy=api.SourceCompliancePolicy(
            allowed=("www.wanted.co.kr/api/v4/jobs", "www.wanted.co.kr/api/chaos/jobs/v4/"),
            max_pages=100,
            paging=(api.Paging(size="limit", offset="offset"),),
            detail_budget=400,
        ),
    )
    categories = _CATEGORIES
    url_patterns = (r"((www|m)\.)?wanted\.co\.kr(?![^/?#])(/wdlist/(\d+/)?(?P<category>\d+))?",)

    async def read_list(self, page: api.Page) -> api.ListPage:
        # Counted in rows received: with no total, a smaller page than asked for would hide a gap.
        offset = page.cursor or 0
        search = {"tag_type_ids": self.source.category_code, "query": self.source.keyword}
        query = (
            "country=kr&job_sort=job.latest_order&locations=all&years=-1&"
            + urlencode({name: value for name, value in search.items() if value})
            + f"&limit={page.size}&offset={offset}"
        )
        reply = (await self.fetch(JsonRequest(f"{_SITE}/api/v4/jobs?{query}"))).json()
        rows, has_next = reply["data"], bool(reply["links"]["next"])
        return api.ListPage(rows, has_next=has_next, cursor=offset + (len(rows) or page.size))

    def row_id(self, row: Any) -> Any:
        return row["id"]

    def read_row(self, row: Any) -> api.RawJobPosting:
        place = [api.dig(row, "address", part) for part in ("location", "district")]
        due = row.get("due_time", "")
        return api.RawJobPosting(
            title=row["position"],
            url=f"{_SITE}/wd/{row['id']}",
            source_company_name=api.dig(row, "company", "name"),
            location=api.joined(place, " "),
            career=_career(row.get("annual_from"), row.get("annual_to")),
            tags=_roles(row.get("category_tags")),
            # A time of midnight, where there is one, stands for the whole day.
            deadline=api.ALWAYS_OPEN if due is None else str(due).removesuffix("T00:00:00"),
            closed=_is_closed(row),
        )

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        job = await self._detail(job_id)
        text = job["detail"]
        if text.keys().isdisjoint(_SECTIONS):
            raise api.CollectionError("the detail has no body")
        sections = (f"{title}\n{text[key]}" for key, title in _SECTIONS.items() if text.get(key))
        skill_tags = job.get("skill_tags")
        skills = api.texts(skill_tags, "text") or api.texts(skill_tags, "title")
        return replace(
            posting,
            employment_type=job.get("employment_type"),
            tags=None if skills is None else [*skills, *(posting.tags or ())],
            body="\n\n".join(sections),
            body_format=api.BodyFormat.TEXT,
            closed=_is_closed(job),
        )

    async def _detail(self, job_id: str) -> Any:
        """Only the newer endpoint has the employment type; the older one is better attested."""
        newer = JsonRequest(f"{_SITE}/api/chaos/jobs/v4/{job_id}/details")
        if (response := await self.fetch(newer, accept=(404,))).status == 200:
            return response.json()["data"]["job"]
        return (await self.fetch(JsonRequest(f"{_SITE}/api/v4/jobs/{job_id}"))).json()["job"]


def _career(least: Any, most: Any) -> str | None:
    """`annual_from` and `annual_to` are years of experience, not pay."""
    if not isinstance(least, int):
        return None
    return api.career_text(least, most if isinstance(most, int) else None)


def _roles(tags: Any) -> list[str] | None:
    """Tags come as objects or as bare codes."""
    if not isinstance(tags, list):
        return None
    codes = (str(api.dig(tag, "id") or tag) for tag in tags)
    return [_LABELS[code] for code in codes if code in _LABELS]


def _is_closed(job: Any) -> bool:
    return job.get("status") in ("close", "draft")
