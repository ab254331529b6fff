import json

from jobcrawl.demo.server import Reply

SOURCE = {"slug": "hanbit"}
DECLARES_TOTAL = False


def next_page(props):
    data = json.dumps({"props": props}, ensure_ascii=False).replace("<", "\\u003c")
    return Reply(f'<html><script id="__NEXT_DATA__" type="application/json">{data}</script></html>')


def page(key, data):
    queries = [
        {"queryKey": ["publicCareer", "getCareerBootInfo", {"workspaceId": 77}], "state": {}},
        {"queryKey": key, "state": {"data": data}},
    ]
    return next_page(
        {
            "careerBaseInfo": {"workspace": {"id": 77, "name": "한빛소프트랩"}},
            "pageProps": {"dehydratedState": {"queries": queries}},
        }
    )


def row(job):
    position = {
        "workspacePlace": {"place": job.location, "workFromHome": False},
        "workspaceOccupation": {"occupation": job.tags[0]} if job.tags else None,
        "jobPositionCareer": {"careerType": "EXPERIENCED", "careerFrom": job.career[0]},
        "jobPositionEmployment": {"employmentType": "FULL_TIME_WORKER"},
    }
    return {
        "openingId": job.id,
        "title": job.title,
        "dueDate": job.deadline and f"{job.deadline}T14:59:59Z",
        "group": {"name": job.company},
        "openingJobPosition": {"openingJobPositions": [position]},
    }


def site(jobs, total=None, *, host="hanbit.career.greetinghr.com", in_page=True):
    def answer(hit):
        if hit.host == "api.greetinghr.com" and hit.path.endswith("/workspaces/77/openings"):
            size = int(hit.query["pageSize"])
            end = (int(hit.query["page"]) + 1) * size
            rows = [row(job) for job in jobs[end - size : end]]
            return Reply.json({"data": {"datas": rows, "hasNext": end < len(jobs)}})
        if hit.host != host:
            return None
        if hit.path == "/":
            return Reply(status=307, headers={"Location": "/ko/home"})
        if hit.path == "/ko/home":
            return page(["openings"], [row(job) for job in jobs if in_page])
        for job in jobs:
            if hit.path == f"/ko/o/{job.id}":
                info = {"openingId": job.id, "status": "OPEN", "detail": f"<p>{job.body}</p>"}
                opening = {"openingsInfo": info}
                return page(["career", "getOpeningById", {"openingId": job.id}], {"data": opening})
        return None

    return answer
