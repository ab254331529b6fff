from uuid import UUID

from jobcrawl.demo.server import Reply

SOURCE = {"slug": "Hanbit Lab"}
DECLARES_TOTAL = False


def job_id(job):
    return str(UUID(int=job.id))


class AshbySite:
    def __init__(self, jobs, total=None):
        self.jobs = jobs

    def __call__(self, hit):
        if hit.host != "api.ashbyhq.com":
            return None
        if hit.path == "/robots.txt":
            return Reply("Unauthorized", 401)
        if hit.path != "/posting-api/job-board/Hanbit%20Lab":
            return None
        return Reply.json({"jobs": [self.row(job) for job in self.jobs], "apiVersion": "1"})

    def row(self, job):
        return {
            "id": job_id(job),
            "title": f" {job.title}",
            "department": "Engineering",
            "team": "Engineering",
            "employmentType": "FullTime",
            "location": job.location,
            "secondaryLocations": [],
            "isListed": True,
            "isRemote": True,
            "workplaceType": "Hybrid",
            "jobUrl": f"https://jobs.ashbyhq.com/Hanbit%20Lab/{job_id(job)}",
            "descriptionHtml": f"<p>{job.body}</p>",
            "compensation": {"compensationTiers": [], "summaryComponents": []},
        }


site = AshbySite
