import json

from jobcrawl.demo.server import Reply

SOURCE = {}


def row(job):
    return {
        "recruitNoticeSn": job.id,
        "recruitNoticeName": job.title,
        "recruitTypeName": "상시",
        "recruitClassName": "AI",
        "receiveEndDatetime": f"{job.deadline or '2027-12-31'} 23:59:59",
    }


def site(jobs, total=None):
    def answer(hit):
        if (hit.method, hit.path) == ("POST", "/api/recruits"):
            asked = json.loads(hit.body)
            assert asked["receiptFilterType"] == "ONGOING"
            listed = jobs[(asked["pageNumber"] - 1) * asked["pageSize"] :][: asked["pageSize"]]
            paging = {"totalElements": total or len(jobs)}
            return Reply.json({"paging": paging, "list": [row(job) for job in listed]})
        for job in jobs:
            if hit.path == f"/api/recruits/{job.id}":
                return Reply.json(row(job) | {"contents": f"<p>{job.body}</p>"})
        return None

    return answer
