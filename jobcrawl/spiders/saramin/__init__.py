"""Saramin (사람인): the official API when JOBCRAWL_SARAMIN_KEY is set, else the category list.

Both give the same ids, so a source can move between them. Neither has bodies, which come from
the site's pages. The category list has no keyword filter, so jobcrawl applies its own to both.
"""

from typing import Any
from urllib.parse import urlencode

from parsel import Selector
from scrapy import FormRequest, Request

from jobcrawl import api

from . import category_list, detail, official_api

_JOBS = "https://www.saramin.co.kr/zf_user/jobs"
_AJAX = {"X-Requested-With": "XMLHttpRequest"}
_LAST_GROUP_CODE = 22
_SITE = r"((www|m)\.)?saramin\.co\.kr(?![^/?#])(?=(.*[?&]searchword=(?P<keyword>[^&#]+))?)"


class SaraminSpider(api.AggregatorSpider):
    name = "saramin"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.AGGREGATOR,
        signature_kind=api.SignatureKind.UPDATED_AT,
        evidence=api.Evidence.PARTIAL,
        notice="With JOBCRAWL_SARAMIN_KEY set, lists come from the official API, whose terms allow "
        '500 calls a day, forbid resale and require the credit "Powered by 취업 사람인".',
        gives_deadlines=True,
        structured_fields=("location", "career", "employment_type", "pay", "tags", "body"),
        needs_detail=True,
        policy=api.SourceCompliancePolicy(
            allowed=(
                "oapi.saramin.co.kr/job-search",
                "www.saramin.co.kr/zf_user/jobs/list/job-category",
                "www.saramin.co.kr/zf_user/jobs/relay/view-ajax",
                "www.saramin.co.kr/zf_user/jobs/relay/view-detail",
            ),
            min_delay=2,
            max_pages=200,
            paging=(
                api.Paging(size="count", page="start", first_page=0),
                api.Paging(size="page_count", page="page"),
            ),
        ),
    )
    categories = api.load_categories(__file__)
    url_patterns = (
        rf"{_SITE}.*[?&]cat_kewd=(?P<category>[^&#]+)",
        rf"{_SITE}(.*[?&]cat_mcls=(?P<category>[^&#]+))?",
    )

    async def read_list(self, page: api.Page) -> api.ListPage:
        code = self.source.category_code
        is_group = int(code) <= _LAST_GROUP_CODE
        if key := api.setting("SARAMIN_KEY"):
            search = {"access-key": key, "job_mid_cd" if is_group else "job_cd": code}
            paging = {"start": page.number - 1, "count": page.size, "sort": "pd"}
            return await self._read_api(urlencode(search | paging))
        search = {"cat_mcls" if is_group else "cat_kewd": code, "isAjaxRequest": "y"}
        paging = {"page": page.number, "page_count": page.size, "sort": "RD"}
        request = Request(f"{category_list.URL}?{urlencode(search | paging)}", headers=_AJAX)
        return category_list.list_page(await self.fetch(request), page)

    def row_id(self, row: Any) -> Any:
        return row.xpath("@id").re_first(r"^rec-(\d+)$") if isinstance(row, Selector) else row["id"]

    def read_row(self, row: Any) -> api.RawJobPosting:
        fields = category_list.FIELDS if isinstance(row, Selector) else official_api.FIELDS
        return api.RawJobPosting(url=f"{_JOBS}/view?rec_idx={self.row_id(row)}", **fields.read(row))

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        summary = FormRequest(
            f"{_JOBS}/relay/view-ajax", formdata={"rec_idx": job_id}, headers=_AJAX
        )
        detail.add_summary(posting, await self.fetch(summary))
        if not posting.closed:
            frame = await self.fetch(f"{_JOBS}/relay/view-detail?rec_idx={job_id}")
            posting.body = detail.read_body(frame)
        return posting

    async def _read_api(self, query: str) -> api.ListPage:
        url = f"{official_api.URL}?{query}"
        try:
            response = await self.fetch(Request(url, headers={"Accept": "application/json"}))
        except api.CollectionError as error:
            # The status that comes with the API's own errors is not documented.
            if isinstance(error, api.Throttled) and error.until is None:
                raise api.Blocked(f"{official_api.QUOTA_SPENT} (HTTP 429)") from error
            official_api.check_for_error(self.last_response)
            raise
        official_api.check_for_error(response)
        return official_api.list_page(response.json()["jobs"])
