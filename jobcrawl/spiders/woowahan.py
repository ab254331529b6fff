"""Woowa Brothers (우아한형제들): one company's JSON API, so the platform has one source.

Each edit writes a new row with a new `recruitSeq`; `recruitNumber` is what lasts. `recruitEndDate`
is the deadline and `recruitCloseDate` is not. Errors come with status 200 and a `code`.
"""

import re
from dataclasses import replace
from typing import Any

from scrapy.http import JsonRequest

from jobcrawl import api
from jobcrawl.engine.markup import html_to_text

_SITE = "https://career.woowahan.com"
_COMPANY = "우아한형제들"
_LABELS = {
    **{"BA002001": "정규직", "BA002002": "계약직", "BA002003": "인턴"},
    **{"BA003001": "신입", "BA003002": "경력", "BA003003": "경력무관", "BA003004": "신입/경력"},
    **{"BA005001": "Tech", "BA005005": "Product", "BA005010": "Business & Sales"},
    **{"BA005011": "Marketing", "BA005012": "Creative", "BA005013": "Corporate"},
    "BA005014": "파트너 영업",
}
_PLACE_LINE = re.compile(r"근무\s?지역?\s*[:：][^\S\n]*(.+)")


class WoowahanSpider(api.CompanySpider):
    name = "woowahan"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        signature_kind=api.SignatureKind.SOURCE_VERSION,
        evidence=api.Evidence.REAL_REPLIES,
        notice="robots.txt forbids /w1/, the only place that has the postings. Runs fail until "
        "you have the site's permission and record it with `jobcrawl platform permit woowahan`.",
        gives_deadlines=True,
        structured_fields=("career", "employment_type", "tags", "body"),
        needs_detail=True,
        policy=api.SourceCompliancePolicy(
            allowed=(
                "career.woowahan.com/w1/recruits",
                "career.woowahan.com/w1/common/common-item/all",
            ),
            max_pages=20,
            paging=(api.Paging(size="size", page="page", first_page=0),),
        ),
    )
    url_patterns = (r"career\.woowahan\.com(?![^/?#])",)
    sample_slug = name
    _keyword_names: dict[Any, Any] | None = None

    @classmethod
    def describe(cls, *, slug: str = "", category: str = "", keyword: str = "") -> api.CompanyBound:
        if category or keyword or slug.strip().lower() not in ("", cls.name):
            raise api.InputError(f"{cls.name} is one company's site: its only slug is {cls.name}")
        return cls.board(cls.name)

    @classmethod
    def label(cls, source: api.CompanyBound) -> str:
        return _COMPANY

    async def read_list(self, page: api.Page) -> api.ListPage:
        data = await self._get(f"recruits?page={page.number - 1}&size={page.size}")
        has_next = page.number < data["totalPageNumber"]
        return api.ListPage(data["list"], data["totalSize"], has_next, company=_COMPANY)

    def is_placeholder(self, row: Any) -> bool:
        return row.get("isTemporaryStatus") is True or row.get("isAfterOrEqualOpenDay") is False

    def row_id(self, row: Any) -> Any:
        return row["recruitNumber"]

    def read_row(self, row: Any) -> api.RawJobPosting:
        group, end = _label(row, "jobGroup"), row.get("recruitEndDate") or ""
        return api.RawJobPosting(
            title=row["recruitName"],
            url=f"{_SITE}/recruitment/{row['recruitNumber']}/detail",
            career=_career(row),
            employment_type=_label(row, "employmentType"),
            tags=[group] if group else None,
            deadline=api.ALWAYS_OPEN if row.get("isUnlimitedEndDate") else end,
            version=row.get("recruitVersion"),
            closed=bool(row.get("isAfterOrEqualEndDay") or row.get("recruitDeleteYn")),
            access_restricted=bool(row.get("isHidden")),
        )

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        detail = await self._get(f"recruits/{job_id}")
        body = detail["recruitContents"]
        place = _PLACE_LINE.search(html_to_text(body))
        if codes := api.texts(detail.get("keywords"), "recruitItemCode"):
            names = await self._read_keyword_names()
            known = [names[code] for code in codes if code in names]
            posting.tags = [*(posting.tags or ()), *known] if names else None
        return replace(posting, body=body, location=place[1] if place else None)

    async def _read_keyword_names(self) -> dict[Any, Any]:
        """Empty when the code table cannot be had, which costs the tags and not the body."""
        if self._keyword_names is None:
            table = f"{_SITE}/w1/common/common-item/all"
            response = await self.fetch(JsonRequest(table), accept=(404, 500))
            try:
                self._keyword_names = {i["code"]: i["text"] for i in response.json()["data"]}
            except (ValueError, LookupError, TypeError):
                self._keyword_names = {}
        return self._keyword_names

    async def _get(self, path: str) -> Any:
        reply = (await self.fetch(JsonRequest(f"{_SITE}/w1/{path}"))).json()
        if (code := str(reply["code"])) != "2000":
            raise api.CollectionError(f"the API answered error {code}: {reply.get('message')}")
        return reply["data"]


def _label(row: Any, field: str) -> str | None:
    return _LABELS.get(str(api.dig(row, field, "recruitItemCode")))


def _career(row: Any) -> str | None:
    kind = _label(row, "careerType")
    least, most = row.get("careerRestrictionMinYears"), row.get("careerRestrictionMaxYears")
    if kind == "경력" and isinstance(least, int) and least > 0:
        return api.career_text(least, most if isinstance(most, int) else None)
    return kind
