"""A company on Greenhouse whose list and whose postings' own addresses can disagree."""

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite


class Employer:
    def __init__(self, jobs):
        self.jobs = jobs
        self.slug = "hanbit"
        self.omitted = set()
        """The ids that the list leaves out, under a matching total."""
        self.is_down = self.addresses_fail = False

    def __call__(self, hit):
        site = GreenhouseSite({self.slug: [j for j in self.jobs if j.id not in self.omitted]})
        _, _, job_id = hit.path.partition(f"/boards/{self.slug}/jobs/")
        if not job_id:
            return (reply := site(hit)) and (Reply("Bad Request", 400) if self.is_down else reply)
        if self.addresses_fail:
            return Reply("Service Unavailable", 503)
        rows = (Reply.json(site.row(self.slug, job)) for job in self.jobs if str(job.id) == job_id)
        return next(rows, Reply.json({"error": "Job not found"}, 404))
