from tests.sites._groups import closes, serving

SOURCE = {"slug": "shinsegae"}
DECLARES_TOTAL = False


def row(job):
    return {
        **{"pbancBscNo": job.id, "pbancNm": job.title, "coNm": job.company, "delYn": "N"},
        **{"rcptEndDt": closes(job, "%Y-%m-%d 17:00"), "rgtrId": "staff7"},
        **{"rcrutSeNm": "경력", "dutySeCd": [{"dutyNm": tag} for tag in job.tags]},
    }


def detail(job):
    body = {"dutyInfoCn": f"<p>{job.body}</p>", "inqplCn": "staff7@example.com"}
    return {"resultCode": "0000", "body": body}


def site(jobs, total=None):
    def listing(hit):
        return {"resultCode": "0000", "body": list(map(row, jobs))}

    return serving("job.shinsegae.com", "/api/rcrut", listing, jobs, detail)
