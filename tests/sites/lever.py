from uuid import UUID

from jobcrawl.demo.server import Reply

SOURCE = {"slug": "hanbit"}
DECLARES_TOTAL = False


def job_id(job):
    return str(UUID(int=job.id))


class LeverSite:
    host = "api.lever.co"

    def __init__(self, jobs, total=None):
        self.jobs = jobs

    def __call__(self, hit):
        for job in self.jobs:
            if (hit.host, hit.path) == (self.host, f"/v0/postings/hanbit/{job_id(job)}"):
                return Reply.json(self.row(job))
        if (hit.host, hit.path) != (self.host, "/v0/postings/hanbit"):
            return None
        if hit.query.get("mode") != "json":
            return Reply("<ul class='lever'></ul>")
        return Reply.json([self.row(job) for job in self.jobs])

    def row(self, job):
        return {
            "id": job_id(job),
            "text": job.title,
            "categories": {
                "commitment": "Full-time",
                "team": "Engineering",
                "location": job.location,
                "allLocations": [job.location],
            },
            "workplaceType": "onsite",
            "description": f"<div>{job.company}</div>",
            "lists": [{"text": "주요업무", "content": f"<li>{job.body}</li>"}],
            "additional": "",
            "hostedUrl": f"https://jobs.lever.co/hanbit/{job_id(job)}",
        }


site = LeverSite
