"""A single-page app whose rows arrive on scrolling. Its API is invented outright."""

import json
from html import escape

from jobcrawl.demo.server import Reply

SOURCE = {"category": "develop/data"}
DECLARES_TOTAL = False
SHOWS_END = False

_SHELL = '<html><body><div id="app"></div><script src="/js/app.js"></script></body></html>'
_APP = """
const app = document.getElementById("app");
const ask = async (path, options) =>
  (await fetch("https://api.surfit.io/v1/jobs" + path, options)).json();
if (location.pathname.startsWith("/post/")) {
  ask(location.pathname).then(post => app.innerHTML = post.html);
} else {
  let page = 0, busy = false, more = true;
  app.style.paddingBottom = "2000px";
  onscroll = async () => {
    if (busy || !more) return;
    busy = true;
    const body = JSON.stringify({page: ++page, category: location.pathname});
    const headers = {"Content-Type": "application/json"};
    const reply = await ask("/list", {method: "POST", headers, body});
    app.insertAdjacentHTML("beforeend", reply.html);
    [more, busy] = [reply.hasNextPage, false];
  };
}
"""


class SurfitSite:
    page_size = 20

    def __init__(self, jobs):
        self.jobs = jobs

    def __call__(self, hit):
        if hit.path == "/robots.txt":
            return None
        if hit.host == "jobs.surfit.io":
            is_script = hit.path == "/js/app.js"
            return Reply(_APP, content_type="text/javascript") if is_script else Reply(_SHELL)
        if hit.path == "/v1/jobs/list":
            end = json.loads(hit.body)["page"] * self.page_size
            rows = "".join(map(self.row, self.jobs[end - self.page_size : end]))
            return Reply.json({"html": rows, "hasNextPage": end < len(self.jobs)})
        for job in self.jobs:
            if hit.path == f"/v1/jobs/post/{job.id}":
                return Reply.json({"html": self.detail(job)})
        return None

    def row(self, job):
        title = f'<span class="post-title">{escape(job.title)}</span>'
        return f'<p><a href="https://jobs.surfit.io/post/{job.id}">{title}</a></p>'

    def detail(self, job):
        values = (f"{job.career[0]}년 이상", "정규직", job.deadline or "채용시까지")
        summary = "".join(f'<li><span class="value">{value}</span></li>' for value in values)
        skills = "".join(f"<li>{escape(tag)}</li>" for tag in job.tags)
        return f"""<div class="jobs">
            <a class="x1f9k" href="/company/7">{escape(job.company)}</a><ul>{summary}</ul>
            <span class="location-text">{job.location}</span>
            <div class="job-post-info"><div>{escape(job.body)}</div><ul>{skills}</ul></div>
        </div>"""


def site(jobs, total=None):
    return SurfitSite(jobs)
