"""JobKorea (잡코리아): the category list only, since robots.txt forbids the keyword search.

Pages in the middle of a list can be empty, and after 10,000 rows the last page repeats. A block
page comes with status 200, so a reply counts only if it has the structure that is expected.
"""

import re

from parsel import Selector
from scrapy import FormRequest

from jobcrawl import api
from jobcrawl.base_spiders.selecting import read_count, text_at, texts_at
from jobcrawl.domain.fields.employment import parse_employment
from jobcrawl.domain.fields.pay import parse_won
from jobcrawl.domain.fields.places import parse_places
from jobcrawl.engine.markup import html_to_text
from jobcrawl.spiders import jobkorea_detail

_SITE = "https://www.jobkorea.co.kr"
_GROUP_OF_DUTIES = "10031"
# The whole site has about 200,000 postings, and sends them all for a filter that it ignores.
_LARGEST_CATEGORY = 100_000
_HOST = r"((www|m)\.)?jobkorea\.co\.kr(?![^/?#])(?=(.*[?&]stext=(?P<keyword>[^&#]+))?)"


class JobKoreaSpider(api.AggregatorSpider):
    name = "jobkorea"
    capabilities = api.SourceCapabilities(
        source_type=api.SourceType.AGGREGATOR,
        evidence=api.Evidence.PARTIAL,
        notice="robots.txt bans Scrapy from the whole site, and the member terms forbid copying "
        "its information. Runs fail until you have the site's permission and record it with "
        "`jobcrawl platform permit jobkorea`.",
        gives_deadlines=True,
        structured_fields=("location", "career", "employment_type", "pay", "tags", "body"),
        needs_detail=True,
        policy=api.SourceCompliancePolicy(
            allowed=(
                "www.jobkorea.co.kr/recruit/joblist",
                "www.jobkorea.co.kr/Recruit/Home/_GI_List/",
                "www.jobkorea.co.kr/Recruit/GI_Read/",
                "www.jobkorea.co.kr/Recruit/GI_Read_Comt_Ifrm",
            ),
            min_delay=5,  # The site has blocked a crawler that paused 3 to 5 seconds.
            max_pages=200,
            max_page_size=50,
            paging=(api.Paging(size="pagesize", page="page"),),
            detail_budget=100,
        ),
    )
    categories = api.load_categories(__file__)
    url_patterns = (
        rf"{_HOST}.*[?&]duty=(?P<category>[^&#]+)",
        rf"{_HOST}(.*[?&]dutyCtgr=(?P<category>[^&#]+))?",
    )

    async def read_list(self, page: api.Page) -> api.ListPage:
        code = self.source.category_code
        group = code if len(code) == len(_GROUP_OF_DUTIES) else _GROUP_OF_DUTIES
        front = f"{_SITE}/recruit/joblist?menucode=duty&dutyCtgr={group}"
        if page.number == 1:
            await self.fetch(front, accept=(404,))  # Only for its cookies.
        form = {
            **{"condition[menucode]": "duty", "condition[dutyCtgr]": group},
            **({} if code == group else {"condition[duty]": code}),
            **{"page": str(page.number), "pagesize": str(page.size), "order": "2"},
            **dict.fromkeys(("direct", "tabindex", "onePick", "confirm", "profile"), "0"),
        }
        headers = {"X-Requested-With": "XMLHttpRequest", "Referer": front}
        request = FormRequest(f"{_SITE}/Recruit/Home/_GI_List/", formdata=form, headers=headers)
        html = (await self.fetch(request)).text
        root = Selector(html, type="html")
        rows, total = (
            root.css("tr.devloopArea"),
            read_count(root.css("#hdnGICnt::attr(value)").get()),
        )
        if not rows and total is None and (page.total is None or html_to_text(html)):
            raise ValueError("the reply has neither rows nor a total")
        if total and total > _LARGEST_CATEGORY:
            raise api.CollectionError(f"the site ignored the category, and lists {total} postings")
        return api.ListPage(rows, total)

    def row_id(self, row: Selector) -> str | None:
        return row.xpath("@data-gno").re_first(r"^\d+$")

    def read_row(self, row: Selector) -> api.RawJobPosting:
        # Any cell may be missing, so each is known by its words and not by its place.
        cells = texts_at(row, "p.etc span.cell")
        tags = text_at(row, "p.dsc")
        return api.RawJobPosting(
            title=text_at(row, "td.tplTit strong a") or "",
            url=f"{_SITE}/Recruit/GI_Read/{self.row_id(row)}",
            source_company_name=text_at(row, "td.tplCo a.link"),
            location=next(filter(parse_places, cells), None),
            career=next((c for c in cells if c.startswith(("신입", "경력"))), None),
            employment_type=next(filter(parse_employment, cells), None),
            pay=next(filter(None, map(parse_won, cells)), None),
            tags=sorted({tag.strip() for tag in tags.split(",")}) if tags else None,
            deadline=_deadline(row),
        )

    async def read_detail(self, job_id: str, posting: api.RawJobPosting) -> api.RawJobPosting:
        jobkorea_detail.add_summary(posting, job_id, (await self.fetch(posting.url)).text)
        if not posting.closed:
            frame = await self.fetch(f"{_SITE}/Recruit/GI_Read_Comt_Ifrm?Gno={job_id}")
            posting.body = jobkorea_detail.read_body(frame.text)
        return posting


def _deadline(row: Selector) -> str:
    shown = text_at(row, "td.odd span.date") or ""
    if re.search("상시|채용시", shown):
        return api.ALWAYS_OPEN
    # The scrap button has the date with its year, after that of the opening.
    dated = row.css("::attr(data-brazeinfo)").re(r"\|[\d-]{10}\|(\d{4}-\d\d-\d\d)\|")
    return dated[-1] if dated else shown
