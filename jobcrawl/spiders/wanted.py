"""Wanted (원티드), a general board. Its older v4 list has no total, but alone has deadlines."""

from typing import Any

from scrapy.http import JsonRequest

from jobcrawl import api

_API = "www.wanted.co.kr/api"
_ROLES = {each.code: each.label for each in api.load_categories(__file__)}
_SECTIONS = {"intro": "소개", "main_tasks": "주요업무", "requirements": "자격요건"}
_SECTIONS |= {"preferred_points": "우대사항", "benefits": "혜택 및 복지"}
_SECTIONS |= {"hire_rounds": "채용 전형"}
_CLOSED = "status == 'close' || status == 'draft'"
_DUE = api.matched("due_time", r"(.*?)(T00:00:00)?$")  # Midnight stands for the whole day.


class WantedSpider(api.JsonSpider, api.AggregatorSpider):
    name = "wanted"
    capabilities = api.SourceCapabilities(
        evidence=api.Evidence.REAL_REPLIES,
        notice="Wanted's terms forbid collecting with robots, spiders or scrapers; crawl it only "
        "with Wanted's permission. It also refuses some cloud and non-Korean addresses.",
        filters_by_keyword=True,
        confirms_deadline=True,
        optional_fields=("employment_type",),  # The older detail has none.
        policy=api.SourceCompliancePolicy(
            allowed=(f"{_API}/v4/jobs", f"{_API}/chaos/jobs/v4/"),
            max_pages=100,
            detail_budget=400,
        ),
    )
    categories = api.load_categories(__file__)
    needs_category = False
    url_patterns = (r"((www|m)\.)?wanted\.co\.kr(?![^/?#])(/wdlist/(\d+/)?(?P<category>\d+))?",)
    posting_pattern = r"/wd/\d"
    category_parameters = ("selected",)
    not_filters = "country=kr|search_method"

    list_url = api.Endpoint(
        f"https://{_API}/v4/jobs?country=kr&job_sort=job.latest_order&locations=all&years=-1",
        query={"tag_type_ids": "{category}", "query": "{keyword}"}
        | {"limit": "{size}", "offset": "{offset}"},
    )
    rows = "data"
    has_next = staticmethod(lambda reply: reply["links"]["next"])  # No links must not end a list.
    posting_url = "https://www.wanted.co.kr/wd/{id}"
    fields = api.Fields(
        title="position",
        company="company.name",
        location=lambda row: api.joined(api.find(row, "address.[location, district]"), " "),
        career=api.years("annual_from", "annual_to"),
        tags=api.coded("category_tags[].not_null(id, @)", _ROLES),  # Objects, or bare codes.
        deadline=api.due(_DUE, open_if="contains(keys(@), 'due_time') && due_time == null"),
        closed=_CLOSED,
    )

    detail_root = "data.job || job"
    detail_fields = api.Fields(
        employment_type="employment_type",
        published="confirm_time",
        tags="skill_tags[].not_null(text, title)",
        body=api.sections(_SECTIONS, within="detail"),
        body_format=api.BodyFormat.TEXT,
        closed=_CLOSED,
    )

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        return self.with_detail(posting, await self._detail(job_id))

    async def read_open_id(self, job_id: str, url: str) -> Any:
        job = api.find(await self._detail(job_id), self.detail_root)
        is_open = job["status"] == "active" and not job.get("hidden")
        return api.OpenPosting(job["id"], _DUE(job)) if is_open else None

    async def _detail(self, job_id: str) -> Any:
        """Only the newer endpoint has the employment type; the older one is better attested."""
        newer = JsonRequest(f"https://{_API}/chaos/jobs/v4/{job_id}/details")
        if (response := await self.fetch(newer, accept=(404,))).status == 404:
            response = await self.fetch(JsonRequest(f"https://{_API}/v4/jobs/{job_id}"))
        return response.json()
