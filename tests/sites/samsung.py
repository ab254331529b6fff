from math import ceil
from urllib.parse import parse_qsl

from tests.sites._groups import closes, page_of, redirect, serving

SOURCE = {"slug": "samsung"}


def card(job):
    return f"""<li><button class="btnScrap" data-value="1,234"></button>
    <a href="/#none" data-value="{job.id:,}"><p class="company"> {job.company}</p>
    <h3 class="title">{job.title} </h3><p class="info"><span> 경력 </span>
    <span class="period">2026.02.20 ~ {closes(job, "%Y.%m.%d")}</span></p></a>
    <span class="flag grey">SW개발</span></li>"""


def detail(job):
    result = {"enddate": closes(job, "%Y%m%d1700"), "introKr": "소개<br>", "email": "a@example.com"}
    role = {"taskKr": job.body, "workPlaceKr": f"- {job.location}", "createUser": "staff7"}
    return {"success": True, "data": {"result": result, "items": [role]}}


def site(jobs, total=None):
    def listing(hit):
        form = dict(parse_qsl(hit.body.decode(), keep_blank_values=True))
        if len(form) != 9:
            return {"code": 500}
        cards = "".join(map(card, page_of(jobs, form["currentPageNo"], 9)))
        counts = f'data-value="{total or len(jobs)}" data-max="{ceil(len(jobs) / 9)}"'
        return f'<input class="divCnt" {counts}>' + (cards or '<div class="noData"></div>')

    host = "www.samsungcareers.com"
    return serving(host, "/hr/list.data", listing, jobs, detail, robots=redirect(302))
