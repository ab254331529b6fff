import json

from jobcrawl.demo.server import Reply

SOURCE = {"slug": "hanbit"}
DECLARES_TOTAL = False
_CUSTOMER = "/api-public/v2/recruiting/customers/Hb12345678"
_SITE = {"customerIdHash": "Hb12345678", "seoTitle": "한빛소프트랩 채용"}
_DATA = json.dumps({"props": {"pageProps": {"recruitingSiteResponse": _SITE}}})


def row(job):
    return {
        "jobDescriptionIdHash": str(job.id),
        "title": job.title,
        "recruitingEmploymentContractType": "REGULAR",
        "jobRoleName": "개발",
        "isOccasionalRecruitment": job.deadline is None,
        "recruitingEndDate": str(job.deadline or "2025-01-20"),
    }


def tree(*lines):
    blocks = [{"type": "paragraph", "children": [{"text": line}]} for line in lines]
    return {"root": {"type": "root", "children": blocks}}


def site(jobs, total=None):
    listed = {"jobDescriptions": [row(job) for job in jobs]}
    replies = {
        "/": Reply(f'<script id="__NEXT_DATA__">{_DATA}</script>'),
        f"{_CUSTOMER}/sites/job-descriptions": Reply.json(listed),
    }
    for job in jobs:
        detail = Reply.json({"title": job.title, "content": tree(job.body)})
        replies[f"{_CUSTOMER}/job-descriptions/{job.id}/details"] = detail
    return lambda hit: replies.get(hit.path)
