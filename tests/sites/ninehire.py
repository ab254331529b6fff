from jobcrawl.demo.server import Reply
from tests.sites.greeting import next_page

SOURCE = {"slug": "hanbit"}
COMPANY_ID = "0a1b2c3d-0000-4000-8000-00000000cafe"


def row(job):
    return {
        "recruitmentId": str(job.id),
        "addressKey": f"Key{job.id}",
        "status": "in_progress",
        "title": "내부용 이름",
        "externalTitle": job.title,
        "deadlineType": "custom_deadline" if job.deadline else "until_filled",
        "deadlineValue": job.deadline and f"{job.deadline}T14:59:59.429Z",
        "employmentType": ["full_time"],
        "career": {"type": "experienced", "range": {"over": job.career[0], "below": 0}},
        "jobLocations": [{"addressName": job.location}],
        "tags": [{"content": tag} for tag in job.tags],
    }


def site(jobs, total=None, *, host="hanbit.ninehire.site"):
    def answer(hit):
        if hit.host == "api.ninehire.com" and hit.query.get("companyId") == COMPANY_ID:
            size = int(hit.query["countPerPage"])
            end = int(hit.query["page"]) * size
            rows = [row(job) for job in jobs[end - size : end]]
            return Reply.json({"count": total or len(jobs), "results": rows})
        if hit.host != host:
            return None
        if hit.path == "/":
            info = {"companyId": COMPANY_ID, "companyName": "한빛소프트랩"}
            return next_page({"pageProps": {"homepageProps": {"info": info}}})
        for job in jobs:
            if hit.path == f"/job_posting/Key{job.id}":
                props = {"recruitment": row(job), "jobPosting": {"content": f"<p>{job.body}</p>"}}
                return next_page({"pageProps": props})
        return None

    return answer
