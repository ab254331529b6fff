from jobcrawl.demo.server import Reply

SOURCE = {"slug": "hanbit"}
DECLARES_TOTAL = False


def job_id(job):
    return f"{job.id:010}"


class WorkableSite:
    def __init__(self, jobs, total=None):
        self.jobs = jobs

    def __call__(self, hit):
        if (hit.host, hit.path) != ("apply.workable.com", "/api/v1/widget/accounts/hanbit"):
            return None
        rows = [self.row(job) for job in self.jobs]
        if hit.query.get("details") == "true":
            for row, job in zip(rows, self.jobs, strict=True):
                row["description"] = f"<p>{job.body}</p>"
        return Reply.json({"name": "한빛소프트랩", "description": None, "jobs": rows})

    def row(self, job):
        region, _, city = job.location.partition(" ")
        place = {"country": "South Korea", "city": city}
        return place | {
            "title": job.title,
            "shortcode": job_id(job),
            "url": f"https://apply.workable.com/j/{job_id(job)}",
            "state": region,
            "locations": [place | {"region": region, "countryCode": "KR", "hidden": False}],
            "employment_type": "Full-time",
            "telecommuting": False,
            "experience": "Mid-Senior level",
            "department": "Engineering",
            "function": "",
            "industry": None,
        }


site = WorkableSite
