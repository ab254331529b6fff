from urllib.parse import parse_qsl

from jobcrawl.demo.server import Reply

SOURCE = {}
HOME = Reply('<meta name="_csrf" content="t0ken">', headers={"Set-Cookie": "visit=1; Path=/"})


def row(job):
    return {
        "jopenId": job.id,
        "jopenNm": job.title,
        "regOpId": "HB",
        "companyNm": job.company,
        "channelNm": "경력",
        "jobGroupName": "Development",
        "endDt": f"{job.deadline:%Y.%m.%d}" if job.deadline else "9999.12.31",
        "regUserId": "staff01",
        "regIp": "192.0.2.7",
    }


def site(jobs, total=None):
    def answer(hit):
        if hit.method == "GET":
            return HOME if hit.path == "/apply/list" else None
        if (hit.headers.get("x-csrf-token"), hit.headers.get("cookie")) != ("t0ken", "visit=1"):
            return Reply(status=403)
        form = dict(parse_qsl(hit.body.decode(), keep_blank_values=True))
        if hit.path == "/interface/apply/list" and "companyIds" in form:
            size = int(form["pagesize"])
            rows = [row(job) for job in jobs[(int(form["page"]) - 1) * size :][:size]]
            data = {"record": rows, "record_count": total or len(jobs)}
            return Reply.json({"result": {"State": "0", "data": data}})
        if hit.target == "/template/html//apply/view?companyId=HB":
            [job] = [job for job in jobs if form == {"jopenId": str(job.id), "regOpId": "HB"}]
            return Reply(f'<article class="contents">{job.body}</article>')
        return None

    return answer
