"""flex (플렉스): the company's home page gives its id, and an API has its list and the bodies.

A slug may end in `/CUSTOMER-ID`, which saves reading the home page.
"""

import json
import re
from dataclasses import replace
from typing import Any

from jobcrawl import api

_API = "flex.team/api-public/v2/recruiting/customers/"
_CUSTOMER_ID = re.compile(r"/[A-Za-z0-9]{10}$")
_CONTRACTS = {"REGULAR": "정규직", "CONTRACT": "계약직", "INTERN": "인턴"}


def _words(node: Any) -> str:
    """The text of a Lexical editor's tree, however it is wrapped, with a line for each block."""
    if isinstance(node, str) and node.startswith("{"):
        node = json.loads(node)
    if isinstance(node, list):
        return "".join(map(_words, node))
    if not isinstance(node, dict):
        return ""
    text = node["text"] if isinstance(node.get("text"), str) else _words(list(node.values()))
    ends_line = node.get("type") in ("paragraph", "heading", "listitem", "quote", "linebreak")
    return f"{text}\n" if ends_line else text


class FlexSpider(api.JsonSpider, api.HostedSpider):
    name = "flex"
    capabilities = api.SourceCapabilities(
        evidence=api.Evidence.PARTIAL,
        policy=api.SourceCompliancePolicy(
            allowed=("{host}/", _API), counted_as=lambda host: "flex.team"
        ),
    )
    tenant_domain = "careers.team"
    sample_slug = "flex"
    url_patterns = (r"(?P<slug>[\w-]+)\.careers\.team(?![^/?#])",)
    page_signs = (r'"recruitingSiteResponse":',)

    list_url = f"https://{_API}{{customer}}/sites/job-descriptions"
    rows = "jobDescriptions"
    posting_url = "{base_url}/job-descriptions/{id}"
    fields = api.Fields(
        id="jobDescriptionIdHash",
        title="title",
        employment_type=api.coded("recruitingEmploymentContractType", _CONTRACTS),
        tags="jobRoleName",
        # An always-open posting can keep an end date that is long past.
        published="recruitingStartDate",
        deadline=api.due("recruitingEndDate", open_if="isOccasionalRecruitment"),
    )

    detail_url = f"https://{_API}{{customer}}/job-descriptions/{{id}}/details"
    detail_fields = api.Fields(
        body=lambda detail: _words(detail["content"]).strip() or None,
        body_format=api.BodyFormat.TEXT,
    )

    @classmethod
    def from_slug(cls, slug: str) -> api.CompanyBound:
        given = None if "//" in slug else _CUSTOMER_ID.search(slug := slug.strip())
        site = super().from_slug(slug[: given.start()] if given else slug)
        return replace(site, slug=site.slug + given[0]) if given else site

    async def read_list(self, page: api.Page) -> api.ListPage:
        company, _, customer = self.source.slug.partition("/")
        if not customer:
            home = api.next_data(await self.fetch(f"{self.source.base_url}/"))
            site = home["props"]["pageProps"]["recruitingSiteResponse"]
            customer = site["customerIdHash"]
            company = (site.get("seoTitle") or "").removesuffix("채용")
        self.learned["customer"] = customer
        return replace(await super().read_list(page), company=company)
