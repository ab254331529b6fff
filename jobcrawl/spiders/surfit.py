"""Surfit (서핏): a single-page app, read as a browser shows it.

Unverified. The selectors follow one description of the pages from October 2024; those for the
company and the body are guesses. Nothing is known to mark the end of a list, or an empty one, so
no listing is complete and a page without rows is a failure.
"""

import re
from dataclasses import replace
from typing import Any

from jobcrawl import api

_SITE = "https://jobs.surfit.io"
_TITLE = "span.post-title"
_SUMMARY = "#app > div.jobs span.value"
# The company's own classes are generated, so it is found by its link or its logo.
_COMPANY = (
    './/a[contains(@href, "/company/")][normalize-space()]',
    './/img[contains(@src, "/v1/jobs/image/") and contains(@src, "/logo")]/@alt',
)


class SurfitSpider(api.AggregatorSpider):
    name = "surfit"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.AGGREGATOR,
        evidence=api.Evidence.UNVERIFIED,
        notice=(
            "Unverified, and needs Chromium. The end of a list cannot be seen, so runs are "
            "truncated and postings close by their deadline alone."
        ),
        gives_deadlines=True,
        structured_fields=("location", "career", "tags", "body"),
        needs_detail=True,
        company_only_in_detail=True,
        needs_browser=True,
        policy=api.SourceCompliancePolicy(
            allowed=("jobs.surfit.io/", "api.surfit.io/v1/"), max_pages=30, detail_budget=50
        ),
    )
    categories = api.load_categories(__file__)
    url_patterns = (r"jobs\.surfit\.io(?![^/?#])(/(?!post/)(?P<category>[^/?#]+/[^/?#]+))?",)

    async def read_list(self, page: api.Page) -> api.ListPage:
        url = f"{_SITE}/{self.source.category_code}"
        response = await self.fetch(api.rendered(url, wait_for=_TITLE, scroll=True))
        if response.url.partition("?")[0].rstrip("/") != url:
            raise api.CollectionError(f"the category leads to {response.url}; is it gone?")
        rows = [title.xpath("ancestor::a[1]") for title in response.css(_TITLE)]
        if not rows:
            raise ValueError(f"no {_TITLE}")
        return api.ListPage(rows, has_next=False, capped=True)

    def row_id(self, row: Any) -> Any:
        found = re.match(rf"({re.escape(_SITE)})?/post/(\d+)(?![^/?#])", row.attrib["href"])
        return found and found[2]

    def read_row(self, row: Any) -> api.RawJobPosting:
        return api.RawJobPosting(
            title=_texts(row.css(_TITLE))[0], url=f"{_SITE}/post/{self.row_id(row)}"
        )

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        response = await self.fetch(api.rendered(posting.url, wait_for=_SUMMARY))
        career, _, deadline, *_ = _texts(response.css(_SUMMARY))
        page = response.css("#app > div.jobs")[0]
        company = next(filter(None, (page.xpath(f"string({path})").get() for path in _COMPANY)), "")
        blocks = page.css("div.job-post-info")
        if not (company.strip() and blocks):
            raise ValueError("the detail has no company or no body")
        return replace(
            posting,
            source_company_name=company,
            location=api.joined(_texts(page.css("span.location-text"))),
            career=career,
            tags=_texts(blocks[0].xpath("./*[2]//li")),
            deadline=deadline,
            body="".join(blocks.getall()),
        )


def _texts(elements: Any) -> list[str]:
    return [element.xpath("normalize-space()").get() for element in elements]
