"""Saramin (사람인): the official API when JOBCRAWL_SARAMIN_KEY is set, else the site's lists.

All give the same ids, so a source can move between them. None has bodies, which come from the
site's pages. The category list has no keyword filter, so within a category jobcrawl applies its
own. A keyword alone, or an employer, goes to the site's search.
"""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from parsel import Selector
from scrapy import FormRequest, Request

from jobcrawl import api

from . import category_list, detail, official_api, search_list

_JOBS = "https://www.saramin.co.kr/zf_user/jobs"
_AJAX = {"X-Requested-With": "XMLHttpRequest"}
_LAST_GROUP_CODE = 22
_REGIONS = [f"{number}000" for number in range(101, 119)]
_MOST_LOOKUPS = 100  # Of the day's 500 calls, which the lists need more.


class SaraminSpider(api.AggregatorSpider):
    name = "saramin"
    capabilities = api.SourceCapabilities(
        signature_kind=api.SignatureKind.UPDATED_AT,
        evidence=api.Evidence.PARTIAL,
        notice="Given a key, jobcrawl reads the official API, whose terms allow "
        '500 calls a day, forbid resale and require the credit "Powered by 취업 사람인".',
        gives_deadlines=True,
        structured_fields=("location", "career", "employment_type", "pay", "tags", "body"),
        optional_fields=("pay",),
        revision=1,
        policy=api.SourceCompliancePolicy(
            allowed=(
                "oapi.saramin.co.kr/job-search",
                "www.saramin.co.kr/zf_user/jobs/list/job-category",
                "www.saramin.co.kr/zf_user/search/recruit",
                "www.saramin.co.kr/zf_user/jobs/relay/view-ajax",
                "www.saramin.co.kr/zf_user/jobs/relay/view-detail",
            ),
            files=("www.saraminimage.co.kr/recruit/",),
            min_delay=2,
            max_pages=200,
            paging=(
                api.Paging(size="count", page="start", first_page=0),
                api.Paging(size="page_count", page="page"),
                api.Paging(size="recruitPageCount", page="recruitPage"),
            ),
        ),
    )
    categories = api.load_categories(__file__)
    needs_category = False
    splits = (api.Split("loc_mcd", _REGIONS), api.Split("exp_cd", ("1", "2", "any")))
    url_patterns = (r"((www|m)\.)?saramin\.co\.kr(?![^/?#])",)
    posting_pattern = r"/view\b.*[?&]rec_idx=\d"
    category_parameters = ("cat_kewd", "cat_mcls")
    keyword_parameters = ("searchword",)
    not_filters = (
        r"cat_mcls=2"  # The group of all the narrower categories that we know.
        r"|company_cd=0,1,2,3,4,5,6,7,9,10|type=job-category|abType|preview|mainSearch"
        r"|search(Type|ParamCount|_done|_optional_item|_area)|panel_(type|count)"
        r"|is(AjaxRequest|SearchResultEmpty|SectionHome)"
    )
    is_repairable = True
    _lookups = 0

    def site_applies_keyword(self) -> bool:
        return not self.source.category_code

    async def read_list(self, page: api.Page) -> api.ListPage:
        words = self.search_words if self._is_search() else ""
        if key := api.setting("SARAMIN_KEY"):
            search = {"access-key": key} | self._category("job_mid_cd", "job_cd")
            search |= {"keywords": words} if words else {}
            search |= page.slice
            paging = {"start": page.number - 1, "count": page.size, "sort": "pd"}
            listed = await self._read_api(urlencode(search | paging))
            return replace(
                listed, splits=[api.Split("loc_cd", _REGIONS)]
            )  # It has no career filter.
        search = self._category("cat_mcls", "cat_kewd") | dict(page.slice)
        if search.get("exp_cd") == "any":
            del search["exp_cd"]
            search["exp_none"] = "y"
        if words:
            request = search_list.request(search | {"searchword": words}, page)
            return search_list.list_page(await self.fetch(request))
        return category_list.list_page(await self.fetch(category_list.request(search, page)), page)

    def row_id(self, row: Any) -> Any:
        return self._fields(row).id_of(row)

    def read_row(self, row: Any) -> api.RawJobPosting:
        url = f"{_JOBS}/view?rec_idx={self.row_id(row)}"
        route = None if isinstance(row, Selector) else "api"
        return api.RawJobPosting(url=url, route=route, **self._fields(row).read(row))

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        summary = FormRequest(
            f"{_JOBS}/relay/view-ajax", formdata={"rec_idx": job_id}, headers=_AJAX
        )
        detail.add_summary(posting, await self.fetch(summary))
        if not posting.closed:
            frame = await self.fetch(f"{_JOBS}/relay/view-detail?rec_idx={job_id}")
            posting.body = detail.read_body(frame)
        return posting

    def can_confirm_open(self) -> bool:
        return bool(api.setting("SARAMIN_KEY"))

    async def read_open_id(self, job_id: str, url: str) -> Any:
        if self._lookups >= _MOST_LOOKUPS:
            raise api.CollectionError(
                "the rest of the API's quota is left to the lists", code="quota_spent"
            )
        self._lookups += 1
        query = urlencode({"access-key": api.setting("SARAMIN_KEY"), "id": job_id})
        return api.find((await self._read_api(query)).rows, "[?to_string(active) == '1'].id | [0]")

    def _is_search(self) -> bool:
        return bool(self.source.employer) or not self.source.category_code

    def _category(self, of_group: str, of_narrower: str) -> dict[str, str]:
        if not (code := self.source.category_code):
            return {}
        return {of_group if int(code) <= _LAST_GROUP_CODE else of_narrower: code}

    def _fields(self, row: Any) -> api.Fields:
        if not isinstance(row, Selector):
            return official_api.FIELDS
        return search_list.FIELDS if self._is_search() else category_list.FIELDS

    async def _read_api(self, query: str) -> api.ListPage:
        url = f"{official_api.URL}?{query}"
        try:
            response = await self.fetch(Request(url, headers={"Accept": "application/json"}))
        except api.CollectionError as error:
            # The status that comes with the API's own errors is not documented.
            if isinstance(error, api.Throttled) and error.until is None:
                raise api.Blocked(
                    f"{official_api.QUOTA_SPENT} (HTTP 429)", code="quota_spent"
                ) from error
            official_api.check_for_error(self.last_response)
            raise
        official_api.check_for_error(response)
        return official_api.list_page(response.json()["jobs"])
