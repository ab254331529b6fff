from jobcrawl.demo.server import Reply

SOURCE = {}


def row(job, **changes):
    node = {
        "strapiId": job.id,
        "title": job.title,
        "publish": True,
        "is_public": True,
        "companies": [{"name": name} for name in job.company.split("+")],
        "cities": [{"name": "Bundang"}],
        "employment_type": [{"name": "Full-time"}],
        "job_unit": [{"name": "Engineering"}],
        "until_filled": job.deadline is None,
        "end_date": f"{job.deadline or '2021-12-31'}T14:59:00.000Z",
    }
    return {"node": node | changes}


def site(jobs, total=None):
    listed = {"edges": [row(job) for job in jobs], "totalCount": total or len(jobs)}
    files = {"/page-data/ko/jobs/page-data.json": {"allStrapiJobs": listed}}
    for job in jobs:
        detail = row(job, content=f"<p>{job.body}</p>")["node"]
        files[f"/page-data/ko/jobs/{job.id}/page-data.json"] = {"strapiJobs": detail}
    replies = {path: Reply.json({"result": {"data": data}}) for path, data in files.items()}
    return lambda hit: replies.get(hit.path)
