"""What the invented sites of the large groups share."""

from jobcrawl.demo.server import Reply


def serving(host, list_path, listing, jobs=(), detail=None, *, robots=None):
    """`listing(hit)` gives the list. Any other request that holds a job's id gets `detail(job)`."""

    def answer(hit):
        if hit.host != host:
            return None
        if hit.path == "/robots.txt":
            return robots
        if hit.path == "/error.html":
            return Reply("<html><body>페이지를 찾을 수 없습니다</body></html>")
        if hit.path.endswith(list_path):
            return _reply(listing(hit))
        asked = hit.target + hit.body.decode()
        return next((_reply(detail(job)) for job in jobs if str(job.id) in asked), None)

    return answer


def redirect(status):
    return Reply(status=status, headers={"Location": "/error.html"})


def page_of(jobs, number, size):
    return jobs[(int(number) - 1) * int(size) :][: int(size)]


def closes(job, layout):
    return job.deadline.strftime(layout) if job.deadline else ""


def _reply(content):
    if isinstance(content, Reply):
        return content
    return Reply(content) if isinstance(content, str) else Reply.json(content)
