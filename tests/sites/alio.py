from tests.sites._groups import closes, page_of, serving

SOURCE = {"slug": "alio"}


def row(number, job):
    return f"""<tr><td><input name="idxs" value="{job.id}"/></td><td>{number}</td>
    <td><a href="/recruitview.do?idx={job.id}"/>{job.title}</a></td><td>{job.company}</td>
    <td>{job.location}</td><td>정규직</td><td>2026.02.20</td>
    <td>{closes(job, "%y.%m.%d")}</br> <span>D-14</span></td><td>진행중</td></tr>"""


def detail(job):
    summary = "<table><tr><th>채용구분</th><td>경력</td></tr></table>"
    return f'<div id="txt">{summary}{job.body}</div>'


def site(jobs, total=None):
    def listing(hit):
        """It ignores `org_name`."""
        rows = [row((total or len(jobs)) - index, job) for index, job in enumerate(jobs)]
        listed = "".join(page_of(rows, hit.query["pageNo"], hit.query["pageSet"]))
        return f"""<table class="tbl type_03"><thead><tr><th>채용제목</th></tr></thead>
        <tbody>{listed or '<tr><td colspan="9">없음</td></tr>'}</tbody></table>"""

    return serving("job.alio.go.kr", "/recruit.do", listing, jobs, detail)
