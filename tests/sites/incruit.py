from html import escape

from jobcrawl.demo.server import Reply

SOURCE = {"slug": "hanbit"}
DECLARES_TOTAL = False


def page(html):
    """In CP949, and with nothing that says so."""
    return Reply(f"<html><body>{html}</body></html>".encode("cp949"), content_type="text/html")


class Site:
    """`states` holds, by job id, a state other than 모집중."""

    def __init__(self, jobs, total=None):
        self.jobs, self.states = jobs, {}

    def __call__(self, hit):
        if hit.host != "recruit.incruit.com":
            return None
        if hit.path == "/hanbit/job/":
            rows = "".join(map(self.row, self.jobs)) or "<li>등록된 정보가 없습니다.</li>"
            return page(f'<div class="list-item-box"><ul>{rows}</ul></div>')
        for job in self.jobs:
            if hit.path == f"/hanbit/jobcont/{job.id}":
                return page(f"<table><tr><td>{escape(job.body)}</td></tr></table>")
        return None

    def row(self, job):
        end = f"{job.deadline:%Y.%m.%d} 16:00" if job.deadline else "채용시"
        return (
            f'<li><div class="inner-box"><span class="state">{self.states.get(job.id, "모집중")}'
            f'</span><em class="date" title="접수기간">2026.02.20 00:00~{end}</em>'
            f'<span class="title">{escape(job.title)}</span><a class="btn" '
            f'href="//recruit.incruit.com/hanbit/job/{job.id}">자세히 보기</a></div></li>'
        )


site = Site
