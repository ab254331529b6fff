import json
import re
from collections import Counter

from jobcrawl.demo.server import Reply

SOURCE = {"slug": "https://hanbit.wd3.myworkdayjobs.com/ko-KR/Careers"}
BASE = "/wday/cxs/hanbit/Careers"
CAP = 2000


def job_id(job):
    return f"R{job.id}"


def path(job):
    """Made from today's title, so that an edit moves it."""
    words = re.sub("[^A-Za-z0-9]", "-", job.title)
    return f"/job/Seoul/{words}_{job_id(job)}"


def _facet(name, values):
    counts = Counter(filter(None, values))
    return {"facetParameter": name, "values": [{"id": it, "count": n} for it, n in counts.items()]}


class WorkdaySite:
    host = "hanbit.wd3.myworkdayjobs.com"

    def __init__(self, jobs, total=None, **facets):
        """Each facet is a function that gives a job's value, or None."""
        self.jobs = jobs
        self.facets = facets
        self.total = total

    def __call__(self, hit):
        if hit.host != self.host or not hit.path.startswith(BASE):
            return None
        if (hit.method, hit.path) == ("POST", f"{BASE}/jobs"):
            return self._list(json.loads(hit.body))
        for job in self.jobs:
            if hit.path == BASE + path(job):
                return Reply.json({"jobPostingInfo": self.detail(job), "similarJobs": []})
        return Reply.json({"errorCode": "S21", "httpStatus": 404}, 404)

    def row(self, job):
        places = job.location.split("; ")
        return {
            "title": job.title,
            "externalPath": path(job),
            "locationsText": places[0] if len(places) == 1 else f"{len(places)} Locations",
            "postedOn": "Posted Today",
            "bulletFields": [job_id(job)],
        }

    def detail(self, job):
        first, *others = job.location.split("; ")
        return {
            "title": job.title,
            "jobReqId": job_id(job),
            "jobDescription": f"<p>{job.body}</p>",
            "location": first,
            "additionalLocations": others or None,
            "timeType": "Full time",
            "posted": True,
            **({"endDate": str(job.deadline)} if job.deadline else {}),
        }

    def _list(self, asked):
        if asked.keys() != {"appliedFacets", "limit", "offset", "searchText"}:
            return Reply.json({"errorCode": "HTTP_422", "httpStatus": 422}, 422)
        if asked["limit"] > 20:
            return Reply.json({"errorCode": "HTTP_400", "httpStatus": 400}, 400)
        start = asked["offset"] if asked["offset"] < CAP else 0
        jobs = self.jobs
        for name, [value] in asked["appliedFacets"].items():
            jobs = [job for job in jobs if self.facets[name](job) == value]
        rows = [self.row(job) for job in jobs[start : start + asked["limit"]]]
        total = 0 if start else self.total or min(len(jobs), CAP)
        facets = [_facet(name, map(value_of, jobs)) for name, value_of in self.facets.items()]
        return Reply.json({"total": total, "jobPostings": rows, "facets": facets})


site = WorkdaySite
