"""Reading Saramin's category list, a posting's summary and its body."""

import re

from parsel import Selector
from scrapy.http import TextResponse

from jobcrawl import api
from jobcrawl.base_spiders.selecting import read_count, text_at, texts_at
from jobcrawl.domain.fields.pay import parse_won
from jobcrawl.engine.markup import html_to_text

_CAREER = re.compile(r"신입|경력|\d년")
_AND_OTHERS = re.compile(r"\s외(\s?\d+\w?)?$")
_CLOSED = "본채용정보는마감되었습니다"
_REMOVED = re.compile("삭제된공고|존재하지않는공고")


def read_list(response: TextResponse, page: api.Page) -> api.ListPage:
    """The list comes as JSON round a fragment, or as a whole page."""
    if response.text.lstrip().startswith("{"):
        reply = response.json()
        root, total = Selector(reply["contents"], type="html"), read_count(reply["total_count"])
    else:
        root = Selector(response.text, type="html")
        total = read_count(text_at(root, ".total_count em"))
    rows = root.css("div.list_item")
    if not rows and total is None:
        if root.css(".info_no_result"):
            total = 0
        elif not root.css("div.list_body"):
            raise ValueError("the page has no list")
    has_next = None
    if total is None and root.css(".PageBox"):
        has_next = bool(root.css(f".PageBox .BtnNext, .PageBox [page='{page.number + 1}']"))
    return api.ListPage(rows, total, has_next)


def row_id(row: Selector) -> str | None:
    return row.xpath("@id").re_first(r"^rec-(\d+)$")


def read_row(row: Selector, url: str) -> api.RawJobPosting:
    # One line holds both: "신입 · 경력 · 정규직 외".
    terms = (text_at(row, "p.career") or "").split("·")
    return api.RawJobPosting(
        title=text_at(row, ".job_tit a.str_tit") or "",
        url=url,
        source_company_name=text_at(row, ".company_nm .str_tit")
        or api.joined(row.css(".company_nm::text").getall(), " "),
        location=text_at(row, "p.work_place"),
        career=api.joined((term for term in terms if _CAREER.search(term)), "·"),
        employment_type=api.joined((term for term in terms if not _CAREER.search(term)), ", "),
        tags=texts_at(row, ".job_sector > span") or None,
        deadline=text_at(row, ".support_detail .date") or "",  # `.deadlines` is the row's age.
    )


def add_summary(posting: api.RawJobPosting, response: TextResponse) -> None:
    """Add the pay, the deadline's hour and what the list cuts short with 외."""
    root = Selector(response.text, type="html")
    has_summary = bool(root.css(".jv_summary"))
    text = "".join(html_to_text(response.text).split())
    if _CLOSED in text or (not has_summary and _REMOVED.search(text)):
        posting.closed = True
        return
    if not has_summary:
        raise ValueError("the page has no summary")
    root.css("dd button, dd .toolTipWrap").drop()
    posting.pay = parse_won(_value(root, "급여")) or posting.pay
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
