"""RoundHR (라운드HR): a paged JSON list with the bodies. A row's `open_status` means nothing."""

from dataclasses import replace
from typing import Any

from jobcrawl import api

_API = "api-prod.roundhr.com/api/site/jobs"
_FORM = "application_form"
_YEARS = api.years(f"{_FORM}.career_start", f"{_FORM}.career_end")
_CONTRACTS = {
    "full_time": "정규직",
    "contract": "계약직",
    "intern": "인턴",
    "part_time": "파트타임",
}
_SECTIONS = {
    **{"intro_content": "소개", "main_task_content": "주요업무"},
    **{"requirement_content": "자격요건", "preferred_point_content": "우대사항"},
    **{"benefit_content": "복지 및 혜택", "hire_round_content": "채용절차"},
}


def _has_no_end(row: Any) -> bool:
    return row[_FORM].get("end_at", "") is None


def _career(row: Any) -> Any:
    kind = api.find(row, f"{_FORM}.career_kind")
    return (_YEARS(row) or "경력") if kind == "experienced" else kind


class RoundhrSpider(api.JsonSpider, api.HostedSpider):
    name = "roundhr"
    capabilities = api.SourceCapabilities(
        policy=api.SourceCompliancePolicy(
            allowed=("{host}/", _API),
            max_pages=20,
            counted_as=lambda host: "roundhr.com",
        ),
    )
    tenant_domain = "recruit.roundhr.com"
    sample_slug = "ridi"
    url_patterns = (r"(?P<slug>[\w-]+)\.recruit\.roundhr\.com(?![^/?#])",)
    page_signs = (r'"site_config":',)

    list_url = f"https://{_API}?code={{slug}}&per={{size}}&page={{page}}"
    rows = "results"
    total = "page.total"
    posting_url = "{base_url}/c/{id}"
    fields = api.Fields(
        id=f"{_FORM}.code",
        title="site_title || title",
        location=f"{_FORM}.locations[].address",
        career=_career,
        employment_type=api.coded(f"{_FORM}.employment_type", _CONTRACTS),
        tags="[position_group.title, position.title]",
        published="created_at",
        deadline=api.due(f"{_FORM}.end_at", open_if=_has_no_end),
        body=api.sections(_SECTIONS, within=_FORM, html=True),
        closed=f"deleted || {_FORM}.expired || ({_FORM}.status || 'in_progress') != 'in_progress'",
    )

    async def read_list(self, page: api.Page) -> api.ListPage:
        if page.number == 1 and "." in self.source.slug:  # A company's own domain is no code.
            home = api.next_data(await self.fetch(f"{self.source.base_url}/"))
            owner = home["props"]["pageProps"]["site_config"]["organization"]
            self.learned.update(slug=owner["code"], name=owner.get("name"))
        return replace(await super().read_list(page), company=self.learned.get("name"))
