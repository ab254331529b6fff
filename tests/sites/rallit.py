from jobcrawl.demo.server import Reply

SOURCE = {"category": "DEVELOPER"}


class RallitSite:
    def __init__(self, jobs, total=None):
        self.jobs = jobs
        self.total = total

    def __call__(self, hit):
        if hit.host != "www.rallit.com" or not hit.path.startswith("/api/v1/position"):
            return None
        if hit.path == "/api/v1/position":
            page, size = int(hit.query["pageNumber"]), int(hit.query["pageSize"])
            jobs = self.jobs if hit.query.get("jobGroup") in (None, "DEVELOPER") else []
            items = [self.row(job) for job in jobs[(page - 1) * size : page * size]]
            return _ok({"pageNumber": page, "totalCount": self.total or len(jobs), "items": items})
        for job in self.jobs:
            if hit.path.endswith(f"/{job.id}"):
                return _ok(self.detail(job))
        return Reply.json({"statusCode": "NOT_FOUND", "data": None}, 404)

    def row(self, job):
        return {
            "id": job.id,
            "title": job.title,
            "companyName": job.company,
            "jobLevel": "IRRELEVANT",
            "jobLevels": ["SENIOR", "MIDDLE"],
            "startedAt": "1970-01-01",
            "endedAt": str(job.deadline or "9999-12-31"),
            "addressRegion": "GANGNAM" if "강남" in job.location else "ETC",
            "status": {"code": "HIRING", "name": "모집 중"},
            "jobSkillKeywords": job.tags,
        }

    def detail(self, job):
        row = self.row(job)
        return row | {
            "addressRegion": {"code": row["addressRegion"], "name": job.location},
            "addressMain": job.location,
            "jobs": [{"code": "BACKEND_DEVELOPER", "name": "백엔드/서버 개발자"}],
            "responsibilities": f"<p>{job.body}</p>",
            "content": "",
        }


def _ok(data):
    return Reply.json({"statusCode": "OK", "message": "", "data": data, "errorCode": None})


site = RallitSite
