"""Reading a JobKorea posting from the data that its Next.js pages embed.

That data also has the recruiter's name and phone number, so only the fields named here are read.
"""

import json
import re
from typing import Any

from parsel import Selector

from jobcrawl import api

_CHUNK = re.compile(r'self\.__next_f\.push\(\[\s*1,\s*(?=")')
_QUERIES = re.compile(r'\{"mutations":\[\],"queries":')
_HTML_CONTENT = re.compile(r'"htmlContent":(?=")')
_JSON = json.JSONDecoder()


def add_summary(posting: api.RawJobPosting, job_id: str, page: str) -> None:
    """Add the deadline's hour, the places that the list cuts short with 외, and closure."""
    if "마감되었습니다" in api.html_to_text(page).replace(posting.title, ""):
        posting.closed = True
        return
    job = _job(_embedded(page), job_id)
    posting.closed = job.get("deleted") is True
    posting.published = api.dig(job, "post", "firstPostedAt") or posting.published
    # `post.postingEndAt` is when the advertisement ends, and is not the deadline.
    period = api.dig(job, "overview", "recruitment")
    if api.dig(period, "alwaysHire"):
        posting.deadline = api.ALWAYS_OPEN
    elif posting.deadline != api.ALWAYS_OPEN:
        posting.deadline = api.dig(period, "applicationEndAt") or posting.deadline
    if not posting.location or posting.location.endswith(" 외"):
        places = api.dig(job, "workCondition", "workplace", "locationAttributes")
        posting.location = api.joined(api.texts(places, "address")) or posting.location


def read_body(page: str) -> str:
    data = _embedded(page)
    for content in _values_after(_HTML_CONTENT, data):
        if not (reference := re.fullmatch(r"\$(\w+)", content)):
            return str(content)
        # A long text is a row of its own: its number, :T, its length in bytes, a comma, the text.
        if row := re.search(rf"(?<![0-9a-f]){reference[1]}:T([0-9a-f]+),", data):
            return data[row.end() :].encode()[: int(row[1], 16)].decode()
    if body := Selector(page, type="html").xpath("//*[@id='detail-content'][node()]").get():
        return body
    raise ValueError("the page has no body")


def _job(data: str, job_id: str) -> Any:
    """The other queries hold recommended postings."""
    for found in _QUERIES.finditer(data):
        for query in _JSON.raw_decode(data, found.start())[0]["queries"]:
            if list(map(str, query["queryKey"])) == ["JOBS", job_id]:
                return query["state"]["data"]["base"]
    raise ValueError("the page has no data of this posting")


def _embedded(page: str) -> str:
    """A value may be cut across scripts, so they are joined before anything is looked for."""
    return "".join(_values_after(_CHUNK, page))


def _values_after(marker: re.Pattern[str], text: str) -> list[Any]:
    return [_JSON.raw_decode(text, found.end())[0] for found in marker.finditer(text)]
