"""Reading the replies of Saramin's official API."""

import html
from typing import Any

from scrapy.http import TextResponse

from jobcrawl import api
from jobcrawl.base_spiders.selecting import read_count
from jobcrawl.domain.fields.pay import parse_won

QUOTA_SPENT = "the API's daily quota is spent"
# Until filled, always open and rolling. Their timestamps are stand-ins that look like real dates.
_OPEN_ENDED = ("2", "3", "4")


def check_for_error(response: TextResponse | None) -> None:
    try:
        reply = response.json() if response else None
    except ValueError:
        return
    if (code := api.dig(reply, "code")) is None or api.dig(reply, "jobs") is not None:
        return
    said = f"error {code}: {api.dig(reply, 'message')}"
    if str(code) in ("1", "2"):
        raise api.PermanentError(f"the API rejected JOBCRAWL_SARAMIN_KEY ({said})")
    if str(code) == "4":
        raise api.Blocked(f"{QUOTA_SPENT} ({said})")
    raise api.CollectionError(f"the API answered {said}")


def read_list(jobs: Any) -> api.ListPage:
    total, rows = read_count(jobs["total"]), jobs.get("job") or []
    return api.ListPage([rows] if isinstance(rows, dict) else rows, total)


def read_row(row: Any, url: str) -> api.RawJobPosting:
    position = row["position"]
    is_open_ended = str(api.dig(row, "close-type", "code")) in _OPEN_ENDED
    places = (place.replace(" > ", " ") for place in _names(position, "location") or ())
    return api.RawJobPosting(
        title=position["title"],
        url=url,
        source_company_name=api.dig(row, "company", "detail", "name"),
        location=api.joined(places),
        career=api.dig(position, "experience-level", "name"),
        employment_type=api.joined(_names(position, "job-type"), ", "),
        pay=parse_won(api.dig(row, "salary", "name")),
        tags=_names(position, "job-code"),
        deadline=api.ALWAYS_OPEN if is_open_ended else str(row.get("expiration-timestamp") or ""),
        version=row.get("modification-timestamp"),
        closed=str(row.get("active")) == "0",
    )


def _names(position: Any, field: str) -> list[str] | None:
    """The codes beside them do not line up with the names, and are not read."""
    names = api.dig(position, field, "name")
    return sorted(html.unescape(names).split(",")) if isinstance(names, str) else None
