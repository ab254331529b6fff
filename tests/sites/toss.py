from jobcrawl.demo.server import Reply

SOURCE = {}
DECLARES_TOTAL = False


def row(job, hidden=False, time=None):
    metadata = [
        (4169410003, "소속 자회사", job.company),
        (4112432003, "Employment_Type", "정규직"),
        (24623243003, "Job Category", "Backend"),
        (5038345003, "미노출", hidden),
        (11431213003, "클로징 일자", str(job.deadline or "")),
        (20500786003, "클로징 시각", time),
        (1, "Job Description", f"# 소개\n{job.body}"),
        (2, "Recruiter", "staff@hanbit.example"),
    ]
    return {
        "id": job.id,
        "title": job.title,
        "location": {"name": "Seoul"},
        "metadata": [dict(zip(("id", "name", "value"), each, strict=True)) for each in metadata],
    }


def site(jobs, total=None):
    rows = [row(job) for job in jobs]
    groups = [{"primary_job": rows[0], "jobs": rows}] if rows else []
    reply = Reply.json({"resultType": "SUCCESS", "error": None, "success": groups})
    replies = {
        f"jobs/{each['id']}": Reply.json({"resultType": "SUCCESS", "success": each})
        for each in rows
    }
    replies["job-groups"] = reply
    return lambda hit: replies.get(hit.path.partition("/career/")[2])
