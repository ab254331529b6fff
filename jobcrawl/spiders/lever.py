"""Lever's Postings API: a whole board, bodies included, in one request.

A board in the EU region is another board than its namesake, and is known by its `base_url`.
"""

import re
from html import escape
from typing import Any

from scrapy.http import JsonRequest

from jobcrawl import api

_ADDRESS = r"(jobs|api)(\.eu)?\.lever\.co/(v0/postings/)?+"


class LeverSpider(api.CompanySpider):
    name = "lever"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        evidence=api.Evidence.REAL_REPLIES,
        structured_fields=("location", "employment_type", "workplace", "pay", "tags", "body"),
        policy=api.SourceCompliancePolicy(
            allowed=("api.lever.co/v0/postings/", "api.eu.lever.co/v0/postings/")
        ),
    )
    # A slug may come with the address before it, which alone shows the region.
    slug_pattern = rf"(?i:(https?://)?{_ADDRESS})?[A-Za-z0-9][A-Za-z0-9._-]{{0,99}}"
    sample_slug = "neowiz"
    url_patterns = (rf"(?P<slug>{_ADDRESS}[^/?#]+)",)

    @classmethod
    def board(cls, slug: str) -> api.CompanyBound:
        address, _, name = slug.rpartition("/")
        in_eu = ".eu." in address.lower()
        return api.CompanyBound(name, f"https://jobs.eu.lever.co/{name}" if in_eu else "")

    async def read_list(self, page: api.Page) -> api.ListPage:
        url = f"https://api.{self._domain()}/v0/postings/{self.source.slug}?mode=json"
        return api.ListPage((await self.fetch(JsonRequest(url))).json(), has_next=False)

    def row_id(self, row: Any) -> Any:
        return row["id"]

    def read_row(self, row: Any) -> api.RawJobPosting:
        categories = row.get("categories")
        places = api.texts(api.dig(categories, "allLocations")) or ()
        groups = [api.dig(categories, name) for name in ("department", "team")]
        return api.RawJobPosting(
            title=row["text"],
            url=f"https://jobs.{self._domain()}/{self.source.slug}/{row['id']}",
            location=api.joined([api.dig(categories, "location"), *sorted(places)]),
            employment_type=api.dig(categories, "commitment"),
            workplace=row.get("workplaceType"),
            pay=_pay(row.get("salaryRange")),
            tags=api.texts(groups),
            body=_body(row),
        )

    def _domain(self) -> str:
        return "eu.lever.co" if self.source.base_url else "lever.co"


def _body(row: Any) -> str | None:
    """`description` alone lacks the requirements, which are in `lists`."""
    lists = row.get("lists")
    sections = (
        f"<h3>{escape(str(api.dig(each, 'text') or ''))}</h3><ul>{items}</ul>"
        for each in (lists if isinstance(lists, list) else ())
        if (items := api.dig(each, "content"))
    )
    closing = (row.get("salaryDescription"), row.get("additional"))
    return api.joined([row.get("description"), *sections, *closing], "\n")


def _pay(salary: Any) -> api.Pay | None:
    if not isinstance(salary, dict):
        return None
    period = re.match(r"per-(hour|day|week|month|year)\b", str(salary.get("interval")))
    return api.Pay(
        salary.get("min"), salary.get("max"), salary.get("currency"), period[1] if period else None
    )
