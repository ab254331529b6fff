from jobcrawl.demo.server import Reply

SOURCE = {}


def row(job):
    return {
        "annoId": job.id,
        "annoSubject": job.title,
        "sysCompanyCd": "HB",
        "sysCompanyCdNm": job.company,
        "workAreaCd": "0010",
        "entTypeCd": "0030",
        "empTypeCdNm": "정규",
        "classCdNm": "Tech",
        "annoKeyword": ", ".join(job.tags),
        "endYmdTime": f"{job.deadline:%Y.%m.%d} 10:00:00"
        if job.deadline
        else "2999.12.31 23:59:00",
    }


def site(jobs, total=None, host="recruit.navercorp.com"):
    def answer(hit):
        if (hit.host, hit.path) == (host, "/rcrt/loadJobList.do"):
            rows = [row(job) for job in jobs[int(hit.query["firstIndex"]) :][:10]]
            listed = {"result": "Y" if rows else "N", "list": rows}
            return Reply.json(listed | {"totalSize": total or len(jobs)})
        for job in jobs:
            if (hit.host, hit.target) == (host, f"/rcrt/view.do?annoId={job.id}"):
                return Reply(f'<div class="detail_wrap"><div class="detail_box">{job.body}</div>')
        return None

    return answer
