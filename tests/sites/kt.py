from tests.sites._groups import closes, page_of, serving

SOURCE = {"slug": "kt"}
DECLARES_TOTAL = False


def row(job):
    return {
        **{"recruitNoticeSn": job.id, "title": job.title, "company": f" {job.company} "},
        **{"receiveEndDatetime": closes(job, "%Y-%m-%d 17:00:59"), "contents": job.body},
        "recruitClassName": "경력",
        "recruitSectorList": [{"recruitSectorName": tag} for tag in job.tags],
    }


def site(jobs, total=None):
    def listing(hit):
        """Its pages are smaller than asked for."""
        listed = page_of(jobs, hit.query["currentPage"], 2)
        return {"isSuccess": True, "data": list(map(row, listed))}

    return serving("recruit.kt.com", "/api/recruit", listing)
