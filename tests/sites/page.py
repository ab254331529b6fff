from html import escape

from jobcrawl.demo.server import Reply

HOST = "www.hanbit.example"
SOURCE = {"slug": f"{HOST}/careers", "links": "ul.jobs a", "empty_text": "채용중인 공고가 없습니다"}
DECLARES_TOTAL = False

MENU = "".join(f'<li><a href="/about/{n}">회사 소식 {n}</a></li>' for n in range(30))


def job_id(job):
    return f"/careers/{job.id}"


def framed(content):
    return f"<html><body><nav><ul>{MENU}</ul></nav>{content}<footer>© 한빛</footer></body></html>"


def listing(jobs, after=""):
    rows = "".join(
        f'<li><a href="{job_id(job)}?pos={n}&utm_source=list">{escape(job.title)}</a></li>'
        for n, job in enumerate(jobs)
    )
    return Reply(framed(f'<ul class="jobs">{rows or "채용중인 공고가 없습니다."}</ul>{after}'))


def detail(job, noise=""):
    return Reply(framed(f"<h2>{escape(job.title)}</h2>{noise}<p>{job.body}</p>"))


def pages(by_target):
    return lambda hit: by_target.get(hit.target) if hit.host == HOST else None


def site(jobs, total=None):
    return pages({"/careers": listing(jobs), **{job_id(job): detail(job) for job in jobs}})
