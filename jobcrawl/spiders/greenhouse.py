"""Greenhouse's Job Board API: a whole board, bodies included, in one request.

`updated_at` is bumped for whole boards at once, so it proves no change by itself. `metadata`
differs on every board and can hold staff names, so only the fields named here are read.
"""

from typing import Any

from scrapy.http import JsonRequest

from jobcrawl import api


class GreenhouseSpider(api.CompanySpider):
    name = "greenhouse"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        signature_kind=api.SignatureKind.UPDATED_AT,
        evidence=api.Evidence.REAL_REPLIES,
        gives_deadlines=True,
        structured_fields=("location", "tags", "body"),
        policy=api.SourceCompliancePolicy(allowed=("boards-api.greenhouse.io/v1/boards/",)),
    )
    sample_slug = "daangn"
    url_patterns = (
        r"(job-)?boards(\.eu)?\.greenhouse\.io/embed/[\w/]+\?(.*&)?for=(?P<slug>[^&#]+)",
        r"(job-)?boards(\.eu)?\.greenhouse\.io/(?!embed\b)(?P<slug>[^/?#]+)",
        r"boards-api\.greenhouse\.io/v1/boards/(?P<slug>[^/?#]+)",
    )

    async def read_list(self, page: api.Page) -> api.ListPage:
        board = f"https://boards-api.greenhouse.io/v1/boards/{self.source.slug}"
        response = await self.fetch(JsonRequest(f"{board}/jobs?content=true&pay_transparency=true"))
        reply = response.json()
        return api.ListPage(
            reply["jobs"],
            total=api.dig(reply, "meta", "total"),
            has_next=False,
            company=api.joined((api.texts(reply["jobs"], "company_name") or [])[:1]),
        )

    def row_id(self, row: Any) -> Any:
        return row["id"]

    def read_row(self, row: Any) -> api.RawJobPosting:
        hosted = f"https://job-boards.greenhouse.io/{self.source.slug}/jobs/{row['id']}"
        return api.RawJobPosting(
            title=row["title"],
            url=row.get("absolute_url") or hosted,
            location=api.dig(row, "location", "name"),
            career=_metadata(row, "Prior Experience"),
            employment_type=_metadata(row, "Employment Type"),
            pay=_pay(api.dig(row, "pay_input_ranges", 0)),
            tags=api.texts(row.get("departments"), "name"),
            deadline=row.get("application_deadline"),
            body=row.get("content"),
            body_format=api.BodyFormat.ESCAPED_HTML,
            version=row.get("updated_at"),
        )


def _metadata(row: Any, name: str) -> Any:
    entries = row.get("metadata")
    for entry in entries if isinstance(entries, list) else ():
        if api.dig(entry, "name") == name:
            return entry.get("value") or None
    return None


def _pay(pay_range: Any) -> api.Pay | None:
    low, high = api.dig(pay_range, "min_cents"), api.dig(pay_range, "max_cents")
    if not (isinstance(low, int) and isinstance(high, int)):
        return None
    return api.Pay(low / 100, high / 100, pay_range.get("currency_type"))
