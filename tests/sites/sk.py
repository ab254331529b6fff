from urllib.parse import parse_qsl

from jobcrawl.demo.server import Reply
from tests.sites._groups import closes, serving

SOURCE = {"slug": "sk"}


def job_id(job):
    return f"R{job.id}"


def row(job):
    return {
        "noticeID": job_id(job),
        "title": job.title,
        "corpName": job.company,
        "workingArea": job.location,
        "recruitType": "경력",
        "workingType": "정규",
        "jobRole": ",".join(job.tags),
        "end": closes(job, "%Y년 %m월 %d일(목)"),
    }


def detail(job):
    return f"""<div class="box-detail-item"><div class="label">마감 시간</div>
    <div class="value">17:00</div></div><div class="detail-content-wrapper">{job.body}</div>"""


def site(jobs, total=None):
    def listing(hit):
        form = parse_qsl(hit.body.decode(), keep_blank_values=True)
        if len(form) != 7 or hit.headers.get("accept-language") != "ko-KR":
            return Reply(status=404)
        return {"success": True, "totalCount": total or len(jobs), "list": list(map(row, jobs))}

    robots = Reply("User-agent: *\nAllow: /Recruit\nDisallow: /*?searchText=\n")
    return serving("www.skcareers.com", "/GetRecruitList", listing, jobs, detail, robots=robots)
