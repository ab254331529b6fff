from dataclasses import replace
from datetime import datetime
from html import escape
from urllib.parse import parse_qs

from jobcrawl.demo.server import Reply

SOURCE = {"category": "2"}
KEY = "s3cr3t/Saramin+key"


def _page(jobs, index, size, render):
    return [render(job) for job in jobs[index * size : (index + 1) * size]]


class Site:
    """The API and the pages. A job's location may list places with a comma between them.

    By job id, `shown` holds the list's deadline text and `extra` fields for the API's row.
    """

    def __init__(self, jobs, total=None):
        self.jobs, self.total, self.shown, self.extra = jobs, total, {}, {}

    def __call__(self, hit):
        words = hit.query.get("searchword") or hit.query.get("keywords") or ""
        jobs = [job for job in self.jobs if words in job.title + job.company + job.body]
        total = self.total or len(jobs)
        if (hit.host, hit.path) == ("oapi.saramin.co.kr", "/job-search"):
            if hit.query["access-key"] != KEY:
                return Reply.json({"code": 2, "message": "사용 불가능한 access-key 입니다."})
            if "id" in hit.query:
                rows = [self.api_row(job) for job in self.jobs if str(job.id) == hit.query["id"]]
                return Reply.json({"jobs": {"total": str(len(rows)), "job": rows}})
            rows = _page(jobs, int(hit.query["start"]), int(hit.query["count"]), self.api_row)
            return Reply.json({"jobs": {"count": len(rows), "total": str(total), "job": rows}})
        if hit.host != "www.saramin.co.kr":
            return None
        if hit.path == "/zf_user/jobs/list/job-category":
            rows = _page(jobs, int(hit.query["page"]) - 1, int(hit.query["page_count"]), self.row)
            contents = f'<div class="list_body">{"".join(rows)}</div>'
            return Reply.json({"total_count": total, "contents": contents})
        if hit.path == "/zf_user/search/recruit":
            if not total:
                return Reply('<div class="info_no_result">검색결과가 없습니다</div>')
            index, size = int(hit.query["recruitPage"]) - 1, int(hit.query["recruitPageCount"])
            rows = "".join(_page(jobs, index, size, self.search_row))
            return Reply(
                f'<span class="cnt_result">총 {total:,}건</span><div id="recruit_info_list">'
                f"{rows.replace(words, f'<b>{words}</b>')}</div>"
            )
        for job in self.jobs:
            if parse_qs(hit.body.decode()).get("rec_idx") == [str(job.id)]:
                return Reply(self.summary(job))
            if hit.path.endswith("/view-detail") and hit.query["rec_idx"] == str(job.id):
                return Reply(f'<div class="user_content"><p>{escape(job.body)}</p></div>')
        return None

    def api_row(self, job):
        end = f"{job.deadline}T17:00" if job.deadline else "2033-01-01T00:00"
        places = ",".join(place.replace(" ", " &gt; ", 1) for place in job.location.split(","))
        return {
            "id": str(job.id),
            "url": f"http://www.saramin.co.kr/zf_user/jobs/relay/view?rec_idx={job.id}&utm_medium=api",
            "active": 1,
            "company": {"detail": {"name": job.company}},
            "position": {
                "title": job.title,
                "location": {"code": "101010", "name": places},
                "job-type": {"code": "1,2", "name": "정규직,계약직"},
                "job-code": {"code": "84", "name": ",".join(job.tags)},
                "experience-level": {"code": 2, "name": "경력 {}~{}년".format(*job.career)},
            },
            "salary": {"code": "17", "name": "4,000~5,000만원"},
            "modification-timestamp": str(1772000000 + job.version),
            "expiration-timestamp": str(int(datetime.fromisoformat(f"{end}+09:00").timestamp())),
            "close-type": {"code": "1" if job.deadline else "2"},
        } | self.extra.get(job.id, {})

    def row(self, job):
        first, *others = job.location.split(",")
        due = job.deadline and f"~{job.deadline:%m.%d}({'월화수목금토일'[job.deadline.weekday()]})"
        tags = "".join(f"<span>{escape(tag)}</span>" for tag in job.tags[:5])
        return f"""<div class="list_item" id="rec-{job.id}">
          <div class="col company_nm"><a class="str_tit"> {job.company} </a>
            <button><span>관심기업 등록</span></button></div>
          <div class="job_tit"><a class="str_tit"><span>{escape(job.title)}</span></a></div>
          <span class="job_sector">{tags} 외 </span>
          <p class="work_place">{first}{" 외" if others else ""}</p>
          <p class="career">경력 {job.career[0]}~{job.career[1]}년 · 정규직 외</p>
          <p class="support_detail">
            <span class="date">{self.shown.get(job.id) or due or "채용시"}</span>
            <span class="deadlines">16분 전 등록</span></p></div>"""

    def search_row(self, job):
        place = " ".join(f"<a>{part}</a>" for part in job.location.split())
        due = job.deadline and f"~ {job.deadline:%m/%d}({'월화수목금토일'[job.deadline.weekday()]})"
        tags = "".join(f"<a>{escape(tag)}</a>, " for tag in job.tags[:5])
        return f"""<div class="item_recruit" value="{job.id}">
          <h2 class="job_tit"><a><span>{escape(job.title)}</span></a></h2>
          <div class="job_date"><span class="date">{due or "상시채용"}</span></div>
          <div class="job_condition"><span>{place}</span>
            <span>경력 {job.career[0]}~{job.career[1]}년</span>
            <span>학력무관</span><span>정규직·계약직</span></div>
          <div class="job_sector">{tags}
            <span class="job_day">수정일 26/02/0{job.version}</span></div>
          <strong class="corp_name"><a> {job.company} </a></strong></div>"""

    def summary(self, job):
        due = f"{job.deadline:%Y.%m.%d} 17:00" if job.deadline else "채용시"
        return f"""<div class="jv_cont jv_summary">
          <dl><dt>근무형태</dt><dd><strong>정규직, 계약직</strong></dd></dl>
          <dl><dt>급여</dt><dd>연봉 4,200 만원</dd></dl>
          <dl><dt>근무지역</dt><dd>{job.location}
            <button><span>지도보기</span></button></dd></dl></div>
          <dl class="info_period"><dt>시작일</dt><dd>2026.02.20 10:00</dd>
            <dt class="end">마감일</dt><dd>{due}</dd></dl>
          <dl class="manager"><dt>담당자</dt><dd>김담당 010-0000-0000</dd></dl>"""


site = Site


class Board(Site):
    """Its copies have ids of their own, and say when they were posted."""

    def post(self, job, day):
        self.jobs.append(replace(job, id=job.id + 100, published=day))

    def summary(self, job):
        return super().summary(job).replace("2026.02.20", f"{job.published:%Y.%m.%d}")
