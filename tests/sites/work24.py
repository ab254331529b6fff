from html import escape

from jobcrawl.demo.server import Reply

SOURCE = {"category": "133200"}
ENVIRONMENT = {"JOBCRAWL_WORK24_KEY": "s3cr3t-work24-key"}
NOTHING = "<message>정보가 존재하지 않습니다.</message><messageCd>006</messageCd>"


def job_id(job):
    return f"K1400{job.id}"


def xml(root, content):
    text = f'<?xml version="1.0" encoding="UTF-8"?><{root}>{content}</{root}>'
    return Reply(text, content_type="application/xml")


def _elements(fields):
    return "".join(f"<{name}>{escape(str(value))}</{name}>" for name, value in fields.items())


class Site:
    """`extra` holds, by job id, fields to lay over its row."""

    def __init__(self, jobs, total=None):
        self.jobs, self.total, self.extra = jobs, total, {}

    def __call__(self, hit):
        if hit.host != "www.work24.go.kr" or not hit.path.startswith("/cm/openApi/"):
            return None
        if hit.query["authKey"] != ENVIRONMENT["JOBCRAWL_WORK24_KEY"]:
            return xml("GO24", "<error>신청하신 OpenApi 서비스가 존재하지 않습니다</error>")
        if hit.path.endswith("D01.do"):
            found = [job for job in self.jobs if job_id(job) == hit.query["wantedAuthNo"]]
            return xml("wantedDtl", self.detail(found[0]) if found else NOTHING)
        jobs = [job for job in self.jobs if hit.query.get("keyword", "") in job.title]
        page, size = int(hit.query["startPage"]), int(hit.query["display"])
        rows = "".join(map(self.row, jobs[(page - 1) * size : page * size]))
        total = f"<total>{self.total or len(jobs)}</total>"
        return xml("wantedRoot", total + rows if rows else NOTHING)

    def row(self, job):
        fields = {
            "wantedAuthNo": job_id(job),
            "company": job.company,
            "title": job.title if len(job.title) <= 30 else f"{job.title[:30]}...",
            "salTpNm": "연봉",
            "minSal": 41000000,
            "maxSal": 0,
            "region": job.location,
            "career": "경력",
            "closeDt": f"채용시까지  {job.deadline:%y-%m-%d}" if job.deadline else "채용시까지",
            "infoSvc": "VALIDATION",
            "smodifyDtm": 202602201000 + job.version,
            "empTpCd": 10,
        }
        return f"<wanted>{_elements(fields | self.extra.get(job.id, {}))}</wanted>"

    def detail(self, job):
        fields = {
            "jobsNm": "응용 소프트웨어 개발자(133200)",
            "wantedTitle": job.title,
            "jobCont": job.body,
            "receiptCloseDt": "채용시까지",
            "enterTpNm": f"경력 (최소{job.career[0]}년) 필수",
        }
        tags = "".join(
            f"<keywordList>{_elements({'srchKeywordNm': tag})}</keywordList>" for tag in job.tags
        )
        return (
            "<corpInfo><reperNm>김담당</reperNm></corpInfo>"
            f"<wantedInfo>{_elements(fields)}{tags}</wantedInfo>"
            "<empchargeInfo><contactTelno>010-0000-0000</contactTelno></empchargeInfo>"
        )


site = Site
