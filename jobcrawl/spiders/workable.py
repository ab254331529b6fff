"""Workable's widget API: a whole board, bodies included, in one request.

The career page's own API would cost a request for every ten rows and one for every body, on a
host that all boards share and that is quick to answer 429.
"""

from typing import Any

from scrapy.http import JsonRequest

from jobcrawl import api

_SITE = "https://apply.workable.com"
_OWN_HOSTS = "www|apply|jobs|help|resources|developer|partners|id"


class WorkableSpider(api.CompanySpider):
    name = "workable"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        evidence=api.Evidence.REAL_REPLIES,
        structured_fields=("location", "career", "employment_type", "workplace", "tags", "body"),
        policy=api.SourceCompliancePolicy(
            allowed=("apply.workable.com/api/v1/widget/accounts/",), min_delay=3.0
        ),
    )
    sample_slug = "lunit"
    url_patterns = (
        r"apply\.workable\.com/api/v\d/(widget/)?accounts/(?P<slug>[^/?#]+)",
        # A short link, /j/CODE, names no company: the user is asked for one.
        r"apply\.workable\.com/((j|api)/|(?P<slug>[^/?#]+))",
        rf"(?!({_OWN_HOSTS})\.)(?P<slug>[\w-]+)\.workable\.com(?![^/?#])",
    )

    async def read_list(self, page: api.Page) -> api.ListPage:
        url = f"{_SITE}/api/v1/widget/accounts/{self.source.slug}?details=true"
        reply = (await self.fetch(JsonRequest(url))).json()
        if not isinstance(rows := reply["jobs"], list):
            raise TypeError("the jobs are not a list")
        # A job in several places is listed once for each. Every copy gets them all.
        places: dict[str, set[str]] = {}
        for row in rows:
            places.setdefault(str(api.dig(row, "shortcode")), set()).update(_places(row))
        placed = [(row, places[str(api.dig(row, "shortcode"))]) for row in rows]
        return api.ListPage(placed, has_next=False, company=reply.get("name"))

    def row_id(self, row: Any) -> Any:
        return row[0]["shortcode"]

    def read_row(self, row: Any) -> api.RawJobPosting:
        job, places = row
        groups = [job.get(name) or None for name in ("department", "function", "industry")]
        return api.RawJobPosting(
            title=job["title"],
            url=f"{_SITE}/{self.source.slug}/j/{job['shortcode']}/",
            location=api.joined(sorted(places)),
            career=job.get("experience"),
            employment_type=job.get("employment_type"),
            workplace="remote" if job.get("telecommuting") is True else None,
            tags=api.texts(groups),
            body=job.get("description"),
        )


def _places(row: Any) -> set[str]:
    listed = api.dig(row, "locations")
    if isinstance(listed, list) and listed:
        shown, region = [each for each in listed if not api.dig(each, "hidden")], "region"
    else:
        shown, region = [row], "state"
    parts = ([api.dig(each, name) for name in ("city", region, "country")] for each in shown)
    return {place for each in parts if (place := api.joined(each, ", "))}
