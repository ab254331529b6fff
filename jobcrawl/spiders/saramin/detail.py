"""Reading a Saramin posting's summary and its body."""

import re

from parsel import Selector
from scrapy.http import TextResponse

from jobcrawl import api

_AND_OTHERS = re.compile(r"\s외(\s?\d+\w?)?$")
_CLOSED = "본채용정보는마감되었습니다"
_REMOVED = re.compile("삭제된공고|존재하지않는공고")


def add_summary(posting: api.RawJobPosting, response: TextResponse) -> None:
    """Add the pay, the deadline's hour and what the list cuts short with 외."""
    root = Selector(response.text, type="html")
    has_summary = bool(root.css(".jv_summary"))
    text = "".join(api.html_to_text(response.text).split())
    if _CLOSED in text or (not has_summary and _REMOVED.search(text)):
        posting.closed = True
        return
    if not has_summary:
        raise ValueError("the page has no summary")
    root.css("dd button, dd .toolTipWrap").drop()
    posting.pay = api.parse_won(_value(root, "급여")) or posting.pay
    posting.published = posting.published or _value(root, "시작일")
    if _is_cut_short(posting.location):
        posting.location = _value(root, "근무지역") or posting.location
    if _is_cut_short(posting.employment_type):
        posting.employment_type = _value(root, "근무형태") or posting.employment_type
    if not re.search("채용|수시|상시", posting.deadline or ""):
        posting.deadline = _value(root, "마감일") or posting.deadline


def read_body(response: TextResponse) -> str:
    if body := Selector(response.text, type="html").css(".user_content").get():
        return body
    raise ValueError("the page has no body")


def _is_cut_short(text: str | None) -> bool:
    return not text or bool(_AND_OTHERS.search(text))


def _value(root: Selector, label: str) -> str | None:
    terms = root.css(".jv_summary dt, .info_period dt")
    values = terms.xpath(
        "self::dt[normalize-space() = $label]/following-sibling::dd[1]", label=label
    )
    return values.xpath("normalize-space()").get()
