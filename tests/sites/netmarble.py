from jobcrawl.demo.server import Reply

SOURCE = {}


def row(job):
    return {
        "carAnnoId": job.id,
        "annoSubject": job.title,
        "companyNm": job.company,
        "reqTypeNm": "공통",
        "entTypeNm": "정규직",
        "carJobGroupNm": "기술/AI",
        "isUnlimitedEndDate": job.deadline is None,
        "endDate": f"{job.deadline or '2999-12-31'} 23:59:59",
    }


def site(jobs, total=None):
    def answer(hit):
        if hit.path == "/api/v1/apply/announces":
            rows = [row(job) for job in jobs if hit.query["page"] == "1"]
            return Reply.json({"content": rows, "page": {"totalDataCnt": total or len(jobs)}})
        for job in jobs:
            if hit.path == f"/api/v1/apply/announces/{job.id}/view":
                return Reply.json(row(job) | {"annoContents": job.body, "isOpen": True})
        return None

    return answer
