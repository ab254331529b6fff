from tests.sites._groups import closes, redirect, serving

SOURCE = {"slug": "lotte"}
DECLARES_TOTAL = False


def card(job):
    return f"""<li><span class="ico-bage-anncmtype">경력</span>
    <div class="cmp-name">{job.company}</div><div class="card-tit">
    <a href="/apply/announcement/detail/{job.id}?compcd=?id=bookmark1000">{job.title}</a></div>
    <div class="card-foot"><p class="date">2026.02.20 ~ {closes(job, "%Y.%m.%d")}</p></div></li>"""


def detail(job):
    return f"""<p class="date-detail">2026.02.20 09:00 ~ {closes(job, "%Y.%m.%d 17:00")}</p>
    <div class="board-content"><p>{job.body}</p><p>문의: staff7@example.com</p></div>"""


def site(jobs, total=None):
    def listing(hit):
        cards = "".join(map(card, jobs)) or "<li>채용중인 공고가 없습니다.</li>"
        return f'<ul class="job-card-list">{cards}</ul>'

    host = "recruit.lotte.co.kr"
    return serving(host, "/apply/announcement", listing, jobs, detail, robots=redirect(307))
