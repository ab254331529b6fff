from jobcrawl.demo.server import Reply
from tests.sites._groups import closes, page_of, serving

SOURCE = {"slug": "kia"}


def job_id(job):
    return f"2026-N2-{job.id}"


def row(job):
    return {
        **{"recuYy": "2026", "recuType": "N2", "recuCls": job.id, "recuNoticeNm": job.title},
        **{"applyEndDt": closes(job, "%Y%m%d"), "applyEndTm": "1705", "channelCodeNm": "경력"},
        **{"workPlaceCodeNm": job.location, "secCodeNm": "연구개발"},
    }


def detail(job):
    info = row(job) | {"appDispEdTm": "1700", "privJdDtl": job.body}
    return {"status": 200, "data": {"applyInfo": info}}


def site(jobs, total=None, host="career.kia.com"):
    service, number = {"career.kia.com": ("KM", "2"), "talent.hyundai.com": ("HM", "1")}[host]

    def listing(hit):
        sent = (hit.headers.get("x-hkmc-service"), hit.headers.get("x-hkmc-token"))
        if sent != (service, "null") or hit.query["hgrCd"] != number:
            return Reply(status=400)
        rows = list(map(row, page_of(jobs, hit.query["page"], hit.query["pageblock"])))
        return {"status": 200, "data": {"listCnt": total or len(jobs), "list": rows}}

    return serving(host, f"/AP-{service}-FO-02700", listing, jobs, detail)
