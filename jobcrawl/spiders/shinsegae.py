"""Shinsegae's career site, with E-mart: the whole list in one JSON reply, and a JSON detail.

Rows hold staff ids and internal addresses, so only the fields named here are read.
"""

from jobcrawl import api

_API = "job.shinsegae.com/api/rcrut"
_SECTIONS = {
    **{"rcrtSectCn": "모집 부문", "dutyInfoCn": "직무 정보"},
    **{"aplyQlfcCn": "지원 자격", "prfrnCn": "우대 사항"},
}


class ShinsegaeSpider(api.JsonSpider, api.GroupSpider):
    name = "shinsegae"
    company = "신세계그룹"
    capabilities = api.SourceCapabilities(
        evidence=api.Evidence.PARTIAL,
        notice="Shinsegae's terms for members forbid copying, distributing and commercial use.",
        skips_same_rows=True,
        policy=api.SourceCompliancePolicy(allowed=(_API,)),
    )
    url_patterns = (r"job\.shinsegae\.com(?![^/?#])",)

    list_url = f"https://{_API}?sort=1&rcrutSeCd=10&rcrutSeCd=11"
    succeeded = "resultCode == '0000'"
    error_message = "resultMessage"
    rows = "body"
    posting_url = "https://job.shinsegae.com/rcrut/detail/{id}"
    fields = api.Fields(
        id="pbancBscNo",
        title="pbancNm",
        company="coNm",
        company_code="coCd",
        career="rcrutSeNm",
        tags="dutySeCd[].dutyNm",
        published="rcptBgngDt",
        deadline=api.due("rcptEndDt"),
        closed="delYn == 'Y'",
    )

    detail_url = f"https://{_API}/{{id}}"
    detail_root = "body"
    detail_fields = api.Fields(body=api.sections(_SECTIONS, html=True))
