import json

from jobcrawl.demo.server import Reply
from tests.sites._groups import closes, page_of, serving

SOURCE = {"slug": "hanwha"}


def row(job):
    end = closes(job, "%Y.%m.%d 17:00") or "2029.12.31 00:00"
    return {
        **{"rtSeq": job.id, "rtNm": job.title, "sdNm": job.company, "rtAcptEndDttm": end},
        "tagList": [{"rttgNm": tag} for tag in job.tags],
    }


def detail(job):
    role = {"ruDtlJob": job.body, "ruWorkpl": job.location, "ruInqr": "staff7@example.com"}
    terms = {"rtCarrYn": "Y", "rtPermanentWorkYn": "Y", "unitDt": [role]}
    return {"success": True, "data": {"item": row(job) | terms}}


def site(jobs, total=None):
    def listing(hit):
        number = json.loads(hit.body)["page"] + 1
        rows = list(map(row, page_of(jobs, number, 2)))
        data = {"list": rows, "hasNext": number * 2 < len(jobs), "totalCount": total}
        return {"success": True, "data": data}

    robots = Reply("접속 가능한 네트워크 환경이 아닙니다", 403)
    return serving("hwadm.hanwhain.com", "/search-rcrt", listing, jobs, detail, robots=robots)
