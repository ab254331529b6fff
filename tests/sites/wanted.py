import re

from jobcrawl.demo.server import Reply

SOURCE = {"category": "872"}
DECLARES_TOTAL = False


class WantedSite:
    largest_page = 100

    def __init__(self, jobs):
        self.jobs = jobs

    def __call__(self, hit):
        if hit.host != "www.wanted.co.kr" or not hit.path.startswith("/api/"):
            return None
        if hit.path == "/api/v4/jobs":
            return self._list(hit.query)
        wanted = re.fullmatch(r"/api/chaos/jobs/v4/(\d+)/details", hit.path)
        for job in self.jobs:
            if wanted and wanted[1] == str(job.id):
                return Reply.json({"error_code": None, "data": {"job": self.detail(job)}})
        return Reply.json({"error_code": 11001, "message": "job not found exception"}, 404)

    def row(self, job):
        province, _, district = job.location.partition(" ")
        return {
            "id": job.id,
            "position": job.title,
            "status": "active",
            "hidden": False,
            "company": {"id": 7, "name": job.company},
            "address": {"country": "한국", "location": province, "district": district},
            "annual_from": job.career[0],
            "annual_to": job.career[1],
            "due_time": job.deadline and str(job.deadline),
            "category_tags": [{"parent_id": 518, "id": 872}],
        }

    def detail(self, job):
        return {
            "id": job.id,
            "status": "active",
            "detail": {"id": job.id + 9000, "position": job.title, "main_tasks": job.body},
            "skill_tags": [{"tag_type_id": n, "text": tag} for n, tag in enumerate(job.tags)],
            "employment_type": "regular",
        }

    def _list(self, query):
        jobs = [job for job in self.jobs if query.get("query", "") in job.title]
        start = int(query["offset"])
        end = start + min(int(query["limit"]), self.largest_page)
        links = {"prev": None, "next": f"/api/v4/jobs?offset={end}" if end < len(jobs) else None}
        return Reply.json({"data": [self.row(job) for job in jobs[start:end]], "links": links})


def site(jobs, total=None):
    return WantedSite(jobs)
