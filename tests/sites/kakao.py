from math import ceil

from jobcrawl.demo.server import Reply

SOURCE = {}


def job_id(job):
    return f"P-{job.id}"


def row(job):
    return {
        "realId": job_id(job),
        "jobOfferTitle": job.title,
        "companyName": job.company,
        "locationName": job.location,
        "employeeTypeName": "정규직",
        "jobTypeName": "테크",
        "skillSetList": None,
        "endDate": job.deadline and f"{job.deadline}T17:00:00",
        "uptDate": f"2026-03-0{job.version}T09:00:00",
        "closeFlag": False,
        "privateFlag": False,
    }


def site(jobs, total=None, **other_parts):
    parts = {"TECHNOLOGY": jobs, **other_parts}

    def answer(hit):
        if hit.path == "/robots.txt":
            return Reply(status=401)
        if hit.path == "/public/api/job-list":
            listed, page = parts.get(hit.query["part"], []), int(hit.query["page"])
            count = (listed and total) or len(listed)
            counts = [{"jobType": part, "jobCount": len(its)} for part, its in parts.items()]
            rows = [row(job) for job in listed[(page - 1) * 15 : page * 15]]
            paging = {"totalJobCount": count, "totalPage": ceil(count / 15)}
            return Reply.json({"jobList": rows, "jobTypeCountDtoList": counts, **paging})
        for job in (job for listed in parts.values() for job in listed):
            if hit.target == f"/public/api/job-detail?id={job_id(job)}":
                return Reply.json(row(job) | {"introduction": job.body, "qualification": "-"})
        return None

    return answer
