from tests.sites._groups import closes, serving

SOURCE = {"slug": "lg"}
CODES = {"한빛소프트랩": "HBS", "누리화학": "NRC"}


def row(job):
    return {
        "jobNoticeId": job.id,
        "jobNoticeName": f"{job.title} ",
        "companyName": job.company,
        "companyCode": CODES.get(job.company),
        "careerTypeName": "경력",
        "jobGroupName": "연구/개발",
        "noticeStatus": "POSTING",
        "recEndDateTime": closes(job, "%Y.%m.%d 17:00"),
    }


def detail(job):
    role = {"detailContext": f"<p>{job.body}</p>", "locationName": job.location}
    parts = {"jobNoticesDetail": {"qualForAppInfo": "<필수> 학사\n병역필"}, "recList": [role]}
    return {"status": "S", "data": {"jobNoticesDetail": parts}}


def site(jobs, total=None):
    def listing(hit):
        data = {"jobNoticeList": list(map(row, jobs)), "listCount": total or len(jobs)}
        return {"status": "S", "data": data}

    return serving("api.careers.lg.com", "/retrieveJobNoticesList", listing, jobs, detail)
