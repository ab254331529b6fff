"""NAVER (네이버) and its affiliates: a paged JSON list, and an HTML page for each body."""

from jobcrawl import api

_MAIN, _KREAM = "recruit.navercorp.com", "recruit.kreamcorp.com"  # The main list lacks KREAM.
_CODES = {"webtoons": "WTKR", "snow": "SN", "navercloud": "NB", "naverfin": "NFN", "kream": _KREAM}
_PLACES = {"0010": "분당", "0020": "서울", "0030": "춘천", "0040": "세종", "0050": "글로벌"}
_HOSTS = {f"recruit.{brand}corp.com": code for brand, code in _CODES.items()}


class NaverSpider(api.JsonSpider, api.GroupSpider):
    name = "naver"
    company = "네이버그룹"
    capabilities = api.SourceCapabilities(
        evidence=api.Evidence.REAL_REPLIES,
        policy=api.SourceCompliancePolicy(
            allowed=(f"{_MAIN}/rcrt/", f"{_KREAM}/rcrt/"),
            max_pages=50,
            max_page_size=10,
        ),
    )
    url_patterns = (
        r"recruit\.navercorp\.com(?![^/?#])(.*[?&]sysCompanyCdArr=(?P<slug>[^&#]*))?",
        rf"(?P<slug>recruit\.({'|'.join(_CODES)})corp\.com)(?![^/?#])",
    )
    slug_aliases = _HOSTS

    list_url = "{base_url}/rcrt/loadJobList.do?firstIndex={offset}"
    rows, total = "not_null(list, totalSize == `0` && `[]`)", "totalSize"
    posting_url = "{base_url}/rcrt/view.do?annoId={id}"
    fields = api.Fields(
        id="annoId",
        title="annoSubject",
        company="sysCompanyCdNm",
        company_code="sysCompanyCd",
        location=api.coded("workAreaCd", _PLACES),
        career=api.coded("entTypeCd", {"0010": "신입", "0020": "경력", "0030": "경력무관"}),
        employment_type="empTypeCdNm",
        tags=("classCdNm", "subJobCdNm", api.parted("annoKeyword")),
        published="staYmdTime || staYmd",
        deadline=api.due("endYmdTime || endYmd"),
    )

    detail_format = "html"
    detail_fields = api.Fields(body="div.detail_wrap div.detail_box")

    @classmethod
    def board(cls, slug: str) -> api.CompanyBound:
        return api.CompanyBound(slug, f"https://{_KREAM if slug == _KREAM else _MAIN}")
