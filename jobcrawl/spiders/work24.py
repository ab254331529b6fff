"""Work24 (고용24), the government's job portal, through its official XML API.

Errors come with status 200. The list cuts titles at about 30 characters, so keywords are left to
the site. Its deadline has a date where the detail says only 채용시까지, so it is kept.
The detail names people and gives their numbers, so only the fields named here are read.
"""

import html
import re
from dataclasses import replace
from urllib.parse import urlencode

from parsel import Selector

from jobcrawl import api
from jobcrawl.base_spiders.selecting import read_count

_API = "www.work24.go.kr/cm/openApi/call/wk/callOpenApiSvcInfo210"
_PAGE = "https://www.work24.go.kr/wk/a/b/1500/empDetailAuthView.do?wantedAuthNo="
_NOTHING_FOUND = "006"
_EMPLOYMENT = {
    "10": "정규직",
    "11": "파트타임",
    "20": "계약직",
    "21": "계약직 파트타임",
    "4": "파견직",
}
_PERIODS = {"연봉": "year", "월급": "month", "일급": "day", "시급": "hour"}


class Work24Spider(api.AggregatorSpider):
    name = "work24"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.AGGREGATOR,
        signature_kind=api.SignatureKind.UPDATED_AT,
        evidence=api.Evidence.PARTIAL,
        notice="Needs JOBCRAWL_WORK24_KEY, which is issued to corporate members only. Credit "
        "고용24, link to each posting, and do not alter or resell the content. The API may drop "
        "a posting that is still open a month after it was registered.",
        gives_deadlines=True,
        structured_fields=("location", "career", "employment_type", "pay", "tags", "body"),
        needs_detail=True,
        filters_by_keyword=True,
        policy=api.SourceCompliancePolicy(
            allowed=(f"{_API}L01.do", f"{_API}D01.do"),
            max_pages=200,
            paging=(api.Paging(size="display", page="startPage"),),
        ),
    )
    categories = api.load_categories(__file__)
    url_patterns = (
        r"((www|m)\.)?work(24)?\.go\.kr(?![^/?#])"
        r"(?=(.*[?&](srcK|k)eyword=(?P<keyword>[^&#]+))?)(.*[?&]occupation=(?P<category>[^&#]+))?",
    )
    _without_detail: frozenset[str | None] = frozenset()

    async def read_list(self, page: api.Page) -> api.ListPage:
        query = {"occupation": self.source.category_code, "keyword": self.source.keyword}
        root = await self._call("L", **query, startPage=page.number, display=page.size)
        if root.xpath("self::wantedRoot/messageCd"):
            return api.ListPage([], total=0)
        rows, total = root.xpath("wanted"), read_count(root.xpath("total/text()")[0].get())
        # Postings passed on from other boards have no detail, and would be reported as gone.
        self._without_detail |= set(map(self.row_id, root.xpath("wanted[infoSvc!='VALIDATION']")))
        return api.ListPage(rows, total)

    def row_id(self, row: Selector) -> str | None:
        return _text(row, "wantedAuthNo")

    def read_row(self, row: Selector) -> api.RawJobPosting:
        low, high = (row.xpath(f"{end}Sal/text()").re_first(r"^\d+$") for end in ("min", "max"))
        period = _PERIODS.get(_text(row, "salTpNm") or "")
        return api.RawJobPosting(
            title=_text(row, "title") or "",
            url=_text(row, "wantedInfoUrl") or f"{_PAGE}{self.row_id(row)}",
            source_company_name=_text(row, "company"),
            location=_text(row, "region") or _text(row, "basicAddr"),
            career=_text(row, "career"),
            employment_type=_EMPLOYMENT.get(_text(row, "empTpCd") or ""),
            pay=api.Pay(int(low or 0) or None, int(high or 0) or None, "KRW", period),
            deadline=_text(row, "closeDt") or "",
            version=_text(row, "smodifyDtm"),
        )

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        if job_id in self._without_detail:
            return posting
        root = await self._call("D", wantedAuthNo=job_id, infoSvc="VALIDATION")
        if root.xpath("self::wantedDtl/messageCd"):
            return replace(posting, closed=True)
        info = root.xpath("wantedInfo[jobCont]")[0]
        occupation = re.sub(r"\(\d+\)$", "", _text(info, "jobsNm") or "")
        keywords = [_text(each, ".") for each in info.xpath(".//srchKeywordNm")]
        return replace(
            posting,
            title=_text(info, "wantedTitle") or posting.title,
            career=_text(info, "enterTpNm") or posting.career,
            tags=[tag for tag in (occupation, *keywords) if tag],
            body=_text(info, "jobCont") or "",
            body_format=api.BodyFormat.TEXT,
        )

    async def _call(self, kind: str, **query: str | int) -> Selector:
        """A reply that has a `messageCd` when it is returned means "nothing found"."""
        if not (key := api.setting("WORK24_KEY")):
            raise api.PermanentError("set JOBCRAWL_WORK24_KEY to your key for the Work24 API")
        given = {name: value for name, value in query.items() if value}
        encoded = urlencode({"authKey": key, "callTp": kind, "returnType": "XML", **given})
        root = Selector((await self.fetch(f"https://{_API}{kind}01.do?{encoded}")).text, type="xml")
        if error := _text(root, "self::GO24/error"):
            if re.search("초과|한도", error):
                raise api.Blocked(f"the API's quota is spent: {error}")
            if re.search("점검|일시|잠시", error):
                raise api.CollectionError(f"the API is down: {error}")
            raise api.PermanentError(f"the API rejected JOBCRAWL_WORK24_KEY: {error}")
        if (code := _text(root, "messageCd")) not in (None, _NOTHING_FOUND):
            raise api.CollectionError(f"the API answered error {code}: {_text(root, 'message')}")
        return root


def _text(node: Selector, path: str) -> str | None:
    """Text comes escaped up to twice more than XML needs."""
    text = html.unescape(html.unescape(node.xpath(f"string({path})").get("")))
    return "\n".join(text.splitlines()).strip() or None
