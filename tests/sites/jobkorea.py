import json
from html import escape
from urllib.parse import parse_qsl

from jobcrawl.demo.server import Reply

SOURCE = {"category": "10031"}


def embedding(data):
    """A Next.js page whose data is cut across two scripts."""
    halves = (data[: len(data) // 2], data[len(data) // 2 :])
    scripts = (f"<script>self.__next_f.push([1,{json.dumps(half)}])</script>" for half in halves)
    return Reply(f"<html><body><p>접수 마감일</p>{''.join(scripts)}</body></html>")


class Site:
    """`pages` can be set to the jobs of each page; past the last of them, that one repeats."""

    def __init__(self, jobs, total=None):
        self.jobs, self.total, self.pages = jobs, total, None

    def __call__(self, hit):
        if hit.host != "www.jobkorea.co.kr":
            return None
        if hit.path == "/recruit/joblist":
            return Reply("<html></html>", headers={"Set-Cookie": "visit=1; Path=/"})
        if hit.path == "/Recruit/Home/_GI_List/":
            is_ajax = hit.headers.get("x-requested-with") == "XMLHttpRequest"
            return Reply(self._list(dict(parse_qsl(hit.body.decode()))) if is_ajax else "")
        for job in self.jobs:
            if hit.path == f"/Recruit/GI_Read/{job.id}":
                return embedding(f"5:{json.dumps(self.queries(job), separators=(',', ':'))}\n")
            if hit.query.get("Gno") == str(job.id):
                body = f"<p>{escape(job.body)}</p>"
                return embedding(f'1b:T{len(body.encode()):x},{body}6:{{"htmlContent":"$1b"}}\n')
        return None

    def _list(self, form):
        page, size = int(form["page"]), int(form["pagesize"])
        jobs = self.jobs[(page - 1) * size : page * size]
        if self.pages:
            jobs = self.pages[min(page, len(self.pages)) - 1]
        total = f'<input type="hidden" id="hdnGICnt" value="{self.total or len(self.jobs):,}">'
        return f"{total}<table><tbody>{''.join(map(self.row, jobs))}</tbody></table>"

    def row(self, job):
        title, end = escape(job.title), job.deadline or "2070-01-01"
        shown = f"~{job.deadline:%m/%d}" if job.deadline else "상시채용"
        return f"""<tr class="devloopArea" data-gno="{job.id}">
          <td class="tplCo"><a class="link">{job.company}</a><p class="info">계열사</p></td>
          <td class="tplTit"><strong><a href="/Recruit/GI_Read/{job.id}?sc=611">{title}</a></strong>
            <button data-brazeinfo="{title}|{job.id}|5|2026-02-20|{end}|{job.company}|7"></button>
            <p class="etc"><span class="cell">경력{job.career[0]}년↑</span>
              <span class="cell">{job.location}</span><span class="cell">정규직       외</span>
              <span class="cell">300~350만원 (월)</span><span class="cell"></span></p>
            <p class="dsc">{", ".join(job.tags * 2)}</p></td>
          <td class="odd"><span class="time">3시간 전 등록</span>
            <span class="date"><span>{shown}</span></span></td></tr>"""

    def queries(self, job):
        end = f"{job.deadline}T18:00:00+09:00" if job.deadline else "2070-01-01T00:00:00+09:00"
        base = {
            "title": job.title,
            "deleted": False,
            "post": {"postingEndAt": "2026-03-01T23:59:59+09:00"},
            "overview": {"recruitment": {"alwaysHire": not job.deadline, "applicationEndAt": end}},
            "hrManager": {"name": "김담당", "mobileNumber": "010-0000-0000"},
        }
        queries = [
            {"state": {"data": {"base": {"deleted": True}}}, "queryKey": ["JOBS", "999"]},
            {"state": {"data": {"base": base}}, "queryKey": ["JOBS", str(job.id)]},
        ]
        return {"mutations": [], "queries": queries}


site = Site
