from jobcrawl.demo.server import Reply

SOURCE = {}


def row(job):
    return {
        "id": str(job.id),
        "name": job.title,
        "corporation": {"id": "77", "name": job.company},
        "careerType": {"cd": "B001", "name": "무관"},
        "employeeType": {"name": "정규"},
        "jobSeries": [{"name": "Backend", "jobGroup": {"name": "Tech"}}],
        "postingEndDatetime": f"{job.deadline or '2999-12-31'}T23:59:00",
        "finishYn": "N",
        "postingYn": "Y",
    }


def site(jobs, total=None):
    def answer(hit):
        succeeded = {"header": {"isSuccessful": True}}
        if hit.path == "/v1/job-postings":
            rows = [row(job) for job in jobs if hit.query["page"] == "0"]
            paging = {"totalSize": total or len(jobs)}
            return Reply.json(succeeded | {"result": rows, "paging": paging})
        for job in jobs:
            if hit.path == f"/v1/job-postings/{job.id}":
                body = {"jobPostingContentsItems": [{"title": "업무", "contents": [job.body]}]}
                return Reply.json(succeeded | {"result": row(job) | body})
        return None

    return answer
