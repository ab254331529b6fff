from math import ceil

from jobcrawl.demo.server import Reply

SOURCE = {}


def job_id(job):
    return f"R26{job.id}"


def _code(code):
    return {"recruitItemGroupCode": code[:5], "recruitItemCode": code, "primary": False}


class Site:
    """`extra` holds, by job id, fields to lay over its row and its detail."""

    def __init__(self, jobs, total=None):
        self.jobs, self.total, self.extra = jobs, total, {}

    def __call__(self, hit):
        if hit.host != "career.woowahan.com" or not hit.path.startswith("/w1/"):
            return None
        if hit.path == "/w1/common/common-item/all":
            return _ok([{"groupCode": "BA008", "code": "BA008001", "text": "Kotlin"}])
        if hit.path == "/w1/recruits":
            page, size = int(hit.query["page"]), int(hit.query["size"])
            rows = [self.row(job) for job in self.jobs[page * size : (page + 1) * size]]
            total = self.total or len(self.jobs)
            counts = {"totalSize": total, "totalPageNumber": ceil(total / size)}
            return _ok({"pageSize": size, "pageNumber": page + 1, **counts, "list": rows})
        for job in self.jobs:
            if hit.path == f"/w1/recruits/{job_id(job)}":
                body = f"<p>{job.body}</p><p>근무지역 : {job.location}</p>"
                return _ok(self.row(job) | {"recruitContents": body})
        return Reply.json({"code": "9002", "message": "RecruitService::findTopBy", "data": None})

    def row(self, job):
        return {
            "recruitSeq": job.id * 100 + job.version,
            "recruitNumber": job_id(job),
            "recruitVersion": job.version,
            "recruitName": job.title,
            "recruitEndDate": f"{job.deadline} 23:59:59" if job.deadline else "9999-12-31 00:00:00",
            "recruitCloseDate": "2999-12-31 00:00:00",
            "isUnlimitedEndDate": job.deadline is None,
            "careerType": _code("BA003002"),
            "careerRestrictionMinYears": job.career[0],
            "careerRestrictionMaxYears": job.career[1],
            "employmentType": _code("BA002001"),
            "jobGroup": _code("BA005001"),
            "keywords": None,
            "recruitContents": None,
            "isHidden": False,
            "isAfterOrEqualOpenDay": True,
            "isAfterOrEqualEndDay": False,
        } | self.extra.get(job.id, {})


def _ok(data):
    return Reply.json({"code": "2000", "message": "OK", "data": data})


site = Site
