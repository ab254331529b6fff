"""JobKorea (잡코리아): the category list only, since robots.txt forbids the keyword search.

Pages in the middle of a list can be empty, and after 10,000 rows the last page repeats. A block
page comes with status 200, so a reply counts only if it has the structure that is expected.
"""

import re
from collections.abc import Callable

from parsel import Selector
from scrapy import FormRequest

from jobcrawl import api

from . import detail

_SITE = "https://www.jobkorea.co.kr"
_GROUP_OF_DUTIES = "10031"
# The whole site has about 200,000 postings, and sends them all for a filter that it ignores.
_LARGEST_CATEGORY = 100_000
_REGIONS = "IBKGOPELMFDHJCANQRXZYSTUVW"  # The provinces, nationwide, then abroad. 1000 is 세종.


def _cell(row: Selector, fits: Callable[[str], object]) -> str | None:
    """Any cell may be missing, so each is known by its words and not by its place."""
    return next(filter(fits, api.find(row, "p.etc span.cell") or ()), None)


def _tags(row: Selector) -> list[str] | None:
    tags = api.parted("p.dsc")(row)
    return sorted(set(tags)) if tags else None


def _deadline(row: Selector) -> str:
    shown = api.find_one(row, "td.odd span.date") or ""
    if re.search("상시|채용시", shown):
        return api.ALWAYS_OPEN
    # The scrap button has the date with its year, after that of the opening.
    dated = row.css("::attr(data-brazeinfo)").re(r"\|[\d-]{10}\|(\d{4}-\d\d-\d\d)\|")
    return dated[-1] if dated else shown


class JobKoreaSpider(api.HtmlSpider, api.AggregatorSpider):
    name = "jobkorea"
    capabilities = api.SourceCapabilities(
        evidence=api.Evidence.PARTIAL,
        is_forbidden=True,
        notice="robots.txt bans Scrapy from the whole site, and the member terms forbid copying "
        "its information.",
        structured_fields=("location", "career", "employment_type", "pay", "tags", "body"),
        optional_fields=("pay",),
        revision=1,
        policy=api.SourceCompliancePolicy(
            allowed=(
                "www.jobkorea.co.kr/recruit/joblist",
                "www.jobkorea.co.kr/Recruit/Home/_GI_List/",
                "www.jobkorea.co.kr/Recruit/GI_Read/",
                "www.jobkorea.co.kr/Recruit/GI_Read_Comt_Ifrm",
            ),
            files=(
                "file1.jobkorea.co.kr/",
                "imgs.jobkorea.co.kr/",
            ),
            min_delay=5,  # The site has blocked a crawler that paused 3 to 5 seconds.
            max_pages=200,
            max_page_size=50,
            paging=(api.Paging(size="pagesize", page="page"),),
            detail_budget=100,
        ),
    )
    categories = api.load_categories(__file__)
    url_patterns = (r"((www|m)\.)?jobkorea\.co\.kr(?![^/?#])",)
    posting_pattern = r"/GI_Read/\d"
    category_parameters = ("duty", "dutyCtgr")
    keyword_parameters = ("stext",)
    not_filters = f"menucode|dutyCtgr={_GROUP_OF_DUTIES}"
    splits = (
        api.Split("condition[local]", ["1000", *(f"{each}000" for each in _REGIONS)]),
        api.Split("condition[career]", tuple("12345678")),
    )

    rows = "tr.devloopArea"
    total = "#hdnGICnt::attr(value)"
    posting_url = f"{_SITE}/Recruit/GI_Read/{{id}}"
    fields = api.Fields(
        id=api.matched("@data-gno", r"^\d+$"),
        title="td.tplTit strong a",
        company="td.tplCo a.link",
        location=lambda row: _cell(row, api.parse_places),
        career=api.matched("p.etc span.cell", r"^(?:신입|경력).*"),
        education=api.matched("p.etc span.cell", r"^(?:학력|[초중고대]+졸|대학|석사|박사).*"),
        employment_type=lambda row: _cell(row, api.parse_employment),
        pay=lambda row: api.parse_won(_cell(row, api.parse_won)),
        tags=_tags,
        published=api.matched("::attr(data-brazeinfo)", r"\|([\d-]{10})\|[\d-]{10}\|"),
        deadline=_deadline,
    )

    async def read_list(self, page: api.Page) -> api.ListPage:
        code = self.source.category_code
        group = code if len(code) == len(_GROUP_OF_DUTIES) else _GROUP_OF_DUTIES
        front = f"{_SITE}/recruit/joblist?menucode=duty&dutyCtgr={group}"
        if page.number == 1 and not page.slice:
            await self.fetch(front, accept=(404,))  # Only for its cookies.
        form = {
            **{"condition[menucode]": "duty", "condition[dutyCtgr]": group},
            **({} if code == group else {"condition[duty]": code}),
            **page.slice,
            **{"page": str(page.number), "pagesize": str(page.size), "order": "2"},
            **dict.fromkeys(("direct", "tabindex", "onePick", "confirm", "profile"), "0"),
        }
        headers = {"X-Requested-With": "XMLHttpRequest", "Referer": front}
        request = FormRequest(f"{_SITE}/Recruit/Home/_GI_List/", formdata=form, headers=headers)
        return self.list_page(self.decode(await self.fetch(request), "html"), page)

    def list_page(self, reply: Selector, page: api.Page) -> api.ListPage:
        is_blank = not (reply.css(f"{self.rows}, #hdnGICnt") or api.html_to_text(reply.get()))
        if is_blank and (page.total is not None or page.slice):
            return api.ListPage([], total=0)
        listed = super().list_page(reply, page)
        if (total := listed.total) and total > _LARGEST_CATEGORY:
            raise api.CollectionError(
                f"the site ignored the category, and lists {total} postings",
                code="unexpected_reply",
            )
        return listed

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        detail.add_summary(posting, job_id, (await self.fetch(posting.url)).text)
        if not posting.closed:
            frame = await self.fetch(f"{_SITE}/Recruit/GI_Read_Comt_Ifrm?Gno={job_id}")
            posting.body = detail.read_body(frame.text)
        return posting
