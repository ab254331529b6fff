"""Greeting (그리팅): a Next.js site a company, whose landing page holds the whole list.

Some sites leave that list empty and load it from the API, so an empty one is checked there.
Every page carries the words for "closed" in its translations: only `status` is believed.
"""

from dataclasses import replace
from typing import Any

from scrapy.http import JsonRequest

from jobcrawl import api
from jobcrawl.base_spiders.next_data import next_data

_API = "api.greetinghr.com/ats/v1.1/career/workspaces"
_CAREERS = {"NEW_COMER": "신입", "NOT_MATTER": "경력무관"}
_TAGS = (
    ("workspaceOccupation", "occupation"),
    ("workspaceJob", "job"),
    ("workspaceField", "field"),
)


class GreetingSpider(api.HostedSpider):
    name = "greeting"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        evidence=api.Evidence.REAL_REPLIES,
        gives_deadlines=True,
        structured_fields=("location", "career", "employment_type", "tags", "body"),
        needs_detail=True,
        policy=api.SourceCompliancePolicy(
            allowed=("{host}/", f"{_API}/"),
            max_pages=20,
            paging=(api.Paging(size="pageSize", page="page", first_page=0),),
            detail_budget=300,
        ),
    )
    tenant_domain = "career.greetinghr.com"
    sample_slug = "kakaopay"
    url_patterns = (r"(?P<slug>[\w-]+)\.career\.greetinghr\.com(?![^/?#])",)
    page_signs = (r'"getCareerBootInfo"', r'"queryKey":\s*\["openings"\]')

    async def read_list(self, page: api.Page) -> api.ListPage:
        if page.cursor:
            return await self._read_api(page.cursor, page)
        response = await self.fetch(f"{self.source.base_url}/")
        self._postings_url = response.urljoin("/ko/o/")
        props = next_data(response)["props"]
        rows = _query(props, "openings")
        rows = list(rows.values()) if isinstance(rows, dict) and "0" in rows else rows
        workspace = api.dig(props, "careerBaseInfo", "workspace")
        if rows == []:
            try:
                return await self._read_api(_workspace_id(props), page)
            except api.Blocked:
                raise
            except api.CollectionError as error:
                self.logger.warning("The empty list could not be confirmed: %s", error)
                return api.ListPage([], has_next=False, capped=True)
        company = api.dig(workspace, "name") or api.dig(rows, 0, "group", "name")
        return api.ListPage(rows, has_next=False, company=company)

    async def _read_api(self, workspace_id: int, page: api.Page) -> api.ListPage:
        url = f"https://{_API}/{workspace_id}/openings?page={page.number - 1}&pageSize={page.size}"
        data = (await self.fetch(JsonRequest(url))).json()["data"]
        return api.ListPage(
            data["datas"],
            total=data.get("totalCount"),
            has_next=data.get("hasNext"),
            cursor=workspace_id,
            company=api.dig(data, "datas", 0, "group", "name"),
        )

    def row_id(self, row: Any) -> Any:
        return row["openingId"]

    def read_row(self, row: Any) -> api.RawJobPosting:
        positions = api.dig(row, "openingJobPosition", "openingJobPositions")
        due = row.get("dueDate", "")
        return api.RawJobPosting(
            title=row["title"],
            url=f"{self._postings_url}{row['openingId']}",
            deadline=api.ALWAYS_OPEN if due is None else due,
            **_position_fields(positions),
        )

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        props = next_data(await self.fetch(posting.url))["props"]
        detail = _query(props, "career", "getOpeningById")["data"]
        opening = detail["openingsInfo"]
        fields = _position_fields(api.dig(detail, "jobPositionSetting", "jobPositions"))
        unlisted = {name: each for name, each in fields.items() if getattr(posting, name) is None}
        closed = opening.get("status") not in ("OPEN", None)
        return replace(posting, body=opening["detail"] or "", closed=closed, **unlisted)


def _query(props: Any, *key: str) -> Any:
    for query in props["pageProps"]["dehydratedState"]["queries"]:
        if query["queryKey"][:2] == list(key):
            return query["state"]["data"]
    raise ValueError(f"the page has no {key[-1]} query")


def _workspace_id(props: Any) -> int:
    keys = (query["queryKey"] for query in props["pageProps"]["dehydratedState"]["queries"])
    in_keys = (api.dig(part, "workspaceId") for key in keys for part in key)
    for found in filter(None, (api.dig(props, "careerBaseInfo", "workspace", "id"), *in_keys)):
        return int(found)
    raise api.CollectionError("the page names no workspace")


def _position_fields(positions: Any) -> dict[str, Any]:
    """A posting may offer several positions, in no fixed order."""
    if not isinstance(positions, list):
        return {}

    def each(*path: str) -> list[str]:
        return sorted(api.texts(positions, *path) or ())

    careers = (_career(api.dig(position, "jobPositionCareer")) for position in positions)
    at_home = [api.dig(position, "workspacePlace", "workFromHome") for position in positions]
    return {
        "location": api.joined(each("workspacePlace", "place")),
        "career": api.joined(sorted(careers), ", "),
        "employment_type": api.joined(each("jobPositionEmployment", "employmentType"), ", "),
        "workplace": "재택근무" if at_home and all(at_home) else None,
        "tags": [tag for path in _TAGS for tag in each(*path)],
    }


def _career(career: Any) -> str:
    kind = api.dig(career, "careerType")
    if kind != "EXPERIENCED":
        return _CAREERS.get(str(kind), "")
    years = (career.get("careerFrom"), career.get("careerTo"))
    return api.career_text(*(n if isinstance(n, int) and n else None for n in years)) or "경력"
