"""Incruit's company sites, recruit.incruit.com/SLUG: one HTML list, and a frame for each body.

There are two row templates, so rows are found by their links. Closed postings stay listed. Nothing
on the list betrays an edit, so every open posting's body is read on every run.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from parsel import Selector
from scrapy.http import TextResponse
from w3lib.encoding import html_to_unicode

from jobcrawl import api
from jobcrawl.base_spiders.selecting import text_at
from jobcrawl.engine.markup import html_to_text
from jobcrawl.engine.replies import notice_on

_TITLE = "*[self::span or self::strong][has-class('title')]"
_PERIOD_AFTER_TITLE = f"following::*[self::em[not(@class)] or self::{_TITLE}][1]/self::em"
_SECOND_PAGE = "//a[contains(@href, 'page=2')] | //*[contains(@class, 'pagin')]//a[. = '2']"
_CLOSED = re.compile(r"(?<!오늘)(?<!내일)마감(?!임박|예정)")
_POSTING_WORDS = re.compile(r"모집|자격|업무|근무|우대|전형|접수")
# U+FFFD is the mark of a page that is not in the site's own encoding.
_ERROR_WORDS = re.compile("(?i)오류가|잘못된 (경로|접근)|찾을 수 없|존재하지 않|error|\ufffd")


class _Row(NamedTuple):
    id: str
    box: Selector | None
    """The smallest element round the link that has a title and no other posting."""


class IncruitSpider(api.CompanySpider):
    name = "incruit"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.COMPANY_BOUND,
        signature_kind=api.SignatureKind.BODY_HASH,
        evidence=api.Evidence.PARTIAL,
        notice="The list does not name its company: give --company. Incruit's member terms "
        "forbid copying or passing on its information without consent.",
        gives_deadlines=True,
        structured_fields=("body",),
        needs_detail=True,
        policy=api.SourceCompliancePolicy(
            allowed=("recruit.incruit.com/{path}job", "recruit.incruit.com/{path}jobcont/"),
            min_delay=2,
        ),
    )
    url_patterns = (r"recruit\.incruit\.com/(?P<slug>[^/?#]+)",)
    sample_slug = "khmc"

    @classmethod
    def board(cls, slug: str) -> api.CompanyBound:
        return api.CompanyBound(slug.lower(), f"https://recruit.incruit.com/{slug.lower()}/")

    async def read_list(self, page: api.Page) -> api.ListPage:
        html = _decoded(await self.fetch(f"{self.source.base_url}job/"))
        root = Selector(html, type="html")
        link_to = re.compile(rf"(?:^|/{self.source.slug}/)job/(\d+)", re.IGNORECASE)
        rows: dict[str, _Row] = {}
        for link in root.css("a[href]"):
            if job_id := link.xpath("@href").re_first(link_to):
                for box in link.xpath(f"ancestor-or-self::*[.//{_TITLE}][1]"):
                    if set(box.css("a::attr(href)").re(link_to)) == {job_id}:
                        rows[job_id] = _Row(job_id, box)
                rows.setdefault(job_id, _Row(job_id, None))
        if all(row.box is None for row in rows.values()) and (
            rows or "등록된 정보가 없습니다" not in html_to_text(html)
        ):
            raise ValueError("neither postings nor the words for an empty list")
        # How the site pages is not known, so a list with a second page proves no absence.
        capped = bool(root.xpath(_SECOND_PAGE))
        return api.ListPage(list(rows.values()), has_next=False, capped=capped)

    def row_id(self, row: _Row) -> str:
        return row.id

    def read_row(self, row: _Row) -> api.RawJobPosting:
        if row.box is None:
            raise ValueError("the link has no title near it")
        title = row.box.xpath(f".//{_TITLE}")[0]
        period = row.box.css("em.date") or title.xpath(_PERIOD_AFTER_TITLE)
        state = text_at(row.box, "span.state") or ""
        return api.RawJobPosting(
            title=title.xpath("string()").get(""),
            url=f"{self.source.base_url}job/{row.id}",
            deadline=period.xpath("string()").get(""),
            closed=bool(_CLOSED.search(state.replace(" ", ""))),
        )

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        response = await self.fetch(f"{self.source.base_url}jobcont/{job_id}")
        html = _decoded(response)
        text = html_to_text(html)
        if (
            "/jobcont/" not in response.url
            or "<" not in html
            or not (text or "<img" in html.lower())
        ):
            raise ValueError("the frame holds no posting")
        # The frame is free-form, so only its words can tell a posting from a notice.
        if not _POSTING_WORDS.search(text):
            if notice := notice_on(response):
                raise notice
            if _ERROR_WORDS.search(text) and len(text) < 300:
                raise ValueError(f"the frame says {text!r}")
        return replace(posting, body=html)


def _decoded(response: TextResponse) -> str:
    header = (response.headers.get(b"Content-Type") or b"").decode("latin-1")
    return html_to_unicode(header, response.body, default_encoding="cp949")[1]
